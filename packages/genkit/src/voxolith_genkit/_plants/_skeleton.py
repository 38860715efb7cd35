"""Skeletons: a plant's stems as arrays of tapering segments, before any voxel exists."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError

from .._checks import check_array, check_number, check_vector
from .._primitives import capsule
from .._scan import Indices
from .._vectors import Floats, Vectors, cross, length, normalize, perpendicular
from .._volume import Owners, Volume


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

    @classmethod
    def of_paths(cls, points: ArrayLike, radii: ArrayLike, level: int = 0) -> "Skeleton":
        """Make one stem from each path: `points` is `[stems, nodes, 3]`, and `radii` fits `[stems, nodes]`."""
        shape = np.shape(points)
        if len(shape) != 3 or shape[1] < 2 or shape[2] != 3:
            raise VoxolithError(f"Paths must be an array [stems, nodes, 3] with two nodes or more, not {shape}.")
        points, radii = check_array("points", points, shape), check_array("radii", radii, shape[:2], 0)
        stem = np.repeat(np.arange(shape[0]), shape[1] - 1)
        ends = points[:, :-1].reshape(-1, 3), points[:, 1:].reshape(-1, 3)
        return cls(*ends, radii[:, :-1].reshape(-1), radii[:, 1:].reshape(-1), np.full(len(stem), level), stem)

    @classmethod
    def join(cls, skeletons: Sequence["Skeleton"]) -> "Skeleton":
        """Put skeletons one after another, numbering their stems on."""
        firsts = np.cumsum([0] + [part.stem_count for part in skeletons])
        parts = [replace(part, stem=part.stem + first) for part, first in zip(skeletons, firsts, strict=False)]
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.stem)

    @property
    def stem_count(self) -> int:
        """One more than the last stem's number."""
        return int(self.stem[-1]) + 1 if len(self) else 0

    @property
    def is_base(self) -> NDArray[np.bool_]:
        """Whether each segment is the first of its stem."""
        return np.diff(self.stem, prepend=-1) != 0

    @property
    def is_tip(self) -> NDArray[np.bool_]:
        """Whether each segment is the last of its stem."""
        return np.diff(self.stem, append=-1) != 0

    @property
    def top(self) -> float:
        """The height of the highest point on any axis."""
        return float(max(self.start[:, 1].max(), self.end[:, 1].max()))

    @property
    def spread(self) -> float:
        """The larger of its extents along x and z."""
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
        """Pick some segments, by mask or rising indices. Stems keep their numbers."""
        return Skeleton(*(getattr(self, field.name)[which] for field in fields(self)))

    def scaled(self, factors: ArrayLike, offset: ArrayLike = 0) -> "Skeleton":
        """Stretch it about the origin, then shift it. Radii stay as they are."""
        factors, offset = check_vector("factors", factors), check_vector("offset", offset)
        return replace(self, start=self.start * factors + offset, end=self.end * factors + offset)

    def thickened(self, factor: float) -> "Skeleton":
        """Scale the radii. Positions stay as they are."""
        factor = check_number("factor", factor, 0)
        return replace(self, start_radius=self.start_radius * factor, end_radius=self.end_radius * factor)

    def fit_height(self, top: float) -> "Skeleton":
        """Scale positions, not radii, so that the highest point is at `top`."""
        return self.scaled(check_number("top", top, 0) / max(self.top, 1e-9))

    def flared(self, gain: float, height: float) -> "Skeleton":
        """Widen the level-0 stems toward the ground: by `gain` of their radius there, and by nothing at `height`."""
        gain, height = check_number("gain", gain, 0), check_number("height", height, 1e-6)

        def widened(radius: Floats, points: Vectors) -> Floats:
            nearness = np.clip(1 - points[:, 1] / height, 0, 1) * (self.level == 0)
            return radius * (1 + gain * nearness * nearness * nearness)

        return replace(
            self, start_radius=widened(self.start_radius, self.start), end_radius=widened(self.end_radius, self.end)
        )

    def corners(self) -> Vectors:
        """Give the low and the high corner of a box that holds every segment with its radius."""
        reach = np.maximum(self.start_radius, self.end_radius)
        low = [(np.minimum(self.start[:, axis], self.end[:, axis]) - reach).min() for axis in range(3)]
        return np.array(
            [low, [(np.maximum(self.start[:, axis], self.end[:, axis]) + reach).max() for axis in range(3)]]
        )

    def draw(self, volume: Volume, role: ArrayLike, *, overwrite: bool = True, owner: Owners | None = None) -> int:
        """Draw every segment as a capsule, in one role or one each. However thin, a stem stays 6-connected."""
        return capsule(
            volume, self.start, self.end, self.start_radius, self.end_radius, role, overwrite=overwrite, owner=owner
        )

    def report(self) -> list[dict[str, float]]:
        """Sum up each level: its stems and segments, their lengths, and their radii at the base."""
        is_base = self.is_base
        lengths, radii, levels = (
            np.bincount(self.stem, self.lengths())[self.stem[is_base]],
            self.start_radius[is_base],
            self.level[is_base],
        )
        rows = []
        for level, segments in enumerate(np.bincount(self.level).tolist()):
            if segments:
                mine = levels == level
                row: dict[str, float] = {"level": level, "stems": int(np.count_nonzero(mine)), "segments": segments}
                for name, values in (("length", lengths[mine].tolist()), ("radius", radii[mine].tolist())):
                    row |= {
                        f"min_{name}": min(values),
                        f"mean_{name}": sum(values) / len(values),
                        f"max_{name}": max(values),
                    }
                rows.append({name: round(value, 2) for name, value in row.items()})
        return rows
