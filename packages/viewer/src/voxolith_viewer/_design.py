"""What the page can show: a generated model, a file, or a stretch of land."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import voxolith_engine as vx
from voxolith_scatter import WORLDS


@dataclass(frozen=True)
class Generated:
    """A model to generate."""

    state: vx.State
    scale: float | None = None
    """Voxels per metre, or `None` for the native grid."""
    colors: Mapping[str, str] = field(default_factory=dict)
    """The roles that were given another colour, as `#rrggbb`."""
    species_values: Mapping[str, vx.Value] = field(default_factory=dict)
    """What a user's species said of the parameters that have been changed since. A share code does not hold that."""
    species_scale: float | None = None
    """The scale at which a user's species file opens."""

    @property
    def generator(self) -> vx.Generator[Any]:
        """The generator that makes it."""
        return vx.discover().generators[self.state.generator]

    @property
    def code(self) -> str:
        """Its share code."""
        return vx.encode(self.state)

    @property
    def roles(self) -> tuple[vx.Role, ...]:
        """Its roles, in their own colours."""
        return vx.roles_of(self.state)

    @property
    def untouched(self) -> vx.State:
        """What it was before any edit: its preset, or the user's species, with the same seed."""
        if self.state.species is None:
            return opening_state(self.generator, self.state.preset, self.state.seed)
        return vx.resolve(replace(self.state, values={**self.state.values, **self.species_values}, height=None))


@dataclass(frozen=True)
class Opened:
    """A finished model, which is shown as it is."""

    key: str
    """What the address calls it."""
    entity: vx.Entity
    colors: Mapping[str, str] = field(default_factory=dict)

    @property
    def roles(self) -> tuple[vx.Role, ...]:
        """Its roles, in their own colours."""
        return self.entity.model.roles


@dataclass(frozen=True)
class Land:
    """A whole world, or a square of a biome."""

    name: str
    seed: int
    season: str
    side: int
    """In metres."""

    @property
    def kind(self) -> str:
        """`"world"` or `"biome"`."""
        return "world" if self.name in WORLDS else "biome"


Design = Generated | Opened | Land

_FOREMOST = ("stage", "season")  # the last words of their paths


def foremost_choices(generator: vx.Generator[Any]) -> list[vx.ParamSpec]:
    """List the choices that change a model most."""
    return [
        spec for word in _FOREMOST for spec in generator.params if spec.path.split(".")[-1] == word and spec.options
    ]


def opening_state(generator: vx.Generator[Any], preset: str, seed: int = 1) -> vx.State:
    """Give a preset as the page opens it."""
    return vx.resolve(f"{generator.id}:{preset}", seed=seed)
