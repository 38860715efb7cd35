"""A user's own choice of Minecraft blocks: a mapping, or a TOML file, from role ids and substances to blocks."""

import codecs
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any, get_args

import tomli

import voxolith_engine as vx

from ._options import Blocks

_MAX_FILE_BYTES = 1 << 20
_MAX_BLOCK_LENGTH = 1000
_HEADING = "blocks"
_BLOCK = re.compile(r"(?:([a-z0-9_.-]+):)?([a-z0-9_./-]+)(?:\[(\w+=\w+(?:,\w+=\w+)*)?\])?", re.ASCII)


def read_block_table(blocks: Blocks | None, roles: Sequence[vx.Role] | None) -> dict[str, str]:
    """Give full block states by role id or substance. Without `roles`, the keys cannot be checked yet."""
    if blocks is None:
        return {}
    if isinstance(blocks, Mapping):
        return _check_table(blocks, roles)
    if not isinstance(blocks, (str, os.PathLike)) or "\0" in str(blocks):
        raise vx.VoxolithError(f"blocks must be a mapping or the path of a TOML file, not {brief(blocks)}.")
    try:
        return _check_table(_read_toml(Path(blocks)), roles)
    except vx.VoxolithError as error:
        raise vx.VoxolithError(f"In the block table {blocks}: {error}") from None
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read the block table {blocks}: {error.strerror or error}.") from None


def _read_toml(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise vx.VoxolithError(f"The file is over the limit of {_MAX_FILE_BYTES >> 20} MB.")
    try:
        # Text pasted from a web page has no-break spaces, which no id or block contains.
        table = tomli.loads("\n".join(_decode(data).replace("\xa0", " ").splitlines()))
    except (ValueError, RecursionError) as error:
        raise vx.VoxolithError(
            f'This is not valid TOML: {error}. Write lines such as "bark.dark" = "minecraft:oak_log", quotes included.'
        ) from None
    if not any(_entries(table)):
        raise vx.VoxolithError("The file names no blocks.")
    return table


def _decode(data: bytes) -> str:
    """Read text as Windows editors save it, too: with a byte order mark, in UTF-16, or in its own code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _check_table(table: Mapping[str, Any], roles: Sequence[vx.Role] | None) -> dict[str, str]:
    valid = [*(role.id for role in roles or ()), *get_args(vx.Substance)]
    checked: dict[str, str] = {}
    for key, block in _entries(table):
        if roles is not None and key not in valid:
            raise vx.unknown_name("role or substance", key, valid)
        if key in checked:
            raise vx.VoxolithError(f"{key!r} is given a block twice.")
        checked[key] = _full_state(key, block)
    return checked


def _entries(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Flatten a table. To TOML, an unquoted `bark.dark` is a table within a table."""
    pending = [(str(key), value) for key, value in table.items()]
    for key, value in pending:
        if isinstance(value, Mapping):
            pending += [(str(part) if key == _HEADING else f"{key}.{part}", inner) for part, inner in value.items()]
        else:
            yield key, value


def _full_state(key: str, block: object) -> str:
    typed = block if isinstance(block, str) and len(block) <= _MAX_BLOCK_LENGTH else ""
    match = _BLOCK.fullmatch(",".join(map(str.strip, typed.lower().split(","))))
    if not match:
        raise vx.VoxolithError(
            f"{brief(block)}, given for {key!r}, is not a block: write an id such as 'minecraft:stone' or "
            "'oak_log[axis=y]'."
        )
    namespace, name, properties = match.groups()
    return f"{namespace or 'minecraft'}:{name}{f'[{properties}]' if properties else ''}"
