"""The species that come ready made. Each is a file in `species/`, like any that a user writes."""

from pathlib import Path

from voxolith_engine import load_species

from .params import RockParams
from .roles import ROLES

_NAMES: tuple[str, ...] = ("boulder", "sandstone", "basalt", "limestone", "mossy", "outcrop", "pebbles")
_NAMES += ("cliff", "arch", "hoodoo", "slab", "stalagmite", "crystal", "scree", "river stones")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, RockParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
