"""Meshes as writers take them: quads in surfaces, whose vertices are worked out a part at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import voxolith_engine as vx

from .._colors import to_linear
from ._atlas import Page
from ._quads import Quads
from ._wind import Wind

Attribute = Literal["position", "normal", "color", "uv", "wind"]
"""Metres from the anchor; a unit vector; linear light; a place on the page, from its top left; weight and phase."""

QUADS_PER_PASS = 1 << 15
TRIANGLES_OF_QUAD = np.array([0, 1, 2, 0, 2, 3])
"""Counter-clockwise from outside. Quads share no vertices."""
WHITE: vx.Color = (1, 1, 1)


class Paint(NamedTuple):
    """How a surface looks. Its colour multiplies that of its page, or of its vertices."""

    name: str
    color: vx.Color = WHITE
    material: vx.Material | None = None
    page: Page | None = None
    """A surface with a page is double-sided."""
    has_vertex_colors: bool = False


class Run(NamedTuple):
    """Quads that face one way, and are of one role or else have a box on a page each."""

    quads: Quads
    value: int = 0
    boxes: NDArray[Any] | None = None


class Surface(NamedTuple):
    """What an engine draws with one call."""

    paint: Paint
    runs: Sequence[Run]

    def count_quads(self) -> int:
        """Count its quads."""
        return sum(len(run.quads.voxels) for run in self.runs)


@dataclass(frozen=True, eq=False)
class Mesh:
    """The visible surfaces of one model."""

    model: vx.Model
    surfaces: Sequence[Surface]
    wind: Wind | None = None
    placement: NDArray[np.float64] | None = None
    """For a part: the 4x4 matrix that takes it to its place in the whole, which is where the wind is measured."""

    def attributes_of(self, surface: Surface) -> list[Attribute]:
        """Name what each vertex of a surface has."""
        paint = surface.paint
        optional: dict[Attribute, object] = {"color": paint.has_vertex_colors, "uv": paint.page, "wind": self.wind}
        return ["position", "normal", *(name for name, source in optional.items() if source)]

    def values_of(self, surface: Surface, attribute: Attribute) -> Iterator[NDArray[np.floating[Any]]]:
        """Give one attribute of all a surface's vertices, in order, a limited number at a time."""
        for run in surface.runs:
            for start in range(0, len(run.quads.voxels), QUADS_PER_PASS):
                yield self._values(surface, run, slice(start, start + QUADS_PER_PASS), attribute)

    def bounds_of(self, surface: Surface) -> NDArray[np.float32]:
        """Give the lowest and the highest corner of the box around a surface."""
        corners = self._to_metres([run.quads.bounds() for run in surface.runs])
        return np.stack([corners.min(axis=0), corners.max(axis=0)])

    def _values(self, surface: Surface, run: Run, part: slice, attribute: Attribute) -> NDArray[np.floating[Any]]:
        if attribute == "position":
            return self._to_metres(run.quads.corners(part))
        if attribute == "wind" and self.wind:
            points = (run.quads.corners(part).reshape(-1, 3) - self.model.anchor) / self.model.voxels_per_metre
            if self.placement is not None:
                points = points @ self.placement[:3, :3].T + self.placement[:3, 3]
            return self.wind.at(points)
        if attribute == "uv" and surface.paint.page and run.boxes is not None:
            return _places_on_page(run.quads, run.boxes[part], surface.paint.page)
        vector = run.quads.normal() if attribute == "normal" else to_linear(self.model.roles[run.value - 1].color)
        return np.tile(np.array(vector, "<f4"), (4 * len(run.quads.voxels[part]), 1))

    def _to_metres(self, points: ArrayLike) -> NDArray[np.float32]:
        metres = np.array(points, "<f4").reshape(-1, 3)
        for axis, anchor in enumerate(self.model.anchor):  # broadcasting over rows of three is several times slower
            metres[:, axis] -= np.float32(anchor)
        metres /= np.float32(self.model.voxels_per_metre)
        return metres


def _places_on_page(quads: Quads, boxes: NDArray[Any], page: Page) -> NDArray[np.float32]:
    places = np.repeat(boxes[:, :1], 4, axis=1).astype("<f4")
    for span, corners in enumerate(quads.far_corners()):
        places[:, corners, 1 - span] = boxes[:, 1:, 1 - span]
    return (places / np.array(page.values.shape[::-1], "<f4")).reshape(-1, 2)
