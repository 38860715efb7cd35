"""A species: a preset's values and form, with its colours, its size in life and hints for games."""

import dataclasses
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic

import msgspec

from ._errors import VoxolithError, brief, fold_name, unknown_name
from ._model import NATIVE_SCALE
from ._params import P, Schema
from ._roles import Role, hex_color, rgb
from ._scale import Height, check_height
from ._spec import ParamSpec
from ._tables import between, read_table
from ._toml import errors_at, flatten_table

DESIGN_UNIT = 1 / NATIVE_SCALE
"""The metres in a design unit, unless a height is asked for."""

_WITHOUT_JOINERS = dict.fromkeys((0x200C, 0x200D))  # Persian words and emoji hold them, though they do not print

Table = dict[str, Any]
_Label = Annotated[str, msgspec.Meta(min_length=1, max_length=64)]


@dataclass(frozen=True)
class Look:
    """Colours by role id, and Minecraft hints: for the whole year, or over those for one season."""

    colors: Mapping[str, str] = field(default_factory=dict)
    minecraft: Mapping[str, str] = field(default_factory=dict)

    def under(self, other: "Look") -> "Look":
        """Give this look with another's entries in place of its own. A hint for `leaf` replaces `leaf.hi` too."""
        hints = {key: block for key, block in self.minecraft.items() if key.partition(".")[0] not in other.minecraft}
        return Look({**self.colors, **other.colors}, {**hints, **other.minecraft})


@dataclass(frozen=True, kw_only=True)
class Species(Generic[P]):
    """Everything that a species file says. docs/species.md explains each key."""

    name: str
    generator: str
    """The id of the generator that grows it."""
    params: P
    """Its values and its form, as the generator's `build` takes them."""
    description: str = ""
    tags: tuple[str, ...] = ()
    life_unit: float = DESIGN_UNIT
    """The metres in a design unit at life size."""
    height: Height | None = None
    """The height that it has unless another is asked for."""
    look: Look = Look()
    seasons: Mapping[str, Look] = field(default_factory=dict)

    def look_in(self, season: object) -> Look:
        """Give its colours and hints in a season."""
        return self.look.under(self.seasons.get(str(season), Look()))


@dataclass(frozen=True)
class _LookTable:
    colors: Table = field(default_factory=dict)
    minecraft: Table = field(default_factory=dict)


@dataclass(frozen=True)
class SpeciesTable:
    """The keys of a species file. What it leaves out comes from the species that it extends."""

    version: Annotated[int, msgspec.Meta(ge=1)] = 1
    """From version 2, a species that neither gives nor inherits a height is life size."""
    extends: str | None = None
    generator: str | None = None
    name: _Label | None = None
    description: Annotated[str, msgspec.Meta(max_length=300)] | None = None
    tags: tuple[_Label, ...] | None = None
    life_unit: Annotated[float, between(0.0001, 10)] | None = None
    height: float | str | None = None
    values: Table = field(default_factory=dict)
    form: Table = field(default_factory=dict)
    colors: Table = field(default_factory=dict)
    minecraft: Table = field(default_factory=dict)
    seasons: dict[str, _LookTable] = field(default_factory=dict)


def season_parameter(specs: Sequence[ParamSpec]) -> ParamSpec | None:
    """Find the choice that `[seasons]` goes by: the one called `season`."""
    return next((spec for spec in specs if spec.kind == "enum" and spec.path.split(".")[-1] == "season"), None)


def tidy_table(typed: SpeciesTable, schema: Schema, roles: Sequence[Role]) -> Table:
    """Check what a file says, its form aside, and give just that, with every name spelt as the generator does."""
    table = {
        "name": typed.name and _tidy_text(typed.name),
        "description": typed.description and _tidy_text(typed.description),
        "tags": None if typed.tags is None else [_tidy_text(tag) for tag in typed.tags],
        "life_unit": typed.life_unit,
        "height": None if typed.height is None else _at("height", check_height, typed.height),
        "values": _at("values", _tidy_values, typed.values, schema),
        "form": typed.form,
        **_tidy_look(_LookTable(typed.colors, typed.minecraft), roles, ""),
        "seasons": _tidy_seasons(typed.seasons, schema, roles),
    }
    return {key: value for key, value in table.items() if value is not None and value != {}}


def extended(base: Species[P], table: Table, schema: Schema) -> Species[P]:
    """Apply a tidied table to a species."""
    params = with_form(base.params, table["form"]) if "form" in table else base.params
    seasons = {
        season: base.seasons.get(season, Look()).under(Look(**look))
        for season, look in table.get("seasons", {}).items()
    }
    return replace(
        base,
        params=schema.write(params, table.get("values", {})),
        tags=tuple(table.get("tags", base.tags)),
        look=base.look.under(Look(table.get("colors", {}), table.get("minecraft", {}))),
        seasons={**base.seasons, **seasons},
        **{key: table[key] for key in ("name", "description", "life_unit", "height") if key in table},
    )


def form_of(params: Any) -> Any:
    """Give the part of a parameter set that `[form]` fills in: its field `form`, if that is a dataclass."""
    form = getattr(params, "form", None)
    return form if dataclasses.is_dataclass(form) else None


def with_form(params: P, changes: Table) -> P:
    """Copy a parameter set with some keys of its form changed."""
    form = form_of(params)
    if form is None:
        raise VoxolithError("form: this generator has no form, only values.")
    try:
        table = merged(msgspec.to_builtins(form), changes)
    except TypeError as error:
        raise VoxolithError(f"form: this generator's form is not plain data: {error}.") from None
    return replace(params, form=read_table(table, type(form), where="form"))  # type: ignore[type-var]


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Table:
    """Lay one table over another. Tables within them merge too, and a list is replaced whole."""
    table, spelt = dict(base), {fold_name(key): key for key in base}
    for typed, value in changes.items():
        key = spelt.pop(fold_name(typed), typed) if typed not in base else typed
        both_tables = isinstance(value, Mapping) and isinstance(table.get(key), Mapping)
        table[key] = merged(table[key], value) if both_tables else value
    return table


def _tidy_text(text: str) -> str:
    """Spell accents one way, so that a file gives the same share code from any editor."""
    if not text.translate(_WITHOUT_JOINERS).isprintable():
        raise VoxolithError(f"{brief(text)} must be one line of plain text.")
    return unicodedata.normalize("NFC", text)


def _tidy_values(values: Table, schema: Schema) -> Table:
    specs = [(schema.spec(path), value) for path, value in _entries(values)]
    return _once_each([(spec.path, spec.parse(value)) for spec, value in specs])


def _tidy_look(look: _LookTable, roles: Sequence[Role], where: str) -> Table:
    ids = {fold_name(role.id): role.id for role in roles}
    colors = []
    for role, color in _entries(look.colors):
        if fold_name(role) not in ids:
            raise VoxolithError(f"{where}colors: {unknown_name('role', role, ids.values())}")
        colors.append((ids[fold_name(role)], hex_color(_at(f"{where}colors.{role}", rgb, color))))
    hints = read_table(dict(_entries(look.minecraft)), dict[str, str], where=f"{where}minecraft")
    return {"colors": _at(f"{where}colors", _once_each, colors), "minecraft": hints}


def _tidy_seasons(seasons: dict[str, _LookTable], schema: Schema, roles: Sequence[Role]) -> Table:
    spec = season_parameter(schema.specs)
    if spec is None:
        if seasons:
            raise VoxolithError("seasons: this generator has no seasons.")
        return {}
    looks = [
        (str(_at("seasons", spec.parse, season)), _tidy_look(look, roles, f"seasons.{season}."))
        for season, look in seasons.items()
    ]
    return _at("seasons", _once_each, looks)


def _entries(table: Table) -> list[tuple[str, Any]]:
    return [(path, value) for path, value in flatten_table(table) if value != {}]


def _once_each(entries: list[tuple[str, Any]]) -> Table:
    table: Table = {}
    for key, value in entries:
        if key in table:
            raise VoxolithError(f"{key} is given twice.")
        table[key] = value
    return table


def _at(key: str, check: Any, *arguments: object) -> Any:
    with errors_at(key):
        return check(*arguments)
