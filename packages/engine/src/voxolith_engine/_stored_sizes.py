"""The size of what is stored with no height: a share code, a species file of version 1, or an entry in such a kit."""

from dataclasses import replace

from ._params import P
from ._share import State
from ._species import Species

# These had no height of their own when those formats were fixed. So what names one, and no height, means design size.
_HAD_NO_HEIGHT = {
    "voxolith/bush": ("bush", "bramble", "flowering", "hedge"),
    "voxolith/thicket": ("thicket",),
    "voxolith/grass": ("grass", "reeds", "dry"),
    "voxolith/meadow": ("meadow",),
    "voxolith/fern": ("fern",),
    "voxolith/mushroom": ("fly agaric", "penny bun"),
    "voxolith/rock": ("boulder", "sandstone", "basalt", "limestone", "mossy", "pebbles"),
    "voxolith/outcrop": ("outcrop",),
    "voxolith/tree.broadleaf": ("oak", "maple", "birch"),
    "voxolith/tree.conifer": ("spruce", "pine"),
}


def at_stored_size(species: Species[P], held: State) -> Species[P]:
    """Take from a species the height that its preset has gained, unless the code or the file gives one."""
    gives_height = held.height is not None or "height" in (held.species or {})
    if gives_height or held.preset not in _HAD_NO_HEIGHT.get(held.generator, ()):
        return species
    return replace(species, height=None)
