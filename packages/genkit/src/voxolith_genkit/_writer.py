"""Drawing into sparse bricks.

The box is split along x into slabs. Each has its own bricks and is drawn by one thread, in the order in
which things were asked for, so the result never depends on the number of threads.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import BRICK, DenseModel, Role, SparseModel, Vec3, VoxolithError, check_budget
from voxolith_engine.kernels import inline_kernel, kernel, parallel_map

from ._checks import check_roles, check_vector, check_vectors, check_whole
from ._connect import Indices
from ._resample import Cell
from ._volume import whole_cell

SLAB = 96
"""A slab's width in voxels."""
_MAX_SIDE = 16384

Bricks = NDArray[np.uint8]
Coords = NDArray[np.int32]


class Canvas(NamedTuple):
    """One slab, as a kernel sees it."""

    rows: NDArray[np.int32]
    """For each brick's place, one more than its row in `cells`; 0 while it has none."""
    cells: Bricks
    """`[room, 512]`. Bricks past the room are counted but not written, and the drawing is done again."""
    coords: Coords
    used: Indices
    """One number: how many bricks have been asked for."""
    low: Cell
    high: Cell


@inline_kernel
def holds(canvas: Canvas, x: int, y: int, z: int) -> bool:
    """Tell whether a voxel belongs to this slab."""
    return (
        (x >= canvas.low[0]) & (x < canvas.high[0]) & (y >= 0) & (y < canvas.high[1]) & (z >= 0) & (z < canvas.high[2])
    )


@inline_kernel
def put(canvas: Canvas, x: int, y: int, z: int, role: int, overwrite: bool) -> None:
    """Write a voxel that belongs to this slab."""
    at = np.uint64(x - canvas.low[0] >> 3), np.uint64(y >> 3), np.uint64(z >> 3)
    brick = canvas.rows[at] - 1
    if brick < 0:
        brick = canvas.used[0]
        canvas.used[0] = canvas.rows[at] = brick + 1
        if brick < len(canvas.coords):
            canvas.coords[brick, 0], canvas.coords[brick, 1], canvas.coords[brick, 2] = x >> 3, y >> 3, z >> 3
    cell = (x & 7) << 6 | (y & 7) << 3 | z & 7
    if brick < len(canvas.cells) and (overwrite or not canvas.cells[np.uint64(brick), np.uint64(cell)]):
        canvas.cells[np.uint64(brick), np.uint64(cell)] = role


class _Slab:
    def __init__(self, low: Cell, high: Cell) -> None:
        self.low, self.high = low, high
        self.parts: list[tuple[Coords, Bricks]] = []

    def draw(self, paint: Callable[[Canvas], None], room: int) -> None:
        """Run `paint` with room for this many more bricks, and again with more if that was too few."""
        held = sum(len(coords) for coords, _ in self.parts)
        canvas = self._canvas(held + room)
        paint(canvas)
        if canvas.used[0] > held + room:
            check_budget(int(canvas.used[0]))
            canvas = self._canvas(int(canvas.used[0]))
            paint(canvas)
        self.parts = [(canvas.coords[: canvas.used[0]], canvas.cells[: canvas.used[0]])]

    def add_beneath(self, coords: Coords, cells: Bricks, drawn: int) -> None:
        """Add bricks, merging those whose place is taken in one of the first `drawn` parts."""
        for number, (places, bricks) in enumerate(self.parts[:drawn]):
            _, old, new = np.intersect1d(_keys(places), _keys(coords), assume_unique=True, return_indices=True)
            if len(old):
                bricks = bricks.copy()
                bricks[old] = np.where(bricks[old], bricks[old], cells[new])
                self.parts[number] = places, bricks
                coords, cells = np.delete(coords, new, axis=0), np.delete(cells, new, axis=0)
        self.parts.append((coords, cells))

    def _canvas(self, room: int) -> Canvas:
        index = np.zeros([-(-(high - low) // BRICK) for low, high in zip(self.low, self.high, strict=True)], np.int32)
        cells, coords, used = np.zeros((room, BRICK**3), np.uint8), np.empty((room, 3), np.int32), 0
        for places, bricks in self.parts:
            coords[used : used + len(places)], cells[used : used + len(places)] = places, bricks
            used += len(places)
        index[coords[:used, 0] - self.low[0] // BRICK, coords[:used, 1], coords[:used, 2]] = np.arange(1, used + 1)
        return Canvas(index, cells, coords, np.array([used], np.int64), self.low, self.high)


class SparseWriter:
    """Builds a sparse model. Writes outside its box are dropped."""

    def __init__(self, size: ArrayLike, roles: Sequence[Role], anchor: Vec3, voxels_per_metre: int) -> None:
        self.size = width, height, depth = whole_cell(check_vector("size", size, 1, _MAX_SIDE))
        self.roles, self.anchor, self.voxels_per_metre = tuple(roles), check_vector("anchor", anchor), voxels_per_metre
        self._slabs = [_Slab((x, 0, 0), (min(x + SLAB, width), height, depth)) for x in range(0, width, SLAB)]

    @classmethod
    def finer(cls, model: DenseModel, k: int) -> "SparseWriter":
        """Start an empty model that is `k` times the size of another."""
        k, (x, y, z) = check_whole("k", k, 1), model.anchor
        return cls(np.multiply(model.size, k), model.roles, (x * k, y * k, z * k), model.voxels_per_metre * k)

    @classmethod
    def over(cls, model: SparseModel) -> "SparseWriter":
        """Start from a sparse model, which itself stays as it is."""
        writer = cls(model.size, model.roles, model.anchor, model.voxels_per_metre)
        writer.add_bricks([(model.coords, model.bricks)])
        return writer

    def set(self, positions: ArrayLike, role: ArrayLike, *, overwrite: bool = True) -> None:
        """Write one role, or one each, at positions from the box's corner. Without `overwrite`, only where empty."""
        cells = np.floor(check_vectors("positions", positions)).astype(np.int32).T
        roles = check_roles("role", role, cells.shape[1])
        if not roles.all():
            raise VoxolithError("A sparse writer cannot erase: role must be from 1 to 255.")

        def paint(canvas: Canvas, chosen: Indices) -> None:
            put_listed(canvas, np.ascontiguousarray(cells[:, chosen]), roles[chosen], bool(overwrite))

        self.draw(paint, cells[0], cells[0], 0.05)

    def add_bricks(self, parts: Iterable[tuple[Coords, Bricks]]) -> None:
        """Add lots of `(coords, bricks)`, no two bricks in one place. They go under whatever has been drawn."""
        drawn = [len(slab.parts) for slab in self._slabs]
        for coords, bricks in parts:
            cells = SparseModel(self.size, coords, bricks, (), self.anchor).bricks.reshape(-1, BRICK**3)
            slab_of = coords[:, 0] // (SLAB // BRICK)
            numbers = set(slab_of.tolist())
            for number in numbers:
                slab, mine = self._slabs[number], slice(None) if len(numbers) == 1 else slab_of == number
                slab.add_beneath(coords[mine], cells[mine], drawn[number])

    def draw(
        self,
        paint: Callable[[Canvas, Indices], None],
        first_x: ArrayLike,
        last_x: ArrayLike,
        bricks_each: ArrayLike,
        stage: str = "",
    ) -> None:
        """Run `paint(canvas, items)` on each slab, for the items whose span along x touches it.

        This is how the toolkit's kernels draw. `bricks_each` is a guess at the new bricks that an item needs.
        """
        first, last = (
            np.floor_divide(x, SLAB).astype(np.int16)
            for x in (np.clip(first_x, -1, _MAX_SIDE), np.clip(last_x, -1, _MAX_SIDE))
        )
        guesses = np.broadcast_to(bricks_each, first.shape)
        check_budget(self.brick_count() + float(guesses.sum()))

        def draw_slab(number: int) -> None:
            items = np.flatnonzero((first <= number) & (last >= number))
            if len(items):
                self._slabs[number].draw(lambda canvas: paint(canvas, items), int(1.5 * guesses[items].sum()) + 64)

        parallel_map(draw_slab, range(len(self._slabs)), stage=stage)
        check_budget(self.brick_count())

    def brick_count(self) -> int:
        """Count the bricks so far."""
        return sum(len(coords) for slab in self._slabs for coords, _ in slab.parts)

    def finish(self) -> SparseModel:
        """Hand the bricks over as a model. The writer is left empty."""
        counts = [sum(len(coords) for coords, _ in slab.parts) for slab in self._slabs]
        coords, cells = np.empty((sum(counts), 3), np.int32), np.empty((sum(counts), BRICK**3), np.uint8)

        def hand_over(number: int) -> None:
            slab, span = self._slabs[number], slice(sum(counts[:number]), sum(counts[: number + 1]))
            np.concatenate([places for places, _ in slab.parts], out=coords[span])
            np.concatenate([bricks for _, bricks in slab.parts], out=cells[span])
            slab.parts = []

        parallel_map(hand_over, np.flatnonzero(counts).tolist())
        return SparseModel(
            self.size, coords, cells.reshape(-1, BRICK, BRICK, BRICK), self.roles, self.anchor, self.voxels_per_metre
        )


def _keys(coords: Coords) -> Indices:
    wide = coords.astype(np.int64)
    return wide[:, 0] << 32 | wide[:, 1] << 16 | wide[:, 2]


@kernel
def put_listed(canvas: Canvas, cells: Coords, roles: NDArray[np.uint8], overwrite: bool) -> None:
    """Write `roles[i]`, unless it is 0, at `cells[:3, i]`, unless that is in another slab."""
    for i in range(len(roles)):
        if roles[i] and holds(canvas, cells[0, i], cells[1, i], cells[2, i]):
            put(canvas, cells[0, i], cells[1, i], cells[2, i], roles[i], overwrite)
