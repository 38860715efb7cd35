"""Limbs: what an entity keeps of its skeleton, for colliders and wind."""

from typing import NamedTuple

from ._rig import Vec3


class Limb(NamedTuple):
    """A straight, tapering piece of a trunk or a branch, in metres from the model's anchor, with Y up."""

    start: Vec3
    end: Vec3
    start_radius: float
    end_radius: float
    level: int
    """0 for a trunk or a bush's stem, 1 for a limb that grows from one, and so on. A root has -1."""
