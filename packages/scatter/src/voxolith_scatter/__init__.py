"""Whole landscapes from a biome or a world, and a seed: land, water, plants and rocks.

>>> from voxolith_scatter import scatter
>>> wood = scatter("temperate-forest", seed=7, area=(100, 100))
>>> wood.save("wood.tscn", "wood.png")
"""

from ._landscape import Landscape, scatter
from ._outputs._files import SUFFIXES, check_outputs
from ._tables import BIOMES, WORLDS, biome_toml

__all__ = ["BIOMES", "SUFFIXES", "WORLDS", "Landscape", "biome_toml", "check_outputs", "scatter"]
