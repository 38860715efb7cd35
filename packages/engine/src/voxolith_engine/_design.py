"""What a generator's `build` returns: a shape that knows no grid, or a design that is one grid of voxels."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._limb import Limb
from ._model import DenseModel, Model


@dataclass(frozen=True, eq=False)
class Design:
    """A model with one voxel to a design unit. Subclass it to hand more to `refine`, such as a skeleton."""

    model: DenseModel
    stats: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    meta: Mapping[str, Any] = field(default_factory=dict, kw_only=True)


class Shape(Design, ABC):
    """Something that can be drawn at any scale. The toolkit has two kinds, `Plant` and `Solid`.

    Its lengths are in design units, from the anchor. `stats` and `meta` are dictionaries for `build` to fill in.
    """

    stats: dict[str, Any]
    meta: dict[str, Any]

    def __init__(self) -> None:
        vars(self).update(stats={}, meta={})  # a Design is frozen
        self._model: DenseModel | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    @abstractmethod
    def draw(self, k: float) -> Model:
        """Draw the shape with `k` voxels to a design unit. The same `k` always gives the same voxels.

        Up to 1 the model is dense. For a whole `k` above that, its box is exactly `k` times the native one.
        """

    @property
    def model(self) -> DenseModel:
        """The native model: the shape drawn once, with one voxel to a design unit."""
        if self._model is None:
            model = self.draw(1)
            if not isinstance(model, DenseModel):
                raise TypeError(f"{type(self).__name__}.draw(1) must give a DenseModel, not {model!r}.")
            self._model = model
        return self._model

    def limbs(self) -> Sequence[Limb]:
        """List the trunk and the main limbs, in design units, if it has any."""
        return ()
