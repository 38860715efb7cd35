"""Fields: numbers sampled on a grid, such as the distance to a surface, and read back between the samples."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Vec3, VoxolithError
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import MAX_FLOAT_CELLS, check_cell_count, check_number, check_vector, shape_of
from .._grids._volume import whole_cell
from .._maths._vectors import Floats, Points, float_axes

_MOST_SAMPLES = 1 << 26  # a function makes several arrays of this size on its way
_SHARPENING = 0.17
_TRUE_DISTANCE = 3.0  # samples: farther from the surface, distances may be rough, and must not count


@dataclass(frozen=True, eq=False)
class Field:
    """Samples at the centres of cells `spacing` wide, the first of which has its low corner at `corner`.

    As a shape, a field holds about the distance to its surface in native voxels, negative inside.
    """

    values: Floats
    corner: Vec3
    spacing: float = 1.0

    def __post_init__(self) -> None:
        shape = shape_of("values", self.values)
        if len(shape) != 3 or 0 in shape or np.asarray(self.values).dtype.kind not in "biuf":
            raise VoxolithError("A field needs an array of numbers with three axes and at least one value.")
        check_cell_count(shape, MAX_FLOAT_CELLS)
        object.__setattr__(self, "values", np.require(self.values, np.float32, ("C", "A", "W", "E")))
        object.__setattr__(self, "corner", check_vector("corner", self.corner))
        object.__setattr__(self, "spacing", check_number("spacing", self.spacing, 0.05, 1000))

    @classmethod
    def of(
        cls, function: Callable[[Points], ArrayLike], low: ArrayLike, high: ArrayLike, spacing: float = 1.0
    ) -> "Field":
        """Make a field by sampling a function on a grid.

        Args:
            function: Takes `Points`, whose x, y and z are arrays that broadcast to the grid, and gives a number each.
            low: The low corner of the box to sample.
            high: Its high corner.
            spacing: The distance between samples.
        """
        corner, spacing = np.floor(check_vector("low", low)), check_number("spacing", spacing, 0.05, 1000)
        size = whole_cell(np.maximum(np.ceil((check_vector("high", high) - corner) / spacing), 1).tolist())
        check_cell_count(size, _MOST_SAMPLES)
        axes = [
            (start + (np.arange(side) + 0.5) * spacing).astype(np.float32)
            for start, side in zip(corner, size, strict=True)
        ]
        sampled, values = function(Points(*np.meshgrid(*axes, indexing="ij", sparse=True))), np.empty(size, np.float32)
        try:
            values[...] = sampled
        except (TypeError, ValueError):
            raise VoxolithError(f"The function must give numbers that fit the grid's shape, {size}.") from None
        return cls(values, check_vector("low", corner), spacing)

    def at(self, points: Points) -> Floats:
        """Blend the eight samples around each point. Past the edges the field stays level."""
        if len(points) != 3:
            raise VoxolithError("A field takes three arrays, (x, y, z). Pass an [n, 3] array as array.T.")
        x, y, z = float_axes(points)
        blended = np.empty(x.shape, np.float32)
        _blend(self.values, self.corner, 1 / self.spacing, x.ravel(), y.ravel(), z.ravel(), blended.ravel())
        return blended

    def sharpened(self) -> "Field":
        """Push a shape's edges out by about as much as `refine` will round them in. Flat faces stay where they are."""
        near = _TRUE_DISTANCE * self.spacing
        return Field(blur(np.clip(self.values, -near, near), -_SHARPENING), self.corner, self.spacing)


def blur(values: Floats, share: float) -> Floats:
    """Let each cell take `share` of each of its two neighbours, along each axis in turn."""
    for axis in range(3):
        lines = np.moveaxis(values, axis, 0)
        rise = (lines[1:] - lines[:-1]) * np.float32(share)
        values = values.copy()
        blurred = np.moveaxis(values, axis, 0)
        blurred[:-1] += rise
        blurred[1:] -= rise
    return values


@inline_kernel
def _bracket(position: float, side: int) -> tuple[np.uint64, np.uint64, float]:
    held = min(position, side - 1.0) if position > 0 else 0.0  # NaN too goes to 0
    below = int(held)
    return np.uint64(below), np.uint64(min(below + 1, side - 1)), held - below


@kernel
def _blend(values: Floats, corner: Vec3, scale: float, xs: Floats, ys: Floats, zs: Floats, blended: Floats) -> None:
    for i in range(len(blended)):
        x0, x1, tx = _bracket((xs[i] - corner[0]) * scale - 0.5, values.shape[0])
        y0, y1, ty = _bracket((ys[i] - corner[1]) * scale - 0.5, values.shape[1])
        z0, z1, tz = _bracket((zs[i] - corner[2]) * scale - 0.5, values.shape[2])
        total = 0.0
        for x, weight in ((x0, 1 - tx), (x1, tx)):
            low = values[x, y0, z0] + (values[x, y0, z1] - values[x, y0, z0]) * tz
            high = values[x, y1, z0] + (values[x, y1, z1] - values[x, y1, z0]) * tz
            total += (low + (high - low) * ty) * weight
        blended[i] = total
