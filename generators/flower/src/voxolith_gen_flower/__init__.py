"""Flowering herbs in small groups: rays round a disc, cups, bells, spikes and floating pads."""

from voxolith_engine import Generator, typed_generate

from .params import FlowerForm, FlowerLook, FlowerParams, FlowerShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = [
    "FLOWER",
    "PRESETS",
    "ROLES",
    "FlowerForm",
    "FlowerLook",
    "FlowerParams",
    "FlowerShape",
    "generate_flower",
]

FLOWER = Generator(
    id="voxolith/flower",
    name="Flower",
    version="0.2.0",
    description="A small group of flowering stems, with leaves, buds and seed heads.",
    kind="groundcover",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_flower.build:build_flower",
)

generate_flower = typed_generate(FLOWER)
