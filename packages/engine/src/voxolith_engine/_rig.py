"""Rigs: bones, and the bone that each voxel of a dense model moves with."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Bone:
    """A bone in the model's own voxel coordinates. It turns about its head."""

    id: str
    parent: int | None
    """The index of an earlier bone, or `None` for a root."""
    head: Vec3
    tail: Vec3


@dataclass(frozen=True, eq=False)
class Rig:
    """From 1 to 255 bones, parents first, and their hold on the voxels."""

    bones: tuple[Bone, ...]
    binding: NDArray[np.uint8]
    """Shaped like the model: value `b` binds a voxel to `bones[b - 1]`, and empty cells hold 0."""
