"""Solid masses, held as distance fields so that they can be cut, joined and later refined without steps."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import Rng, VoxolithError
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import (
    MAX_FLOAT_CELLS,
    check_array,
    check_cell_count,
    check_number,
    check_vector,
    check_vectors,
    check_whole,
)
from .._grids._primitives import cell_range
from .._grids._scan import Indices
from .._grids._volume import Volume, Voxels, check_listed, filled_span, whole_cell
from .._maths._resample import Cell, add_resampled, bump_lattice, bump_taps
from .._maths._vectors import Floats, Points, Vectors, length, normalize
from .._vec3 import dot, minus, row
from ._field import Field

_FAR = 6.0  # the distance that a mass holds where no surface is near
_DEEP = 1e3
MARGIN = 2
"""The cells around its surface in which a mass keeps true distances, as refinement needs."""

Labels = NDArray[np.uint8]


class Planes(NamedTuple):
    """Half-spaces: plane `i` keeps the points with `dot(point, normals[i]) <= offsets[i]`."""

    normals: Vectors
    offsets: Vectors


class Mass:
    """A solid, as about the distance from each voxel's centre to its surface: negative inside.

    `labels` tells which stone or which fracture made the surface nearest to each voxel.

    Args:
        distance: An array `[x, y, z]` of those distances, in voxels.
        corner: Where the array's low corner lies, in whole voxels.
        label: What all of `labels` holds at first, from 0 to 255.
    """

    def __init__(self, distance: ArrayLike, corner: ArrayLike, label: int = 0) -> None:
        self.corner = whole_cell(check_vector("corner", corner))
        self._distance = Field(cast(Floats, distance), self.corner).values
        self._labels = np.full(self._distance.shape, check_whole("label", label, 0, 255), np.uint8)

    @classmethod
    def block(cls, low: ArrayLike, high: ArrayLike, label: int = 0) -> "Mass":
        """Make a mass that fills the box from `low` to `high` and has one `label`, to cut a shape from."""
        corner = np.floor(check_vector("low", low))
        size = whole_cell(np.maximum(np.ceil(check_vector("high", high)) - corner, 1).tolist())
        check_cell_count(size, MAX_FLOAT_CELLS)
        return cls(np.full(size, -_DEEP, np.float32), corner, label)

    @classmethod
    def of(cls, function: Callable[[Points], ArrayLike], low: ArrayLike, high: ArrayLike) -> "Mass":
        """Make a mass from a signed distance function.

        Args:
            function: Takes `Points`, and gives the distance from each to the surface, negative inside.
            low: The low corner of a box that holds the shape.
            high: Its high corner.
        """
        field = Field.of(function, low, high)
        return cls(field.values, field.corner)

    @classmethod
    def union(cls, masses: Sequence["Mass"]) -> "Mass":
        """Join masses into a new one."""
        if not masses:
            raise VoxolithError("A union needs at least one mass.")
        low = np.min([mass.corner for mass in masses], axis=0)
        joined = cls.block(low, np.max([np.add(mass.corner, mass.size) for mass in masses], axis=0))
        joined.distance.fill(_FAR)
        for mass in masses:
            _join(joined.distance, joined.labels, mass.distance, mass.labels, whole_cell((mass.corner - low).tolist()))
        return joined

    @property
    def distance(self) -> Floats:
        """The distances, indexed `[x, y, z]` from `corner`."""
        return self._distance

    @property
    def labels(self) -> Labels:
        """The labels, shaped like `distance`."""
        return self._labels

    @property
    def size(self) -> Cell:
        """The shape of `distance`."""
        return whole_cell(self.distance.shape)

    def field(self) -> Field:
        """Give the distances as a field, for `refine` or to read between voxels."""
        return Field(self.distance, self.corner)

    def to_volume(self, role: int) -> Volume:
        """Make a volume of the same box, with `role` wherever the mass is."""
        volume = Volume(self.size, self.corner)
        np.multiply(self.distance < 0, np.uint8(check_whole("role", role, 1, 255)), out=volume.data)
        return volume

    def normals(self, voxels: Voxels) -> Points:
        """Give the outward direction of the true surface at voxels that were listed from `to_volume`."""
        check_listed(voxels, self.distance)
        flat, strides = self.distance.reshape(-1), (self.size[1] * self.size[2], self.size[2], 1)
        x, y, z = (
            flat.take(voxels.index + step, mode="clip") - flat.take(voxels.index - step, mode="clip")
            for step in strides
        )
        size = np.sqrt(x * x + y * y + z * z) + np.float32(1e-9)
        return Points(x / size, y / size, z / size)

    def move(self, offset: ArrayLike) -> None:
        """Shift the mass by whole voxels."""
        self.corner = whole_cell(self.corner + np.floor(np.add(check_vector("offset", offset), 0.5)))

    def trim(self, margin: int = MARGIN) -> None:
        """Fit the box to the solid and a margin. A solid that stands on the box's floor goes on doing so."""
        span, margin = filled_span(self.distance < 0), check_whole("margin", margin, 0, 1000)
        if span is None:
            return
        low, high = span[0] - margin * np.array([1, span[0][1] > 0, 1]), np.add(span[1], margin)
        check_cell_count((high - low).tolist(), MAX_FLOAT_CELLS)
        part = tuple(slice(max(start, 0), stop) for start, stop in zip(low, high, strict=True))
        added = np.column_stack((np.maximum(-low, 0), np.maximum(high - self.size, 0)))
        if added.any():
            self._distance = np.pad(self.distance[part], added, constant_values=margin)
            self._labels = np.pad(self.labels[part], added, mode="edge")
        else:
            self._distance, self._labels = self.distance[part].copy(), self.labels[part].copy()
        self.move(low)

    def reach(self, directions: ArrayLike) -> Vectors:
        """Give how far from the origin the solid extends along each direction."""
        normals = normalize(check_vectors("directions", directions))
        points = self._rim()
        if not len(points):
            raise VoxolithError("The mass is empty.")
        return np.array([_farthest(points, normal) + 0.25 for normal in normals])

    def cut(self, planes: Planes, labels: ArrayLike | None = None) -> None:
        """Remove what lies beyond some planes. With `labels`, each new face takes its plane's."""
        normals = check_vectors("normals", planes.normals)
        offsets = check_array("offsets", planes.offsets, (len(normals),))
        check_cell_count((len(normals), max(self.size[0], self.size[1] * self.size[2])), MAX_FLOAT_CELLS)
        marks = check_array("labels", -1 if labels is None else labels, (len(normals),), -1, 255).astype(np.int64)
        x, y, z = (np.arange(side) + (low + 0.5) for side, low in zip(self.size, self.corner, strict=True))
        distance, marked = self.distance.reshape(len(x), -1), self.labels.reshape(len(x), -1)
        along_x = (normals[:, :1] * x - offsets[:, None]).astype(np.float32)
        along_y, along_z = (normals[:, 1:2] * y).astype(np.float32), (normals[:, 2:] * z).astype(np.float32)
        across = (along_y[:, :, None] + along_z[:, None]).reshape(len(normals), distance.shape[1])
        _cut(distance, marked, along_x, across, marks)

    def hollow(self, centres: ArrayLike, radii: ArrayLike, label: int | None = None) -> None:
        """Scoop out spheres, with `centres` `[n, 3]` and `radii` in voxels. The new faces take `label`, if given."""
        centres = check_vectors("centres", centres) - self.corner
        mark = -1 if label is None else check_whole("label", label, 0, 255)
        _hollow(self.distance, self.labels, centres, check_array("radii", radii, (len(centres),), 0), mark)

    def roughen(self, amplitude: float, wavelength: float, rng: Rng) -> None:
        """Move the surface in and out by up to about `amplitude` voxels, in bumps `wavelength` apart."""
        if check_number("amplitude", amplitude, 0) > 0:
            step = 1 / check_number("wavelength", wavelength, 0.5)
            x, y, z = (bump_taps((np.arange(side) + 0.5) * step) for side in self.size)
            add_resampled(self.distance, bump_lattice(rng, amplitude), (x, y, z))

    def slide_against(self, others: Sequence["Mass"], heading: ArrayLike, overlap: float = 1.0) -> None:
        """Bring the mass in from far away until it touches another, as when stones are piled up.

        With nothing in its way, the mass stays where it is.

        Args:
            others: The masses that can stop it.
            heading: The direction that it moves in.
            overlap: How many voxels it sinks into the surface that stops it.
        """
        toward, overlap = normalize(check_vector("heading", heading)), check_number("overlap", overlap, 0)
        if length(toward) < 0.5:
            raise VoxolithError("heading must point somewhere: it cannot be (0, 0, 0).")
        rim = self._rim()
        travel = np.array([_first_contact(other.distance, rim - other.corner, toward, overlap) for other in others])
        if np.isfinite(travel).any():
            self.move(toward * travel.min())

    def _rim(self) -> Vectors:
        ends = np.empty((self.size[0] * self.size[1] * 2, 3))
        return ends[: _row_ends(self.distance, self.corner, ends)]


@inline_kernel
def _replace_where(is_new: bool, distance: Floats, labels: Labels, i: int, new: float, label: np.uint8) -> None:
    # Written as sums, these become plain vector stores. A choice would become a masked store, several times as slow.
    labels[i] += (label - labels[i]) * is_new
    distance[i] = (new if is_new else distance[i]) + np.float32(0)


@kernel
def _join(distance: Floats, labels: Labels, other: Floats, other_labels: Labels, at: Cell) -> None:
    for x in range(other.shape[0]):
        for y in range(other.shape[1]):
            line, marks = distance[at[0] + x, at[1] + y, at[2] :], labels[at[0] + x, at[1] + y, at[2] :]
            for z in range(other.shape[2]):
                _replace_where(other[x, y, z] < line[z], line, marks, z, other[x, y, z], other_labels[x, y, z])


@kernel
def _row_ends(distance: Floats, corner: Cell, ends: Vectors) -> int:
    """List the centres of the first and last solid voxel in each row along z, and give how many."""
    count = 0
    for x in range(distance.shape[0]):
        for y in range(distance.shape[1]):
            first, last = 0, distance.shape[2] - 1
            while first <= last and not distance[x, y, first] < 0:
                first += 1
            while first < last and not distance[x, y, last] < 0:
                last -= 1
            if first <= last:
                for z in (first, last):
                    ends[count, 0], ends[count, 1] = corner[0] + x + 0.5, corner[1] + y + 0.5
                    ends[count, 2] = corner[2] + z + 0.5
                    count += 1
    return count


@kernel
def _farthest(points: Vectors, direction: Vectors) -> float:
    farthest = -math.inf
    for i in range(len(points)):
        farthest = max(farthest, dot(row(points, i), (direction[0], direction[1], direction[2])))
    return farthest


@inline_kernel
def _cut_layer(distance: Floats, labels: Labels, start: float, across: Floats, mark: int) -> None:
    for i in range(len(distance)):
        beyond, label = start + across[i], np.uint8(mark) if mark >= 0 else labels[i]
        _replace_where(beyond > distance[i], distance, labels, i, beyond, label)


@kernel
def _cut(distance: Floats, labels: Labels, along_x: Floats, across: Floats, marks: Indices) -> None:
    for x in range(len(distance)):
        for plane in range(len(marks)):
            _cut_layer(distance[x], labels[x], along_x[plane, x], across[plane], marks[plane])


@kernel
def _hollow(distance: Floats, labels: Labels, centres: Vectors, radii: Vectors, mark: int) -> None:
    for i in range(len(centres)):
        centre, reach = row(centres, i), radii[i] + MARGIN
        for x in cell_range(centre[0] - reach, centre[0] + reach, distance.shape[0]):
            for y in cell_range(centre[1] - reach, centre[1] + reach, distance.shape[1]):
                for z in cell_range(centre[2] - reach, centre[2] + reach, distance.shape[2]):
                    offset = minus((x + 0.5, y + 0.5, z + 0.5), centre)
                    within = radii[i] - math.sqrt(dot(offset, offset))
                    if within > max(distance[x, y, z], -MARGIN):
                        distance[x, y, z] = within
                        labels[x, y, z] = mark if mark >= 0 else labels[x, y, z]


@inline_kernel
def _enter(position: float, heading: float, side: int) -> tuple[float, float]:
    near, far = -position / (heading + 1e-12), (side - position) / (heading + 1e-12)
    return min(near, far), max(near, far)


@kernel
def _first_contact(distance: Floats, points: Vectors, heading: Vectors, overlap: float) -> float:
    """Give the least travel along `heading`, from far behind, that takes any point `overlap` deep."""
    least = math.inf
    for i in range(len(points)):
        travel, limit = -math.inf, least
        for axis in range(3):
            near, far = _enter(points[i, axis], heading[axis], distance.shape[axis])
            travel, limit = max(travel, near), min(limit, far)
        while travel < limit:
            x = min(max(int(points[i, 0] + heading[0] * travel), 0), distance.shape[0] - 1)
            y = min(max(int(points[i, 1] + heading[1] * travel), 0), distance.shape[1] - 1)
            z = min(max(int(points[i, 2] + heading[2] * travel), 0), distance.shape[2] - 1)
            if distance[x, y, z] < -overlap:
                least = limit = travel
            travel += 0.5 + 0.5 * min(distance[x, y, z], 8.0) if distance[x, y, z] > 0 else 0.5
    return least
