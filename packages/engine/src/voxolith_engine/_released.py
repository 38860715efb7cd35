"""What release 65aee8d shipped. Its names and its share codes keep their meaning in every later one."""

from typing import NamedTuple

RELEASE = "65aee8d"
NAMESPACE = "voxolith/"
DISTRIBUTION_PREFIX = "voxolith-gen-"


class Released(NamedTuple):
    """One generator, as it was released."""

    folder: str
    """Under `generators/`. It also ends the distribution's name."""
    version: str
    presets: tuple[str, ...]
    layout: int
    """The hash of its parameters' paths, kinds and options."""
    grids: int
    """The checksum of their minimums and steps, which its codes do not hold."""


_ROCKS = ("boulder", "sandstone", "basalt", "limestone", "mossy", "pebbles")

RELEASED = {
    "voxolith/bush": Released("bush", "0.1.0", ("bush", "bramble", "flowering", "hedge"), 0xC2DB, 0x8EF9FF98),
    "voxolith/thicket": Released("bush", "0.1.0", ("thicket",), 0xC2DB, 0x8EF9FF98),
    "voxolith/grass": Released("grass", "0.1.0", ("grass", "reeds", "dry"), 0xA68D, 0xBBC1FE19),
    "voxolith/meadow": Released("grass", "0.1.0", ("meadow",), 0xA68D, 0xBBC1FE19),
    "voxolith/fern": Released("grass", "0.1.0", ("fern",), 0xA68D, 0xBBC1FE19),
    "voxolith/mushroom": Released("mushroom", "0.1.0", ("fly agaric", "penny bun"), 0x6A07, 0x500BACE6),
    "voxolith/rock": Released("rock", "0.2.1", _ROCKS, 0xA732, 0x902EC34E),
    "voxolith/outcrop": Released("rock", "0.2.1", ("outcrop",), 0xA732, 0x902EC34E),
    "voxolith/tree.broadleaf": Released("tree", "0.1.0", ("oak", "maple", "birch"), 0xE866, 0xE10A7D54),
    "voxolith/tree.conifer": Released("tree", "0.1.0", ("spruce", "pine"), 0xE866, 0xE10A7D54),
}
