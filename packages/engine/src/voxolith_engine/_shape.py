"""The one thing that the engine asks of a generator: a shape, which knows no grid."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._model import DenseModel, Model
from ._rig import Vec3


class Limb(NamedTuple):
    """A straight, tapering piece of a trunk or a branch, in metres from the model's anchor, with Y up."""

    start: Vec3
    end: Vec3
    start_radius: float
    end_radius: float
    level: int
    """0 for a trunk or a bush's stem, 1 for a limb that grows from one, and so on. A root has -1."""


class Shape(ABC):
    """Something that can be drawn at any scale. The toolkit has two kinds, `Plant` and `Solid`.

    Its lengths are in design units, from the anchor. `stats` and `meta` are dictionaries for `build` to fill in.
    """

    def __init__(self) -> None:
        self.stats: dict[str, Any] = {}
        self.meta: dict[str, Any] = {}
        self._model: DenseModel | None = None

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
