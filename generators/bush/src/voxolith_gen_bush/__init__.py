"""Shrubs, thickets, brambles and hedges, with thorns, berries, blossom and four seasons."""

from dataclasses import replace

from voxolith_engine import Generator, Layout, typed_generate

from .params import BushFoliage, BushForm, BushLook, BushParams, BushShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "BUSH",
    "PRESETS",
    "ROLES",
    "THICKET",
    "BushFoliage",
    "BushForm",
    "BushLook",
    "BushParams",
    "BushShape",
    "generate_bush",
]

_FIRST_PATHS = {
    "shape": ("height", "leanDeg", "lengthRatio", "radiusRatio", "clumps"),
    "foliage": ("clusterRadius", "density", "macroThreshold"),
    "look": ("season", "health", "thorns", "berryFraction"),
}

BUSH = Generator(
    id="voxolith/bush",
    name="Bush",
    version="0.3.0",
    description="Several stems that lean out of the ground: a shrub, a bramble or a clipped hedge.",
    kind="bush",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_bush.build:build_bush",
    past_layouts=(Layout(tuple(f"{group}.{name}" for group, names in _FIRST_PATHS.items() for name in names)),),
)
THICKET = replace(
    BUSH,
    id="voxolith/thicket",
    name="Thicket",
    description="Bushes of unequal size that have grown together.",
    presets={},
)

generate_bush = typed_generate(BUSH, THICKET)
