"""Building a sparse model.

Drawing is only noted until `finish`. Then each slab along x is drawn whole by one thread, in the order in
which things were asked for. So the result never depends on the number of threads, the memory budget is
checked before any is taken, and little is needed beyond the model itself.
"""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import BRICK, DenseModel, Model, Role, SparseModel, Vec3, check_budget
from voxolith_engine.kernels import parallel_map

from .._checks import check_factor, check_roles, check_scale, check_vector, check_vectors
from .._grids._scan import Indices
from .._grids._volume import whole_cell
from ._slab import SLAB, Bricks, Coords, Slab, put_listed

_MAX_SIDE = 16384

Painter = Callable[[Slab, Indices], None]
"""Draws the items with these numbers, as far as they lie on a slab."""


class _Layer(NamedTuple):
    paint: Painter
    first_slab: NDArray[np.int16]
    last_slab: NDArray[np.int16]


class SparseWriter:
    """Collects what is to be drawn in a sparse model. Whatever falls outside its box is dropped.

    Args:
        size: The width, height and depth of the box, in fine voxels.
        roles: The model's roles.
        anchor: The point that sits on the ground, in fine voxels from the box's corner.
        voxels_per_metre: The model's scale.
    """

    def __init__(self, size: ArrayLike, roles: Sequence[Role], anchor: Vec3, voxels_per_metre: float) -> None:
        self.size = whole_cell(check_vector("size", size, 1, _MAX_SIDE))
        self.roles, self.anchor = tuple(roles), check_vector("anchor", anchor)
        self.voxels_per_metre = check_scale(voxels_per_metre)
        self._parts: list[list[tuple[Coords, Bricks]]] = [[] for _ in range(0, self.size[0], SLAB)]
        self._layers: list[_Layer] = []
        self._expected_bricks = 0.0

    @classmethod
    def finer(cls, model: DenseModel, k: float) -> "SparseWriter":
        """Start an empty model that is `k` times the size of another."""
        k, (x, y, z) = check_factor(k), model.anchor
        return cls(finer_size(model, k), model.roles, (x * k, y * k, z * k), model.voxels_per_metre * k)

    @classmethod
    def over(cls, model: Model) -> "SparseWriter":
        """Start from a model, which itself stays as it is."""
        model = model.to_sparse()
        writer = cls(model.size, model.roles, model.anchor, model.voxels_per_metre)
        add_bricks(writer, [(model.coords, model.bricks)])
        return writer

    def set(self, positions: ArrayLike, role: ArrayLike, *, overwrite: bool = True) -> None:
        """Write single voxels.

        Args:
            positions: An array `[n, 3]`, in fine voxels from the box's corner.
            role: One role number, or one for each position.
            overwrite: With `False`, write only to empty voxels.
        """
        cells = np.floor(check_vectors("positions", positions)).astype(np.int32).T
        roles = check_roles("role", role, cells.shape[1], 1, len(self.roles))

        def paint(slab: Slab, chosen: Indices) -> None:
            put_listed(slab, np.ascontiguousarray(cells[:, chosen]), roles[chosen], bool(overwrite))

        add_layer(self, paint, cells[0], cells[0], len(roles) / 30)

    def finish(self) -> SparseModel:
        """Draw it all, and give the model. The writer is left empty."""
        store = _BrickStore(int(2 * self._expected_bricks) + 1)  # memory that is never written to costs nothing
        parallel_map(lambda slab: store.take(slab, self._draw(slab, store)), range(len(self._parts)), stage="drawing")
        self._layers, self._expected_bricks = [], 0.0
        return SparseModel(self.size, *store.contents(), self.roles, self.anchor, self.voxels_per_metre)

    def _draw(self, number: int, store: "_BrickStore") -> Slab:
        parts, self._parts[number] = self._parts[number], []
        layers = [(paint, np.flatnonzero((first <= number) & (last >= number))) for paint, first, last in self._layers]
        box = {"low": (number * SLAB, 0, 0), "high": (min((number + 1) * SLAB, self.size[0]), *self.size[1:])}
        room = max(sum(len(coords) for coords, _ in parts), int(3 * self._expected_bricks / len(self._parts)) + 64)
        while True:
            slab = store.spare_slab(room) or Slab.blank(self.size, room)
            slab = slab._replace(**box)  # type: ignore[arg-type]
            for coords, cells in parts:
                slab.add_beneath(coords, cells)
            for paint, items in layers:
                if len(items):
                    paint(slab, items)
            if slab.used[0] <= len(slab.cells):
                return slab
            room = int(slab.used[0] * 1.25)
            check_budget(int(slab.used[0]))


def finer_size(model: Model, k: float) -> tuple[int, ...]:
    """Give the smallest box that holds a model `k` times finer."""
    return tuple(math.ceil(side * k) for side in model.size)


def add_bricks(writer: SparseWriter, parts: Iterable[tuple[Coords, Bricks]]) -> None:
    """Add lots of `(coords, bricks)` to a writer. They go under everything that is drawn."""
    for coords, bricks in parts:
        slabs, cells = coords[:, 0] // (SLAB // BRICK), bricks.reshape(-1, BRICK**3)
        order = np.argsort(slabs, kind="stable")
        if np.any(np.diff(order) < 0):
            coords, cells, slabs = coords[order], cells[order], slabs[order]
        for slab in set(slabs.tolist()):
            mine = slice(*np.searchsorted(slabs, (slab, slab + 1)))
            writer._parts[slab].append((coords[mine], cells[mine]))
        writer._expected_bricks += len(coords)


def add_layer(writer: SparseWriter, paint: Painter, first_x: ArrayLike, last_x: ArrayLike, bricks: float) -> None:
    """Have a writer draw some items, each of which spans from `first_x` to `last_x`, in about this many bricks."""
    first, last = (np.clip(x, -1, _MAX_SIDE).astype(np.int16) // SLAB for x in (first_x, last_x))
    check_budget(writer._expected_bricks + bricks)
    writer._expected_bricks += bricks
    writer._layers.append(_Layer(paint, first, last))


class _BrickStore:
    """Copies finished slabs into one array, in order, and keeps them to be used again."""

    def __init__(self, room: int) -> None:
        self._coords, self._cells = np.empty((room, 3), np.int32), np.empty((room, BRICK**3), np.uint8)
        self._used = self._next_slab = 0
        self._waiting: dict[int, Slab] = {}
        self._spare: list[Slab] = []
        self._lock = threading.Lock()

    def spare_slab(self, room: int) -> Slab | None:
        with self._lock:
            slab = self._spare.pop() if self._spare else None
        if slab is None or len(slab.cells) < room:
            return None
        slab.wipe()
        return slab

    def take(self, number: int, slab: Slab) -> None:
        with self._lock:
            self._waiting[number] = slab
            while self._next_slab in self._waiting:
                self._copy(self._waiting.pop(self._next_slab))
                self._next_slab += 1

    def _copy(self, slab: Slab) -> None:
        first, stop = self._used, self._used + int(slab.used[0])
        check_budget(stop)
        if stop > len(self._cells):
            coords, cells = self._coords[:first], self._cells[:first]
            self._coords, self._cells = np.empty((2 * stop, 3), np.int32), np.empty((2 * stop, BRICK**3), np.uint8)
            self._coords[:first], self._cells[:first] = coords, cells
        self._coords[first:stop], self._cells[first:stop] = slab.coords[: stop - first], slab.cells[: stop - first]
        self._used = stop
        self._spare.append(slab)

    def contents(self) -> tuple[Coords, Bricks]:
        return self._coords[: self._used], self._cells[: self._used].reshape(-1, BRICK, BRICK, BRICK)
