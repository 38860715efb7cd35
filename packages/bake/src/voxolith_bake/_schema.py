"""The keys of a kit file, as `vx.read_table` checks them. docs/baking.md explains each."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

Table = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Shared:
    """The keys that are an entry's own, or stand at the top for every entry that lacks them."""

    formats: list[str] | None = None
    scales: list[float] | None = None
    seeds: int | list[int] | None = None
    height: float | str | None = None
    solid: bool | None = None
    game: bool | None = None
    options: Table | None = None

    def under(self, own: "Shared") -> "Shared":
        """Give these settings, with an entry's own in their place."""
        given = {key.name: getattr(own, key.name) for key in fields(Shared)}
        return replace(self, **{name: value for name, value in given.items() if value is not None})


@dataclass(frozen=True, kw_only=True)
class Version:
    """What is read first, since a later version may have keys that this one does not know."""

    version: int = 1


@dataclass(frozen=True, kw_only=True)
class Top(Shared, Version):
    """The whole file. Its entries are read one by one, so that an error can name the entry."""

    asset: list[Table] | Table = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Asset(Shared):
    """One `[[asset]]`."""

    name: str
    id: str | None = None
    set: Table = field(default_factory=dict)
    vary: Table = field(default_factory=dict)
    colors: Table = field(default_factory=dict)
