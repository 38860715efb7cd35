"""Reading a TOML file that a person wrote, however their editor saved it."""

import codecs
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli

from ._errors import VoxolithError
from ._files import note_input

_MAX_FILE_BYTES = 1 << 20


def read_toml(path: str | os.PathLike[str], *, example: str) -> dict[str, Any]:
    """Read a TOML file of at most 1 MB, in any encoding that a common editor saves.

    Args:
        path: The file. An error does not name it, so the caller should.
        example: A valid line, such as `'extends = "oak"'`, which the message for a syntax error shows.
    """
    note_input(path)
    with Path(path).open("rb") as file:
        data = file.read(_MAX_FILE_BYTES + 1)
    if len(data) > _MAX_FILE_BYTES:
        raise VoxolithError(f"The file is over the limit of {_MAX_FILE_BYTES >> 20} MB.")
    try:
        # Text pasted from a web page has no-break spaces, which no name or value contains.
        return tomli.loads("\n".join(_decode(data).replace("\xa0", " ").splitlines()))
    except (ValueError, RecursionError) as error:
        raise VoxolithError(
            f"This is not valid TOML: {error}. Write lines such as {example}, quotes included."
        ) from None


def flatten_table(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """List a table by whole paths. To TOML, an unquoted `shape.height = 9` is a table within a table."""
    pending = list(table.items())[::-1]
    while pending:
        key, value = pending.pop()
        if isinstance(value, Mapping) and value:
            pending += [(f"{key}.{part}", inner) for part, inner in value.items()][::-1]
        else:
            yield key, value


@contextmanager
def errors_at(place: object) -> Iterator[None]:
    """Put a file's name or a key in front of a mistake in the `with` block. Nested places read from the outside in."""
    try:
        yield
    except VoxolithError as error:
        raise type(error)(f"{place}: {error}") from None


def _decode(data: bytes) -> str:
    """Read text as Windows editors save it, too: with a byte order mark, in UTF-16, or in its own code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
