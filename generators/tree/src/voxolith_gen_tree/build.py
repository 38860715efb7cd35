"""A tree's shape."""

from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import _deadwood
from . import roles as role
from ._ancient import grow_dead_limbs, hollow_out
from ._crown import cones_of, foliage_of, leaves_of
from ._lianas import grow_lianas
from ._roots import flare, grow_roots
from ._stages import at_stage
from ._trunk import grow_stubs, trunk_of
from ._wood import grow_tree, trunk_radius
from .params import DEAD_STAGES, REFERENCE_HEIGHT, TreeParams

_BARK = gk.BarkRoles(
    heart=role.HEART,
    crevice=role.CREVICE,
    dark=role.BARK_DARK,
    mid=role.BARK_MID,
    light=role.BARK_LIGHT,
    twig=role.TWIG,
    twig_dark=role.TWIG_DARK,
    moss=role.MOSS,
    bare=role.BARE,
    bare_dark=role.BARE_DARK,
    ring=role.RING,
    ring_dark=role.RING_DARK,
)
_LEAVES = gk.LeafRoles(role.LEAF_DARK, role.LEAF_MID, role.LEAF_LIGHT, role.LEAF_EDGE, role.LEAF_ACCENT, role.LEAF_DEAD)
# Shares of what lies under open sky.
_SNOW_ON_TWIGS, _SNOW_ON_FOLIAGE = 0.45, 0.88
_FINEST_FURROWS = 0.4  # of their width: bark shrinks more slowly than the tree does
_PEELED = {"snag": 0.5, "stump": 0.0, "log": 0.25}
_MOSS_ON_DEAD_WOOD = 0.15  # of what the living tree leaves bare
_FRUIT_COVER = 0.13  # of a clump that bears it
_ROPES_FROM_K = 0.5  # on a coarser grid a liana would be as thick as a limb
_STUB_SPAN = (0.35, 1.0)  # of the bole

_Wood = tuple[gk.Wood, list[gk.Stalks]]


def build_tree(params: TreeParams, rng: Rng) -> gk.Plant:
    """Grow the skeleton of this stage, cover it in bark, and dress it for the season."""
    params = at_stage(params)
    branches, roots = grow_tree(params, rng.branch("branches")), grow_roots(params, rng.branch("roots"))
    is_dead = params.shape.stage in DEAD_STAGES
    wood, stalks = (_dead_wood if is_dead else _living_wood)(branches, roots, params, rng)
    crown = [] if is_dead else _crown_parts(branches, params, rng)
    lianas = [] if is_dead else grow_lianas(flare(branches, params), params, rng.branch("lianas"))
    snows = params.form.snows and gk.SEASONS[params.look.season].snows
    share = _SNOW_ON_FOLIAGE if params.form.evergreen and not is_dead else _SNOW_ON_TWIGS
    snow = gk.SnowCover(role.SNOW, share * snows, params.shape.height)

    def parts(k: float) -> list[gk.Part]:
        return [wood, *(part.thick_at(k) for part in stalks), *crown, *lianas * (k >= _ROPES_FROM_K), snow]

    tree = gk.Plant(role.ROLES, parts, rng)
    tree.stats.update(roots=roots.stem_count, levels=branches.report())
    tree.meta.update(species=params.form.species, season=params.look.season)
    return tree


def _crown_parts(branches: gk.Skeleton, params: TreeParams, rng: Rng) -> list[gk.Part]:
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    foliage = foliage_of(params, int(branches.level.max()))
    return [
        gk.Crown(branches, _LEAVES, foliage, leaves_of(params), rng.branch("clumps"), height=height),
        gk.Blossom(
            role.BLOSSOM, role.LEAF_EDGE, form.blossom * season.blossoms, form.blossom_cover, second=role.BLOSSOM_DEEP
        ),
        gk.Berries(role.FRUIT, form.fruit * season.fruits, _FRUIT_COVER, form.fruit_size),
        cones_of(params),
    ]


def _living_wood(branches: gk.Skeleton, roots: gk.Skeleton, params: TreeParams, rng: Rng) -> _Wood:
    trunk, height = trunk_of(branches), params.shape.height
    bole = min(params.shape.crown_start_ratio * height / trunk.top, 1)
    dead = [grow_stubs(trunk, params.form.stubs, (bole * _STUB_SPAN[0], bole * _STUB_SPAN[1]), rng.branch("stubs"))]
    living, hollow = [flare(branches, params)], []
    if params.shape.stage == "ancient" or params.form.twist:
        *living, core = hollow_out(living[0], params.form.twist, rng.branch("hollow"))
        hollow.append(gk.Stalks(core, role.HOLLOW, overwrite=False))
    if params.shape.stage == "ancient":
        dead.append(grow_dead_limbs(branches, height, rng.branch("dead limbs")))
    wood = gk.Skeleton.join([*living, *dead])
    is_dead = np.arange(len(wood)) >= sum(map(len, living))
    return gk.Wood(wood, _bark_of(params), roots, dead=is_dead), hollow


def _dead_wood(branches: gk.Skeleton, roots: gk.Skeleton | None, params: TreeParams, rng: Rng) -> _Wood:
    stage, height, radius, decay = params.shape.stage, params.shape.height, trunk_radius(params), rng.branch("decay")
    if stage == "snag":
        left = _deadwood.snag(flare(branches, params), height, decay)
    elif stage == "stump":
        sawn_at = _deadwood.stump_height(radius, decay)
        left, roots = _deadwood.stump(radius, sawn_at, decay), grow_roots(params, rng.branch("roots"), sawn_at)
    else:
        left, roots = _deadwood.log(radius, height, decay), None
    moss = gk.mix(params.look.moss, 1, _MOSS_ON_DEAD_WOOD)
    bark = replace(_bark_of(params), peeled=_PEELED[stage], fallen=stage == "log", moss=moss, pale_top=0.0)
    return gk.Wood(left.wood, bark, roots, dead=left.bare, sawn=left.sawn), [
        gk.Stalks(left.hinge, role.RING, overwrite=False),
        gk.Stalks(left.shelves, np.where(left.shelves.is_tip, role.FUNGUS_RIM, role.FUNGUS), overwrite=False),
    ]


def _bark_of(params: TreeParams) -> gk.Bark:
    return gk.Bark(
        roles=_BARK,
        wavelength=params.look.furrow_wavelength * gk.mix(_FINEST_FURROWS, 1, params.shape.height / REFERENCE_HEIGHT),
        banded=params.form.banded_bark,
        moss=params.look.moss,
        pale_top=params.form.pale_top,
        smoothness=params.form.smooth_bark,
    )
