"""Boulders, cliffs, pebbles and crystals: blocks of stone with strata, cracks, moss, lichen and snow."""

from dataclasses import replace

from voxolith_engine import Generator, typed_generate

from .params import RockForm, RockLook, RockParams, RockShape
from .presets import PRESETS, SPECIES
from .roles import ROLES

__all__ = ["OUTCROP", "PRESETS", "ROCK", "ROLES", "RockForm", "RockLook", "RockParams", "RockShape", "generate_rock"]

ROCK = Generator(
    id="voxolith/rock",
    name="Rock",
    version="0.4.0",
    description="Jointed, bedded, columnar or water-worn stone, from pebbles to cliffs.",
    kind="rock",
    roles=ROLES,
    species=SPECIES,
    build="voxolith_gen_rock.build:build_rock",
)
OUTCROP = replace(
    ROCK,
    id="voxolith/outcrop",
    name="Outcrop",
    description="A mass of tilted beds, with smaller rocks fallen against it.",
    presets={},
)

generate_rock = typed_generate(ROCK, OUTCROP)
