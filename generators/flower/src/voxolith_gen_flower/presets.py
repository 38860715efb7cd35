"""The species that come ready made. Each is a file in `species/`, and the first holds the defaults."""

from pathlib import Path

from voxolith_engine import load_species

from .params import FlowerParams
from .roles import ROLES

_NAMES = ("sunflower", "poppy", "daisy", "tulip", "foxglove", "lavender", "water lily", "buttercup", "lupin")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, FlowerParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
