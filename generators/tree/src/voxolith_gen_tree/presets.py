"""The species that come ready made. Each is a file in `species/`, like any that a user writes."""

from pathlib import Path

from voxolith_engine import load_species

from .params import TreeParams
from .roles import ROLES

_NAMES = (
    *("oak", "maple", "birch", "willow", "cherry", "apple", "beech", "poplar"),
    *("acacia", "baobab", "olive", "mangrove", "kapok"),
    *("spruce", "pine", "fir", "larch", "cypress", "cedar", "redwood"),
)

SPECIES = load_species(Path(__file__).with_name("species"), _NAMES, TreeParams, ROLES)
PRESETS = {name: species.params for name, species in SPECIES.items()}
