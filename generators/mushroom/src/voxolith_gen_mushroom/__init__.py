"""Mushrooms: a bent stem under a tilted cap, with gills and spots."""

from voxolith_engine import Generator, Layout, typed_generate

from .params import MushroomForm, MushroomLook, MushroomParams, MushroomShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "MUSHROOM",
    "PRESETS",
    "ROLES",
    "MushroomForm",
    "MushroomLook",
    "MushroomParams",
    "MushroomShape",
    "generate_mushroom",
]

_LAYOUT_OF_0_1 = Layout(
    paths=(
        *("shape.height", "shape.stemRadius", "shape.capRadius", "shape.capHeight", "shape.exponent"),
        *("shape.roughness", "species", "look.spots", "look.mottle"),
    )
)

MUSHROOM = Generator(
    id="voxolith/mushroom",
    name="Mushroom",
    version="0.3.0",
    description="A toadstool or a bolete, with a stem, gills and a spotted or plain cap.",
    kind="mushroom",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_mushroom.build:build_mushroom",
    past_layouts=(_LAYOUT_OF_0_1,),
)

generate_mushroom = typed_generate(MUSHROOM)
