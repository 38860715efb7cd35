"""Patches of ground cover: grass, meadow flowers, reeds, ferns, turf, moss and what has fallen from trees."""

from dataclasses import replace

from voxolith_engine import Generator, Layout, typed_generate

from .params import GrassCarpet, GrassForm, GrassHead, GrassLook, GrassParams, GrassShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "FERN",
    "GRASS",
    "MEADOW",
    "PRESETS",
    "ROLES",
    "GrassCarpet",
    "GrassForm",
    "GrassHead",
    "GrassLook",
    "GrassParams",
    "GrassShape",
    "generate_grass",
]

_LAYOUT_OF_0_1 = Layout(
    paths=(
        *("shape.height", "shape.footprint", "shape.fanDeg", "shape.arc", "shape.radius"),
        *("look.season", "look.dry", "look.flowers", "look.seedHeads"),
    )
)

GRASS = Generator(
    id="voxolith/grass",
    name="Grass",
    version="0.3.0",
    description="Tufts of blades that each stand on the ground: green grass, reeds or straw.",
    kind="groundcover",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_grass.build:build_grass",
    past_layouts=(_LAYOUT_OF_0_1,),
)
MEADOW = replace(
    GRASS,
    id="voxolith/meadow",
    name="Meadow",
    description="Long grass with wild flowers.",
    presets={},
)
FERN = replace(GRASS, id="voxolith/fern", name="Fern", description="Rosettes of arching fronds.", presets={})

generate_grass = typed_generate(GRASS, MEADOW, FERN)
