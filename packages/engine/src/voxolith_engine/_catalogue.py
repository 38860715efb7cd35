"""Loading the species files that a generator's package holds."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_type_hints

from ._errors import VoxolithError, unknown_name
from ._params import P, Schema
from ._roles import Role
from ._species import Species, SpeciesTable, Table, extended, tidy_table
from ._tables import read_table
from ._toml import errors_at, read_toml

SUFFIX = ".toml"
VERSION = 2


def load_species(
    folder: str | os.PathLike[str], names: Sequence[str], params: type[P], roles: Sequence[Role]
) -> dict[str, Species[P]]:
    """Read a package's own species, to give to `Generator(species=...)`.

    A file either names its `generator`, or `extends` one that comes earlier in `names`.

    Args:
        folder: Holds a file for each name, with `-` for a space: `fly-agaric.toml`.
        names: The species to read. The first that names a generator holds that generator's defaults.
        params: The dataclass that the generator's `build` takes.
        roles: The generator's roles, against which the files' colours are checked.
    """
    loaded: dict[str, Species[P]] = {}
    schema: Schema | None = None
    for name in names:
        path = Path(folder, name.replace(" ", "-") + SUFFIX)
        with errors_at(path):
            typed = read_species_table(path)
            if typed.extends is not None and typed.extends not in loaded:
                raise unknown_name("species to extend", typed.extends, loaded)
            base = loaded[typed.extends] if typed.extends else blank_species(str(typed.generator), params, typed.form)
            schema = schema or Schema(base.params)
            table = {**tidy_table(typed, schema, roles), "name": name}
            if typed.version > 1:
                table.setdefault("height", base.height or "life")
            if not typed.extends:
                table.pop("form", None)  # the blank species has it, and every command waits for this loop
            loaded[name] = extended(base, table, schema)
    return loaded


def read_species_table(path: Path) -> SpeciesTable:
    """Read a species file's keys."""
    try:
        table = read_toml(path, example='extends = "oak"')
    except OSError as error:
        raise VoxolithError(f"The file cannot be read: {error.strerror or error}.") from None
    if isinstance(table.get("version"), int) and table["version"] > VERSION:  # first, as it may have other keys
        raise VoxolithError(f"version: This release reads species files up to version {VERSION}: upgrade to grow it.")
    typed = read_table(table, SpeciesTable)
    if (typed.extends is None) == (typed.generator is None):
        raise VoxolithError("A species needs one of the keys extends (a preset or a file) and generator (an id).")
    return typed


def blank_species(generator: str, params: type[P], form: Table) -> Species[P]:
    """Make the species that a whole file starts from: the generator's defaults, and the file's own form."""
    form_type = get_type_hints(params).get("form")
    parts: dict[str, Any] = {"form": read_table(form, form_type, where="form")} if form_type else {}
    try:
        return Species(name="", generator=generator, params=params(**parts))
    except TypeError as error:
        raise VoxolithError(f"generator: {generator} has no defaults, so extend one of its presets.") from error
