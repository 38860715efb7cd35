"""A user's species file, and the files that it extends, reduced to one table over a preset."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from ._catalogue import SUFFIX, blank_species, read_species_table
from ._discovery import discover, find_preset, unknown_preset
from ._errors import VoxolithError
from ._generator import Generator
from ._params import Schema
from ._spec import Value
from ._species import Species, SpeciesTable, Table, extended, form_of, merged, tidy_table
from ._tables import read_table
from ._toml import errors_at

_LONGEST_CHAIN = 32


class _FileTable(dict[str, Any]):
    """A table that remembers its file, for messages. A share code holds only the table."""

    file: Path | None = None

    def read_from(self, file: Path | None) -> "_FileTable":
        self.file = file
        return self


class Custom(NamedTuple):
    """A species that a user wrote: `table` holds all that its files say but their values."""

    generator: Generator[Any]
    preset: str
    table: Table
    values: dict[str, Value]


def is_species_file(name: object) -> bool:
    """Tell whether a name stands for a file."""
    return isinstance(name, os.PathLike) or (isinstance(name, str) and name.strip().lower().endswith(SUFFIX))


def read_species_file(path: Path) -> Custom:
    """Read a file, and those that it extends, from the farthest to itself."""
    chain = _chain(path)
    with errors_at(chain[0][0]):
        generator, preset, table = _root(chain[0][1])
    schema = Schema(generator.presets[preset])
    for file, typed in chain:
        with errors_at(file):
            table = merged(table, {"name": file.stem[:64], **tidy_table(typed, schema, generator.roles)})
            species = species_of(generator, preset, table)  # so that a mistake in a form is laid at its own file's door
        if typed.version > 1:
            table["height"] = species.height or "life"
            if "generator" in table:  # it extends nothing, so a grass would otherwise be as tall as a bush
                table.setdefault("life_unit", generator.species_of(preset).life_unit)
    values = table.pop("values", {})
    return Custom(generator, preset, _FileTable(table).read_from(path), values)


def check_table(generator: Generator[Any], table: object) -> Table:
    """Check a species that came in a share code or a `State`, as if it were in a file."""
    typed = read_table(table, SpeciesTable, where="species")
    origin = {} if typed.generator is None else {"generator": generator.id}
    tidied = tidy_table(typed, Schema(generator.presets[generator.default_preset]), generator.roles)
    return _FileTable(origin | tidied).read_from(getattr(table, "file", None))


def species_of(generator: Generator[Any], preset: str, table: Table | None) -> Species[Any]:
    """Give a preset's species, with a user's table laid over it."""
    base = generator.species_of(preset)
    if table is None:
        return base
    if "generator" in table:
        base = blank_species(generator.id, type(base.params), table.get("form", {}))
    return extended(base, table, Schema(base.params))


@contextmanager
def naming_form(generator: Generator[Any], preset: str, table: Table | None) -> Iterator[None]:
    """If a user's species cannot be grown in the `with` block, name its file and the keys that make it differ."""
    try:
        yield
    except VoxolithError as error:
        if table is None:
            raise
        species = species_of(generator, preset, table)
        old, new = form_of(generator.presets[preset]), form_of(species.params)
        source = getattr(table, "file", None) or f"The species {species.name or preset!r}"
        keys = ", ".join(_changed_keys("form", asdict(old), asdict(new))) if new else ""
        raise type(error)(f"{source}: {keys}: {error}" if keys else f"{source}: {error}") from None


def _changed_keys(key: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in new:
            yield from _changed_keys(f"{key}.{name}", old[name], new[name])
    elif old != new:
        yield key


def _chain(path: Path) -> list[tuple[Path, SpeciesTable]]:
    chain: list[tuple[Path, SpeciesTable]] = []
    while True:
        with errors_at(path):
            typed = read_species_table(path)
            chain.insert(0, (path, typed))
            if typed.extends is None or not is_species_file(typed.extends):
                return chain
            base = path.parent / typed.extends.strip().replace("\\", "/")
            _check_link(base, [file for file, _ in reversed(chain)])
        path = base


def _check_link(base: Path, files: list[Path]) -> None:
    if not os.path.isfile(base):  # noqa: PTH113 - Path.is_file raises for some names
        raise VoxolithError(f"extends: there is no file {base}.")
    if any(base.samefile(file) for file in files):
        raise VoxolithError(f"extends: the files go round in a circle: {' > '.join(map(str, [*files, base]))}.")
    if len(files) == _LONGEST_CHAIN:
        raise VoxolithError(f"extends: the chain of files is longer than the limit of {_LONGEST_CHAIN}.")


def _root(typed: SpeciesTable) -> tuple[Generator[Any], str, Table]:
    """Find what the farthest file of a chain stands on."""
    if typed.extends is not None:
        if found := find_preset(typed.extends):
            return *found, {}
        raise VoxolithError(f"extends: {unknown_preset(typed.extends)}")
    generator = discover().generators.get(str(typed.generator).strip().lower())
    if generator is None:
        raise VoxolithError(f"generator: {unknown_preset(typed.generator)}")
    return generator, generator.default_preset, {"generator": generator.id}
