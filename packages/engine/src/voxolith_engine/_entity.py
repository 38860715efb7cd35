"""Entities: a model together with what is known about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ._limb import Limb
from ._model import Model
from ._roles import Color


@dataclass(frozen=True, eq=False)
class Entity:
    """What a generator makes and a file holds."""

    id: str
    """A short name: the preset's, or a loaded file's."""
    kind: str
    """What sort of thing it is: `rock`, `tree`, `groundcover`, ..."""
    model: Model
    meta: Mapping[str, Any] = field(default_factory=dict)
    """Where it came from: `generator`, `version`, `preset`, `seed`, and what its generator adds."""
    stats: Mapping[str, Any] = field(default_factory=dict)
    """Its generator's figures about the native design. Like `meta`, they can be written as JSON."""
    code: str | None = None
    """The share code that rebuilds it, or `None` when no code can."""
    limbs: tuple[Limb, ...] = field(default=(), kw_only=True, repr=False)
    """The trunk and main limbs of a woody plant, each stem from its base to its tip. Other things have none."""

    def with_colors(self, colors: Mapping[str, Color | str]) -> "Entity":
        """Restyle roles, given as `{id: "#rrggbb"}`, without generating again."""
        return replace(self, model=self.model.with_colors(colors))
