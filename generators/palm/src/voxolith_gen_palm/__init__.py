"""Palms, bananas and bamboo: unbranched trunks under feathers, fans or paddles."""

from voxolith_engine import Generator, typed_generate

from .params import LeafForm, PalmFoliage, PalmForm, PalmLook, PalmParams, PalmShape, TrunkForm
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "PALM",
    "PRESETS",
    "ROLES",
    "LeafForm",
    "PalmFoliage",
    "PalmForm",
    "PalmLook",
    "PalmParams",
    "PalmShape",
    "TrunkForm",
    "generate_palm",
]

PALM = Generator(
    id="voxolith/palm",
    name="Palm",
    version="0.2.0",
    description="Unbranched trunks under feathers, fans or paddles: a palm, a banana or a grove of bamboo.",
    kind="palm",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_palm.build:build_palm",
)

generate_palm = typed_generate(PALM)
