"""A palm's shape."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import _deadwood
from . import roles as role
from ._blades import grow_blades
from ._fruit import Top, grow_fruit
from ._leaves import Leaves, grow_leaves
from ._meshes import Meshes
from ._skins import cover_trunks
from ._stages import at_stage
from ._trunks import Trunks, grow_trunks, trunk_sizes
from .params import DEAD_STAGES, PalmParams

_BARK = gk.Bark(
    roles=gk.BarkRoles(
        *(role.HEART, role.BARK_ACCENT, role.BARK_MID, role.BARK_ACCENT, role.BARK_MID),
        *(role.BARK_MID, role.BARK_DARK, role.MOSS, role.BARE, role.BARE_DARK, role.HEART, role.FIBRE),
    ),
    banded=True,
)
_SHORTEST_TRUNK = 0.06  # of the plant's height
_FRUITING_FROM = 0.68  # of the first plant's height
_MOST_CROPS = 5
_SUNNY_SIDES = gk.direction(gk.SUNWARD + np.array([-1.25, -0.75, 0.75, 1.25]), gk.TAU / 4)
_FLOOR, _HEADROOM = 0.3, 0.2  # design units


def build_palm(params: PalmParams, rng: Rng) -> gk.Plant:
    """Shape the leaves, stand trunks under them that bring them to the height, and add the season's fruit."""
    params = at_stage(params)
    form, look, height = params.form, params.look, params.shape.height
    sizes = trunk_sizes(params, rng.branch("sizes"))
    leaves = grow_leaves(params, sizes, rng.branch("leaves"))
    blades = grow_blades(leaves, form.leaf, look.health, rng.branch("blades"))
    trunks = grow_trunks(params, sizes, _trunk_tops(leaves, blades, sizes * height), rng.branch("trunks"))
    is_dead = params.shape.stage in DEAD_STAGES
    if is_dead:
        trunks, wood = _dead_wood(trunks, params.shape.stage, rng)
        meshes = []
    else:
        wood = gk.Wood(gk.Skeleton.of_paths(*_under_the_boot(trunks)), _BARK)
        meshes = [_set_on_trunks(sheets, leaves, trunks, height) for sheets in blades]
        meshes += _crop(trunks, sizes, leaves, params, rng)
    meshes.append(cover_trunks(trunks, form.trunk, params.shape.stage, rng.branch("skin")))  # so that no leaf cuts it
    snow = gk.SnowCover(role.SNOW, form.snow * gk.SEASONS[look.season].snows, height + 1)
    palm = gk.Plant(role.ROLES, lambda k: [wood, *(sheets.at(k) for sheets in meshes), snow], rng)
    palm.stats.update(trunks=len(sizes), leaves=0 if is_dead else int(np.count_nonzero(~leaves.is_dead)))
    palm.meta.update(species=form.species, season=look.season)
    return palm


def _trunk_tops(leaves: Leaves, blades: list[Meshes], heights: gk.Floats) -> gk.Floats:
    """Give each trunk the height at which its highest leaf just reaches the plant's."""
    rise = np.max([sheets.points[..., 1].max(axis=(1, 2, 3)) for sheets in blades], axis=0)
    tops = heights.copy()
    np.minimum.at(tops, leaves.trunk, (heights[leaves.trunk] - _HEADROOM - rise) / leaves.t)
    return np.maximum(tops, _SHORTEST_TRUNK * heights)


def _under_the_boot(trunks: Trunks) -> Trunks:
    """Stop the wood a radius short, so that its round end stays inside the skin."""
    share = np.maximum(1 - trunks.radii[:, -1] / trunks.lengths(), 0.3)
    return Trunks(*trunks.at(share[:, None] * np.arange(25) / 24))


def _set_on_trunks(blades: Meshes, leaves: Leaves, trunks: Trunks, height: float) -> Meshes:
    feet = gk.sample_paths(trunks.paths[leaves.trunk], leaves.t[:, None])
    points = blades.points + feet[:, :, None, None]
    points[..., 1] = np.clip(points[..., 1], _FLOOR, height - _HEADROOM)
    return blades._replace(points=points)


def _crop(trunks: Trunks, sizes: gk.Floats, leaves: Leaves, params: PalmParams, rng: Rng) -> list[Meshes]:
    crop = []
    for number in np.flatnonzero(sizes >= _FRUITING_FROM)[:_MOST_CROPS].tolist():
        length = float(leaves.length[leaves.trunk == number].max()) / params.foliage.length
        radius = float(trunks.radii[number, -1]) * (1 + params.form.trunk.boot)
        top = Top(trunks.paths[number, -1], radius, length, _open_side(trunks, number))
        crop += grow_fruit(top, params, rng.branch(f"fruit {number}"))
    return crop


def _open_side(trunks: Trunks, number: int) -> gk.Vectors:
    others = gk.normalize((trunks.paths[:, -1] - trunks.paths[number, -1]) * (1, 0, 1))
    crowding = gk.dot(_SUNNY_SIDES[:, None], np.delete(others, number, axis=0)).max(axis=1, initial=-1)
    side: gk.Vectors = _SUNNY_SIDES[crowding.argmin()]
    return side


def _dead_wood(trunks: Trunks, stage: str, rng: Rng) -> tuple[Trunks, gk.Wood]:
    cut = {"snag": _deadwood.snags, "stump": _deadwood.stumps, "log": _deadwood.logs}[stage]
    left = cut(trunks, rng.branch("decay"))
    wood = gk.Skeleton.of_paths(*left)
    torn = [] if stage == "stump" else [_deadwood.splinters(left, 0 if stage == "log" else -1, rng.branch("splinters"))]
    whole = gk.Skeleton.join([wood, *torn])
    is_sawn = whole.is_tip & (whole.level == 0) & (stage != "snag")
    return left, gk.Wood(whole, _BARK, dead=stage != "stump", sawn=is_sawn)
