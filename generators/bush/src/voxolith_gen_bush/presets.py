"""The species that come ready made. Each is a file in `species/`, like any that a user writes."""

from pathlib import Path

from voxolith_engine import load_species

from .params import BushParams
from .roles import ROLES

_NAMES = ("bush", "thicket", "bramble", "flowering", "hedge", "rose", "heather", "sagebrush", "gorse")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, BushParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
