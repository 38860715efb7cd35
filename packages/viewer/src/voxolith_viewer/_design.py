"""What the page can show: a generated model, a file, or a biome."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import voxolith_engine as vx


@dataclass(frozen=True)
class Generated:
    """A model to generate."""

    state: vx.State
    scale: float | None = None
    """Voxels per metre, or `None` for the native grid."""
    colors: Mapping[str, str] = field(default_factory=dict)
    """The roles that were given another colour, as `#rrggbb`."""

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
class Biome:
    """A square of landscape."""

    name: str
    seed: int
    season: str
    side: int
    """In metres."""


Design = Generated | Opened | Biome


def opening_state(generator: vx.Generator[Any], preset: str, seed: int = 1) -> vx.State:
    """Give a preset as the page opens it."""
    return vx.resolve(f"{generator.id}:{preset}", seed=seed)
