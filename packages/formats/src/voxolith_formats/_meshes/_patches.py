"""Patches: rectangles of sheets, each with the texels that it shows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel, parallel_map

from .._voxels._outside import Outside
from ._cutout import cut_out
from ._opaque import cover
from ._sheets import (
    BURIED,
    FACES_BACK,
    FACES_FORTH,
    Canvas,
    Cells,
    Rectangles,
    Slab,
    Stack,
    blank_canvas,
    paint,
    slabs_along,
    stack_of,
)

_MESHERS: dict[str, Callable[[Stack, int], Rectangles]] = {"cutout": cut_out, "opaque": cover}


class Patches(NamedTuple):
    """Textured rectangles. The first three fields are those of `Quads`."""

    sides: NDArray[np.uint8]
    """The way that most of each one's faces look."""
    voxels: NDArray[np.int32]
    spans: NDArray[np.uint16]
    plain: NDArray[np.uint8]
    """The value of one that shows a single role and so needs no texels, or else 0."""
    texels: NDArray[np.uint8]
    """The voxel values of all the others, row by row. 0 is clear."""


def find_patches(
    model: vx.SparseModel, outside: Outside, mesher: str, shown: NDArray[np.bool_], *, longest: int, cut_at: int
) -> Patches:
    """Mesh the open faces whose value is `shown`. No patch is longer than `longest`, or crosses the height `cut_at`."""

    def mesh_slab(slab: Slab) -> Patches:
        stack = stack_of(model, outside, slab, shown, buried=mesher == "opaque", cut_at=cut_at)
        return _patches_of(stack, _MESHERS[mesher](stack, longest))

    faces = parallel_map(outside.faces, range(6))
    slabs = [slab for axis in range(3) for slab in slabs_along(outside, axis, faces[2 * axis], faces[2 * axis + 1])]
    return Patches(*map(np.concatenate, zip(*parallel_map(mesh_slab, slabs, stage="meshing"), strict=True)))


def _patches_of(stack: Stack, rectangles: Rectangles) -> Patches:
    sheets, rows, columns = rectangles[:, :3].T
    spans = rectangles[:, 3:].astype(np.uint16)
    texels = np.empty(int(spans.prod(axis=1, dtype=np.int64).sum()), np.uint8)
    is_forth, plain = np.empty(len(spans), np.uint8), np.empty(len(spans), np.uint8)
    used = _copy_texels(stack.cells, stack.starts, rectangles, blank_canvas(), is_forth, plain, texels)
    voxels = np.stack([stack.planes[sheets] - is_forth, rows + stack.corner[0], columns + stack.corner[1]], axis=1)
    voxels = np.roll(voxels, stack.axis, axis=1).astype(np.int32)
    return Patches(is_forth + np.uint8(2 * stack.axis), voxels, spans, plain, texels[:used].copy())


@inline_kernel
def _copy_patch(
    canvas: Canvas, rectangles: Rectangles, patch: int, texels: NDArray[np.uint8], used: int
) -> tuple[bool, int]:
    """Copy a rectangle's texels. Tell whether most of its faces look forth, and its value if it shows only one."""
    lead, lowest, highest = 0, 255, 0
    for row in range(rectangles[patch, 1], rectangles[patch, 1] + rectangles[patch, 3]):
        for column in range(rectangles[patch, 2], rectangles[patch, 2] + rectangles[patch, 4]):
            kind, value = canvas[row, column] >> 8, canvas[row, column] & 255
            texels[used], used = value, used + 1
            lead += int(kind == FACES_FORTH) - int(kind == FACES_BACK)
            if kind != BURIED:
                lowest, highest = min(lowest, value), max(highest, value)
    return lead >= 0, lowest if lowest == highest else 0


@kernel
def _copy_texels(
    cells: Cells,
    starts: NDArray[np.int64],
    rectangles: Rectangles,
    canvas: Canvas,
    is_forth: NDArray[np.uint8],
    plain: NDArray[np.uint8],
    texels: NDArray[np.uint8],
) -> int:
    patch, used = 0, 0
    for sheet in range(len(starts) - 1):
        paint(canvas, cells, starts[sheet], starts[sheet + 1], True)
        while patch < len(rectangles) and rectangles[patch, 0] == sheet:
            is_forth[patch], plain[patch] = _copy_patch(canvas, rectangles, patch, texels, used)
            used += 0 if plain[patch] else rectangles[patch, 3] * rectangles[patch, 4]
            patch += 1
        paint(canvas, cells, starts[sheet], starts[sheet + 1], False)
    return used
