"""The species that come ready made. Each is a file in `species/`, like any that a user writes."""

from pathlib import Path

from voxolith_engine import load_species

from .params import GrassParams
from .roles import ROLES

_NAMES: tuple[str, ...] = ("grass", "meadow", "reeds", "fern", "dry", "wheat", "pampas", "turf", "sedge", "bracken")
_NAMES += ("clover", "moss", "leaf litter", "twigs", "pine cones", "roots", "driftwood", "shells")

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, GrassParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
