"""Block states with every property written out. Readers guess those that are left out, and guess wrong.

`default_states.json` lists the blocks of Minecraft 1.20 under their default properties. It is made from
PrismarineJS's minecraft-data (MIT) by `tests/default_states.js`.
"""

import difflib
import json
from functools import cache
from importlib import resources

from .._checks import warn

DATA_VERSION = 3463
"""Minecraft 1.20. Later versions rename its blocks as they read, `grass` to `short_grass` among them."""
AIR = "minecraft:air"

_NAMESPACE = "minecraft:"
# Leaves that are not persistent decay far from a log. The default distance, 7, overflows in prismarine-schematic.
_LASTING_LEAVES = {"distance": "1", "persistent": "true", "waterlogged": "false"}


def full_state(block: str, **properties: str) -> str:
    """Write a block with `properties`, and with the default of every one that is not given, in alphabetical order."""
    name, given = split_state(block)
    is_leaves = name.startswith(_NAMESPACE) and name.endswith("_leaves")
    merged = (_LASTING_LEAVES if is_leaves else _defaults().get(name, {})) | given | properties
    return f"{name}[{','.join(f'{key}={merged[key]}' for key in sorted(merged))}]" if merged else name


def split_state(state: str) -> tuple[str, dict[str, str]]:
    """Give a state's block and its properties."""
    name, _, rest = state.partition("[")
    return name, _read_properties(rest.rstrip("]"))


def warn_if_unknown(state: str) -> None:
    """Warn of a block or a property that 1.20 does not have. A later version may have it, so it is no error."""
    name, properties = split_state(state)
    if name in _defaults():
        if strange := sorted(properties.keys() - _defaults()[name].keys()):
            own = ", ".join(_defaults()[name]) or "none"
            warn(f"In Minecraft 1.20, {name} has no property {strange[0]!r}. It has {own}.")
    elif name.startswith(_NAMESPACE):
        known = [block.removeprefix(_NAMESPACE) for block in _defaults()]
        nearest = difflib.get_close_matches(name.removeprefix(_NAMESPACE), known, n=1)
        hint = f" The nearest name there is {nearest[0]!r}." if nearest else ""
        warn(f"Minecraft 1.20 has no {name}, so it is written just as it was given.{hint}")


@cache
def _defaults() -> dict[str, dict[str, str]]:
    table = json.loads(resources.files(__package__).joinpath("default_states.json").read_bytes())
    return {_NAMESPACE + name: _read_properties(text) for text, names in table.items() for name in names.split()}


def _read_properties(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split(",") if pair)
