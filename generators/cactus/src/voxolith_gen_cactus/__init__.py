"""Cacti and agaves: ribbed columns, pads and rosettes, with spines, flowers and fruit."""

from voxolith_engine import Generator, typed_generate

from .params import CactusForm, CactusLook, CactusParams, CactusShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "CACTUS",
    "PRESETS",
    "ROLES",
    "CactusForm",
    "CactusLook",
    "CactusParams",
    "CactusShape",
    "generate_cactus",
]

CACTUS = Generator(
    id="voxolith/cactus",
    name="Cactus",
    version="0.2.0",
    description="A desert succulent: a ribbed column or globe, pads on pads, or a rosette of spiked blades.",
    kind="cactus",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_cactus.build:build_cactus",
)

generate_cactus = typed_generate(CACTUS)
