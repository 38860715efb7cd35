"""Whole landscapes from a biome or a world, and a seed: land, water, plants and rocks.

>>> from voxolith_scatter import scatter
>>> wood = scatter("temperate-forest", seed=7, area=(100, 100))
>>> wood.save("wood.tscn", "wood.png")
"""

from ._landscape import Landscape, scatter
from ._outputs._files import SUFFIXES, check_outputs
from ._packs._pack import GAMES, Pack, pack
from ._tables import BIOMES, WORLDS, biome_toml

__all__ = [
    "BIOMES",
    "GAMES",
    "SUFFIXES",
    "WORLDS",
    "Landscape",
    "Pack",
    "biome_toml",
    "check_outputs",
    "pack",
    "scatter",
]
