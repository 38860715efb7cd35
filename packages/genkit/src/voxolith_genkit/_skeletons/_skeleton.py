"""Skeletons: a plant's stems as arrays of tapering segments, before any voxel exists."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError

from .._checks import (
    check_array,
    check_count,
    check_number,
    check_vector,
    check_vectors,
    check_whole,
    check_wholes,
    shape_of,
)
from .._grids._primitives import capsule
from .._grids._scan import Indices, Mask
from .._grids._volume import Owners, Volume
from .._maths._vectors import Floats, Vectors, cross, length, normalize, perpendicular, rotate_around

_DEEPEST_LEVEL = 255
_MOST_STEMS = 50_000_000
_UNKNOWN: Indices = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Segments, one to a row of each array. Those of a stem are consecutive, from its base to its tip."""

    start: Vectors
    end: Vectors
    start_radius: Floats
    end_radius: Floats
    level: Indices
    """0 for a trunk, 1 for the stems that grow from it, and so on."""
    stem: Indices
    """Which stem each belongs to, counted from 0."""
    parent: Indices = field(default_factory=lambda: _UNKNOWN)
    """The earlier segment that each grows from, or -1. If this is left out, no stem grows from another."""

    def __post_init__(self) -> None:
        start = check_vectors("start", self.start)
        end, rows = check_array("end", self.end, start.shape), (len(start),)
        radii = (check_array(name, getattr(self, name), rows, 0) for name in ("start_radius", "end_radius"))
        level = check_wholes("level", self.level, rows, 0, _DEEPEST_LEVEL, np.int64)
        stem = check_wholes("stem", self.stem, rows, 0, _MOST_STEMS, np.int64)
        if np.any(np.diff(stem) < 0):
            raise VoxolithError("stem must never fall: a stem's segments are consecutive, and stems are in order.")
        given = _chained(stem) if self.parent is _UNKNOWN else self.parent
        parent = check_wholes("parent", given, rows, -1, len(stem), np.int64)
        if np.any(parent >= np.arange(len(parent))):
            raise VoxolithError("parent must be an earlier segment, or -1.")
        vars(self).update(zip(_PARTS, (start, end, *radii, level, stem, parent), strict=True))

    @classmethod
    def of_paths(cls, points: ArrayLike, radii: ArrayLike, level: int = 0) -> "Skeleton":
        """Make a skeleton with one stem for each path.

        Args:
            points: An array `[stems, nodes, 3]`, with each path from its base to its tip.
            radii: The radius at each node: one number, or an array that broadcasts to `[stems, nodes]`.
            level: The level of all these stems. 0 is a trunk.
        """
        shape = shape_of("points", points)
        if len(shape) != 3 or shape[1] < 2 or shape[2] != 3:
            raise VoxolithError(f"Paths must be an array [stems, nodes, 3] with two nodes or more, not {shape}.")
        points, radii = check_array("points", points, shape), check_array("radii", radii, shape[:2], 0)
        stem = np.arange(shape[0]).repeat(shape[1] - 1)
        ends = points[:, :-1].reshape(-1, 3), points[:, 1:].reshape(-1, 3)
        levels = np.full(len(stem), check_whole("level", level, 0, _DEEPEST_LEVEL))
        parent = np.arange(-1, len(stem) - 1)
        parent[:: shape[1] - 1] = -1
        return _of_checked(*ends, radii[:, :-1].reshape(-1), radii[:, 1:].reshape(-1), levels, stem, parent)

    @classmethod
    def join(cls, skeletons: Sequence["Skeleton"]) -> "Skeleton":
        """Put skeletons one after another, numbering their stems on."""
        if not skeletons:
            return cls.of_paths(np.empty((0, 2, 3)), 0)
        skeletons = [part for part in skeletons if len(part)] or skeletons[:1]
        firsts = list(accumulate((part.stem_count for part in skeletons), initial=0))
        check_count("stems", firsts[-1], _MOST_STEMS)
        parts = [
            part._with(stem=part.stem + first, parent=part.parent + before * (part.parent >= 0))
            for part, first, before in zip(skeletons, firsts, accumulate(map(len, skeletons), initial=0), strict=False)
        ]
        return _of_checked(*(np.concatenate([getattr(part, name) for part in parts]) for name in _PARTS))

    def __len__(self) -> int:
        return len(self.stem)

    @property
    def stem_count(self) -> int:
        """One more than the last stem's number."""
        return int(self.stem[-1]) + 1 if len(self) else 0

    @property
    def is_base(self) -> NDArray[np.bool_]:
        """Whether each segment is the first of its stem."""
        return self.stem != np.concatenate(([-1], self.stem[:-1]))[: len(self)]

    @property
    def is_tip(self) -> NDArray[np.bool_]:
        """Whether each segment is the last of its stem."""
        return self.stem != np.concatenate((self.stem[1:], [-1]))[: len(self)]

    @property
    def top(self) -> float:
        """The height of the highest point on any axis."""
        self._refuse_empty()
        return float(max(self.start[:, 1].max(), self.end[:, 1].max()))

    @property
    def spread(self) -> float:
        """How far apart the ends of its segments lie: along x or along z, whichever is more."""
        self._refuse_empty()
        return float(max(np.ptp(self.end[:, 0]), np.ptp(self.end[:, 2])))

    def lengths(self) -> Floats:
        """Give each segment's length."""
        return length(self.end - self.start)

    def arcs(self) -> tuple[Floats, Floats]:
        """Give how far along its stem each segment starts, and that stem's whole length."""
        lengths = self.lengths()
        totals = np.bincount(self.stem, lengths).astype(float)
        return np.cumsum(lengths) - lengths - (np.cumsum(totals) - totals)[self.stem], totals[self.stem]

    def frames(self) -> tuple[Vectors, Vectors, Vectors]:
        """Give each segment's direction and two unit vectors across it, which do not twist along a stem."""
        forward, ordinal = normalize(self.end - self.start), np.cumsum(self.is_base) - 1
        sideways = perpendicular(self.end[self.is_tip] - self.start[self.is_base])[ordinal]
        up = normalize(cross(forward, sideways))
        return forward, cross(up, forward), up

    def take(self, which: NDArray[Any]) -> "Skeleton":
        """Pick some segments, by mask or rising indices. Stems keep their numbers, and lose a parent that is left."""
        which = np.asarray(which)
        if which.dtype != bool:
            which = check_wholes("which", which, (which.size,), 0, len(self) - 1, np.int64)
            return Skeleton(*self._picked(which))
        return _of_checked(*self._picked(np.flatnonzero(self._check_mask(which))))

    def cut(self, where: Mask) -> "Skeleton":
        """Cut off the segments that a mask marks, with all that grows from them."""
        return self.take(~self.borne_by(where))

    def borne_by(self, where: Mask) -> Mask:
        """Mark the segments that a mask marks, and all that grow from them."""
        is_borne, above = np.append(self._check_mask(where), False), np.append(self.parent, -1)
        while (above >= 0).any():  # each round looks twice as far toward the ground
            is_borne, above = is_borne | is_borne[above], above[above]
        return is_borne[:-1]

    def bearing(self, where: Mask) -> Mask:
        """Mark the segments that a mask marks, and all that lie between them and the ground."""
        bears, above = np.append(self._check_mask(where), False), np.append(self.parent, -1)
        while (above >= 0).any():
            bears[above[bears]], above = True, above[above]
        return bears[:-1]

    def turned(self, axis: ArrayLike, angle: float) -> "Skeleton":
        """Turn it about an axis through the origin, by an angle in radians."""
        axis, angle = check_vector("axis", axis), check_number("angle", angle)
        return self._with(start=rotate_around(self.start, axis, angle), end=rotate_around(self.end, axis, angle))

    def scaled(self, factors: ArrayLike, offset: ArrayLike = 0) -> "Skeleton":
        """Stretch it about the origin by `factors` (one, or one for each axis), then add `offset`. Radii stay."""
        factors, offset = check_vector("factors", factors), check_vector("offset", offset)
        return self._with(start=self.start * factors + offset, end=self.end * factors + offset)

    def thickened(self, factor: float) -> "Skeleton":
        """Scale the radii. Positions stay as they are."""
        factor = check_number("factor", factor, 0)
        return self._with(start_radius=self.start_radius * factor, end_radius=self.end_radius * factor)

    def fit_height(self, top: float) -> "Skeleton":
        """Scale positions, not radii, so that the highest point is at `top`."""
        return self.scaled(check_number("top", top, 0) / max(self.top, 1e-9))

    def flared(self, gain: float, height: float) -> "Skeleton":
        """Widen the level-0 stems toward the ground: by `gain` of their radius there, and by nothing at `height`."""
        gain, height = check_number("gain", gain, 0), check_number("height", height, 1e-6)

        def widened(radius: Floats, points: Vectors) -> Floats:
            nearness = np.clip(1 - points[:, 1] / height, 0, 1) * (self.level == 0)
            return radius * (1 + gain * nearness * nearness * nearness)

        start_radius, end_radius = widened(self.start_radius, self.start), widened(self.end_radius, self.end)
        return self._with(start_radius=start_radius, end_radius=end_radius)

    def corners(self) -> Vectors:
        """Give the low and the high corner of a box that holds every segment with its radius."""
        self._refuse_empty()
        reach, ends = np.maximum(self.start_radius, self.end_radius), np.array((self.start.T, self.end.T), order="C")
        return np.array([(ends - reach).min(axis=(0, 2)), (ends + reach).max(axis=(0, 2))])

    def draw(self, volume: Volume, role: ArrayLike, *, overwrite: bool = True, owner: Owners | None = None) -> int:
        """Draw every segment in `volume` as a capsule. However thin, a stem stays 6-connected.

        `role` is one role number, or one for each segment. `overwrite` and `owner` are those of `capsule`.
        """
        if not len(self):
            return 0
        return capsule(
            volume, self.start, self.end, self.start_radius, self.end_radius, role, overwrite=overwrite, owner=owner
        )

    def report(self) -> list[dict[str, float]]:
        """Sum up each level: its stems and segments, their lengths, and their radii at the base."""
        is_base = self.is_base
        lengths = np.bincount(self.stem, self.lengths())[self.stem[is_base]]
        radii, levels, rows = self.start_radius[is_base], self.level[is_base], []
        for level, segments in enumerate(np.bincount(self.level).tolist()):
            mine = levels == level
            if mine.any():
                counts = {"level": level, "stems": int(np.count_nonzero(mine)), "segments": segments}
                rows.append(counts | _summary("length", lengths[mine]) | _summary("radius", radii[mine]))
        return rows

    def _check_mask(self, mask: Mask) -> Mask:
        if shape_of("A mask", mask) != (len(self),):
            raise VoxolithError(f"A mask must have the shape {(len(self),)}, not {np.shape(mask)}.")
        return np.asarray(mask, bool)

    def _picked(self, which: Indices) -> list[NDArray[Any]]:
        *arrays, parent = (getattr(self, name)[which] for name in _PARTS)
        renumbered = np.full(len(self) + 1, -1)
        renumbered[which] = np.arange(len(which))
        parent = renumbered[parent]
        return [*arrays, np.where(parent < np.arange(len(which)), parent, -1)]

    def _with(self, **parts: NDArray[Any]) -> "Skeleton":
        return _of_checked(*(parts.get(name, getattr(self, name)) for name in _PARTS))

    def _refuse_empty(self) -> None:
        if not len(self):
            raise VoxolithError("The skeleton is empty, so it has no extent.")


_PARTS = tuple(part.name for part in fields(Skeleton))


def _of_checked(*arrays: NDArray[Any]) -> Skeleton:
    """Make a skeleton from arrays that are known to be sound. Checking copies them, and a plant makes dozens."""
    skeleton = object.__new__(Skeleton)
    vars(skeleton).update(zip(_PARTS, arrays, strict=True))
    return skeleton


def _chained(stem: Indices) -> Indices:
    """Make each segment the parent of the next one in its stem."""
    parent = np.arange(-1, len(stem) - 1)
    parent[1:][stem[1:] != stem[:-1]] = -1
    return parent


def _summary(name: str, array: Floats) -> dict[str, float]:
    values = array.tolist()
    figures = {"min": min(values), "mean": sum(values) / len(values), "max": max(values)}
    return {f"{figure}_{name}": round(value, 2) for figure, value in figures.items()}
