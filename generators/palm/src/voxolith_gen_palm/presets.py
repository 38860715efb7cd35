"""The species that come ready made. Each is a file in `species/`, and the first holds the defaults."""

from pathlib import Path

from voxolith_engine import load_species

from .params import PalmParams
from .roles import ROLES

_NAMES = ("coconut palm", "date palm", "fan palm", "banana", "bamboo")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, PalmParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
