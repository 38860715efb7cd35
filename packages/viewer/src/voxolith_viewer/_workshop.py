"""Making the models and landscapes that designs stand for."""

import voxolith_engine as vx
from voxolith_scatter import Landscape, scatter

from ._cache import Cache
from ._design import Generated, Land, Opened

_KEPT_BYTES = 256 << 20
_LEAST_WEIGHT = 4 << 20  # so that no more than 64 models are kept
_KEPT_LANDSCAPES = 1  # a world weighs hundreds of megabytes, and the store has its parts


class Workshop:
    """It keeps the last few, so that a new colour, an undo or a download does not generate again."""

    def __init__(self, memory_budget: float) -> None:
        self.memory_budget = memory_budget
        self._entities = Cache[vx.Entity](_KEPT_BYTES, _weight_of)
        self._landscapes = Cache[Landscape](_KEPT_LANDSCAPES)

    def entity(self, design: Generated | Opened) -> vx.Entity:
        """Give a design's entity, in its colours."""
        if isinstance(design, Opened):
            return design.entity.with_colors(design.colors)
        entity = self._entities.get(
            (design.generator, design.code, design.scale),
            lambda: vx.generate(design.state, voxels_per_metre=design.scale, memory_budget=self.memory_budget),
        )
        return entity.with_colors(design.colors)

    def landscape(self, land: Land) -> Landscape:
        """Give a biome's or a world's landscape."""
        square = land.side, land.side
        area, map_size = (None, square) if land.kind == "world" else (square, None)
        return self._landscapes.get(
            land, lambda: scatter(land.name, seed=land.seed, season=land.season, area=area, map_size=map_size)
        )


def _weight_of(entity: vx.Entity) -> float:
    model = entity.model
    return max(_LEAST_WEIGHT, (model.bricks if isinstance(model, vx.SparseModel) else model.to_dense().data).nbytes)
