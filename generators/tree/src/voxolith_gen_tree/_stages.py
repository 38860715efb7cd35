"""The living stages of a tree, each as a change to the mature tree's parameters."""

from dataclasses import replace

import voxolith_genkit as gk

from .params import TreeForm, TreeParams

# Of the mature tree's height.
_SAPLING, _YOUNG, _ANCIENT = 0.17, 0.55, 0.8
_STOUTEST = 4.5  # the most that age and a species together multiply the trunk radius by
_SHORTEST = 12  # design units
_SLIM_OUTLINE = (0.55, 0.95, 1.0, 0.88, 0.66, 0.4, 0.12)
_HAS_LEADER = 0.95  # from here up a species keeps one leader all its life, and its own tiers with it

_SHOOT = gk.Habit(steps=4, lift=0.5, wobble=0.15)
_SAPLING_SHOOTS = gk.Level(count=(8, 10), span=(0, 0.9), angle=(58, 38), length=0.3, profile=(1, 0.5), habit=_SHOOT)
_SAPLING_WHORLS = replace(_SAPLING_SHOOTS, count=(5, 5), whorl=(5, 6), angle=(88, 55), profile=(1, 0.35), scatter=0.12)
_YOUNG_LIMBS = gk.Level(
    count=(15, 18),
    angle=(58, 30),
    length=0.42,
    profile=(1, 0.5),
    reach=0.85,
    share=0.16,
    habit=replace(_SHOOT, steps=6),
)


def at_stage(params: TreeParams) -> TreeParams:
    """Give the parameters that grow this stage. Dead wood is cut from the mature tree."""
    change = {"sapling": _sapling, "young": _young, "ancient": _ancient}.get(params.shape.stage)
    return change(params) if change else params


def _sapling(params: TreeParams) -> TreeParams:
    """A whip with a few shoots, whose leaves are large for it."""
    form = params.form
    is_tiered = form.leader >= _HAS_LEADER and form.spire and (form.evergreen or form.needles)
    form = replace(
        _upright(form, 1.0, (0.55, 0.7)),
        levels=(_SAPLING_WHORLS if is_tiered else _SAPLING_SHOOTS,),
        leafy_levels=1,
        boughs=1,
        clump_size=0.85 if form.evergreen else 1.15,
        clump_gap=1.4 if form.evergreen else 3.6,
        clump_flatten=0.6,
        fray=0.0,
        strands=0.0,
        leaf_size=min(1.7 * form.leaf_size, 1),
        blossom=0.0,
        fruit=0.0,
        stilts=form.stilts // 3,
        cones=0,
    )
    foliage = replace(
        params.foliage, shell_depth=0, macro_threshold=0, cluster_radius=max(params.foliage.cluster_radius, 5)
    )
    sapling = _resized(params, form, _SAPLING, girth=0.5, flare=0.0, bole=0.7)
    return replace(sapling, foliage=foliage, look=replace(params.look, moss=0))


def _young(params: TreeParams) -> TreeParams:
    """Slim and upright, with one leader."""
    form = params.form
    levels = form.levels if form.leader >= _HAS_LEADER else (_YOUNG_LIMBS, *form.levels[1:3])
    width = min(form.width[0], 0.5), min(form.width[1], 0.58)
    form = replace(_upright(form, max(form.leader, 0.97), width), levels=levels, boughs=1, cones=form.cones // 4)
    young = _resized(params, form, _YOUNG, girth=0.62, flare=0.45, bole=0.6)
    return replace(young, look=replace(params.look, moss=params.look.moss / 3))


def _ancient(params: TreeParams) -> TreeParams:
    """Squat, very stout and uneven."""
    form = params.form
    width = 1.15 * form.width[0], 1.15 * form.width[1]
    form = replace(form, width=width, lumps=min(form.lumps + 0.25, 1), stubs=form.stubs + 4)
    ancient = _resized(params, form, _ANCIENT, girth=min(2.0, _STOUTEST / form.girth), flare=0.7, bole=1.25)
    shape = replace(ancient.shape, crown_start_ratio=gk.clamp(ancient.shape.crown_start_ratio, 0.3, 0.6))
    look = replace(params.look, age=gk.mix(params.look.age, 1, 0.5), moss=gk.mix(params.look.moss, 1, 0.15))
    return replace(ancient, shape=shape, look=look)


def _upright(form: TreeForm, leader: float, width: tuple[float, float]) -> TreeForm:
    outline = form.outline if form.leader >= _HAS_LEADER else _SLIM_OUTLINE
    return replace(
        form,
        leader=leader,
        width=width,
        outline=outline,
        girth=min(form.girth, 1.5),
        lumps=form.lumps / 2,
        stubs=0,
        history=0.0,
        lianas=0,
        twins=0.0,
        twist=0.0,
    )


def _resized(params: TreeParams, form: TreeForm, size: float, *, girth: float, flare: float, bole: float) -> TreeParams:
    """Scale the height, and against that the trunk's radius, its flare and its bare length."""
    shape, trunk = params.shape, params.shape.trunk
    trunk = replace(trunk, radius_ratio=trunk.radius_ratio * girth, flare_gain=trunk.flare_gain * flare)
    height = max(round(shape.height * size), _SHORTEST)
    shape = replace(shape, height=height, trunk=trunk, crown_start_ratio=shape.crown_start_ratio * bole)
    return replace(params, form=form, shape=shape)
