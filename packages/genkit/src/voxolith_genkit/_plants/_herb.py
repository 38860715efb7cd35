"""A plant with no wood, such as grass or a fern, whose parts are chosen for the scale that it is drawn at."""

from collections.abc import Callable, Sequence

import numpy as np

from voxolith_engine import BRICK, NATIVE_SCALE, DenseModel, Model, Rng, Role, Shape, SparseModel
from voxolith_engine.kernels import kernel

from .._bricks._slab import Bricks, Coords
from .._bricks._writer import SparseWriter
from .._checks import check_number
from .._grids._scan import Indices, Mask
from .._grids._volume import Volume
from ._plant import Grid
from ._shoots import HerbPart

_MARGIN = 1.5  # voxels


class Herb(Shape):
    """Blades, stalks and petals, all thinner than a voxel. A coarse grid has room for fewer, and a fine one for more.

    Args:
        roles: The generator's roles.
        parts: Gives what to draw with `k` voxels to a design unit, in order. Their lengths are in design units.
        rng: For all that is decided while drawing.
    """

    FIRST_FINE = 2
    """From this `k` the parts have their true shapes, trimmed to within a voxel of the native model.

    Under it they fill a dense grid, and what floats is dropped.
    """

    def __init__(self, roles: Sequence[Role], parts: Callable[[float], Sequence[HerbPart]], rng: Rng) -> None:
        super().__init__()
        self._roles, self._parts, self._rng = tuple(roles), parts, rng
        self._model = self._draw_dense(1)
        self.stats["voxels"] = self._model.count()

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit."""
        if check_number("k", k, 1e-6) == 1:
            return self.model
        if k < self.FIRST_FINE:
            return self._draw_dense(k)
        writer = SparseWriter.finer(self.model, k)
        for part in self._parts(k):
            part.draw_finer(writer, k)
        return _near_to(self.model, writer.finish(), k)

    def _draw_dense(self, k: float) -> DenseModel:
        parts = self._parts(k)
        volume = Volume.around(np.vstack([part.corners() for part in parts]) * k, _MARGIN, floor=0)
        grid = Grid(volume, k, np.zeros(3), self._rng)
        for part in parts:
            part.fill(grid)
        volume.prune_floating()
        model = volume.crop(self._roles, (0, 0, 0))
        model.voxels_per_metre = k * NATIVE_SCALE
        return model


def _near_to(native: DenseModel, fine: SparseModel, k: float) -> SparseModel:
    """Trim what strays over one native voxel from the native model, as the tip of a petal or a leaflet may."""
    is_near = native.data != 0
    for axis in range(3):
        lines, is_near = np.moveaxis(is_near, axis, 0), is_near.copy()
        wider = np.moveaxis(is_near, axis, 0)
        wider[:-1] |= lines[1:]
        wider[1:] |= lines[:-1]
    cells = ((np.arange(max(fine.size) + BRICK) + 0.5) / k).astype(np.int64)
    x, y, z = (np.minimum(cells, side - 1) for side in native.size)
    is_kept = np.ones(len(fine.coords), bool)
    _trim(fine.coords, fine.bricks, is_near, (x, y, z), is_kept)
    if is_kept.all():
        return fine
    coords, bricks = fine.coords[is_kept], fine.bricks[is_kept]
    return SparseModel(fine.size, coords, bricks, fine.roles, fine.anchor, fine.voxels_per_metre)


@kernel
def _trim(
    coords: Coords, bricks: Bricks, is_near: Mask, cells: tuple[Indices, Indices, Indices], is_kept: Mask
) -> None:
    (xs, ys, zs), rows = cells, bricks.view(np.uint64)  # most rows of eight voxels are empty
    for i in range(len(coords)):
        x, y, z = coords[i, 0] * BRICK, coords[i, 1] * BRICK, coords[i, 2] * BRICK
        is_all_near = True
        for a in range(xs[x], xs[x + BRICK - 1] + 1):
            for b in range(ys[y], ys[y + BRICK - 1] + 1):
                for c in range(zs[z], zs[z + BRICK - 1] + 1):
                    is_all_near &= is_near[a, b, c]
        if is_all_near:
            continue
        left = False
        for a in range(BRICK):
            for b in range(BRICK):
                for c in range(BRICK * (rows[i, a, b, 0] != 0)):
                    bricks[i, a, b, c] *= is_near[xs[x + a], ys[y + b], zs[z + c]]
                left |= rows[i, a, b, 0] != 0
        is_kept[i] = left
