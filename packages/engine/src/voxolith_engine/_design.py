"""Generators that make voxels first, and the shape that stands for those voxels at every scale."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._coarse._coarsen import reduce_model
from ._model import DenseModel, Model
from ._resample import resample
from ._shape import Shape


@dataclass(frozen=True, eq=False)
class Design:
    """A model with one voxel to a design unit. Subclass it to hand more to `refine`, such as a skeleton."""

    model: DenseModel
    stats: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    meta: Mapping[str, Any] = field(default_factory=dict, kw_only=True)


class VoxelsFirst(Shape):
    """A design as a shape. `refine` is asked only for the `factors` that it declares, and the rest are resampled."""

    def __init__(self, design: Design, refine: Callable[[int], Model], factors: Sequence[int]) -> None:
        super().__init__()
        self.stats.update(design.stats)
        self.meta.update(design.meta)
        self._model, self._refine, self._factors = design.model, refine, sorted(factors)

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit."""
        if k <= 1:
            return self.model if k == 1 else reduce_model(self.model, k)
        nearest = next((factor for factor in self._factors if factor >= k), self._factors[-1])
        model = self._refine(nearest) if nearest > 1 else self.model
        return model if nearest == k else resample(model, k / nearest)
