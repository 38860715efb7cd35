"""Tables from role ids and substances to Minecraft blocks: a user's mapping or TOML file, and a species' hints."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any, get_args

import voxolith_engine as vx

from .._options import Blocks

PLANT = "plant"
"""The key for the game's own plant that stands for a small one."""
TREE_KEYS = THIN_LIMB, THICK_LIMB, ROOT_FLARE, VINES = "wood.thin", "wood.thick", "wood.roots", "vines"
"""The keys for the parts of a builder's tree."""
AUTUMN = "autumn"
"""In place of a block, or of a whole table: leaves that have turned take blocks of their colour."""

_MAX_BLOCK_LENGTH = 1000
# The trees in files of release 0.1.0 have no hints. The game has no maple or pine.
_WOOD_OF_STORED_TREES = {"oak": "oak", "maple": "dark_oak", "birch": "birch", "spruce": "spruce", "pine": "spruce"}
_BLOCK = re.compile(r"(?:([a-z0-9_.-]+):)?([a-z0-9_./-]+)(?:\[(\w+=\w+(?:,\w+=\w+)*)?\])?", re.ASCII)


def read_block_table(blocks: Blocks | None, roles: Sequence[vx.Role] | None) -> dict[str, str]:
    """Give block states by role id or substance. Without `roles`, the keys cannot be checked yet."""
    if blocks is None:
        return {}
    if _is_autumn(blocks):
        return {"leaf": AUTUMN}
    if isinstance(blocks, Mapping):
        return _check_table(blocks, roles)
    if not isinstance(blocks, (str, os.PathLike)) or "\0" in str(blocks):
        raise vx.VoxolithError(f"blocks must be a mapping or the path of a TOML file, not {brief(blocks)}.")
    try:
        with vx.errors_at(f"In the block table {blocks}"):
            return _check_table(_read_file(Path(blocks)), roles)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read the block table {blocks}: {error.strerror or error}.") from None


def read_hints(entity: vx.Entity) -> dict[str, str]:
    """Give the table that an entity's species comes with. Most loaded files have none."""
    wood = _WOOD_OF_STORED_TREES.get(str(entity.meta.get("species")))
    hints = entity.meta.get("minecraft", {"wood": f"{wood}_wood", "leaf": f"{wood}_leaves"} if wood else {})
    with vx.errors_at(f"In the minecraft hints of {entity.id!r}"):
        if not isinstance(hints, Mapping):
            raise vx.VoxolithError(f"They must be a table, not {brief(hints)}.")
        return _check_table(hints, entity.model.roles)


def _is_autumn(word: object) -> bool:
    return isinstance(word, str) and vx.fold_name(word) == AUTUMN


def _read_file(path: Path) -> dict[str, Any]:
    table = vx.read_toml(path, example='"bark.dark" = "minecraft:oak_log"')
    if not _entries(table):
        raise vx.VoxolithError("The file names no blocks.")
    return table


def _check_table(table: Mapping[str, Any], roles: Sequence[vx.Role] | None) -> dict[str, str]:
    valid = [*(role.id for role in roles or ()), *get_args(vx.Substance), PLANT, *TREE_KEYS]
    checked: dict[str, str] = {}
    for key, block in _entries(table):
        if roles is not None and key not in valid:
            raise vx.unknown_name("role or substance", key, valid)
        if key in checked:
            raise vx.VoxolithError(f"{key!r} is given a block twice.")
        checked[key] = AUTUMN if _is_autumn(block) and key != PLANT else _read_state(key, block)
    return checked


def _entries(table: Mapping[str, Any]) -> list[tuple[str, object]]:
    """List a table by whole keys. People put a heading over it, as other files have one."""
    return [(str(key).removeprefix("blocks."), block) for key, block in vx.flatten_table(table) if block != {}]


def _read_state(key: str, block: object) -> str:
    typed = block if isinstance(block, str) and len(block) <= _MAX_BLOCK_LENGTH else ""
    match = _BLOCK.fullmatch(",".join(map(str.strip, typed.lower().split(","))))
    if not match:
        raise vx.VoxolithError(
            f"{brief(block)}, given for {key!r}, is not a block: write an id such as 'minecraft:stone' or "
            "'oak_log[axis=y]'."
        )
    namespace, name, properties = match.groups()
    return f"{namespace or 'minecraft'}:{name}{f'[{properties}]' if properties else ''}"
