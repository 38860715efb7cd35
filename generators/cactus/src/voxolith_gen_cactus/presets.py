"""The species that come ready made. Each is a file in `species/`, and the first holds the defaults."""

from pathlib import Path

from voxolith_engine import load_species

from .params import CactusParams
from .roles import ROLES

_NAMES = ("saguaro", "prickly pear", "barrel cactus", "agave")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, CactusParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
