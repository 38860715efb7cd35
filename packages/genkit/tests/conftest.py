"""Slow, obvious answers to test the toolkit against."""

from itertools import product

import numpy as np
import pytest

import voxolith_engine as vx

ROLES = tuple(vx.Role(f"role {value}", f"Role {value}", (value / 9, 0.5, 0.5)) for value in range(1, 10))


class Slow:
    """Grids as plain NumPy sees them. Outside a grid there is only air."""

    @staticmethod
    def grown(mask, *, corners=False):
        padded, (x, y, z) = np.pad(mask, 1), mask.shape
        steps = [step for step in product(range(3), repeat=3) if corners or step.count(1) >= 2]
        return np.any([padded[i : i + x, j : j + y, k : k + z] for i, j, k in steps], axis=0)

    def surface(self, solid):
        return solid & self.grown(~np.pad(solid, 1))[1:-1, 1:-1, 1:-1]

    def flood(self, mask, seeds, *, corners=False):
        reached = mask & seeds
        while ((wider := self.grown(reached, corners=corners) & mask) != reached).any():
            reached = wider
        return reached

    def is_one_piece(self, mask):
        first = np.zeros(mask.shape, bool)
        first.flat[np.flatnonzero(mask)[0]] = True
        return np.array_equal(self.flood(mask, first), mask)

    def filled(self, solid):
        """Add whatever light from outside cannot reach, even by slipping between corners."""
        air = ~np.pad(solid, 1)
        return ~self.flood(air, ~np.pad(np.ones(solid.shape, bool), 1), corners=True)[1:-1, 1:-1, 1:-1]

    @staticmethod
    def centres(size, corner=(0, 0, 0)):
        return np.moveaxis(np.indices(size), 0, -1) + 0.5 + corner

    @staticmethod
    def distance_to_segment(points, start, end):
        axis = np.subtract(end, start)
        t = np.clip((points - start) @ axis / (axis @ axis), 0, 1)
        return np.linalg.norm(points - start - t[..., None] * axis, axis=-1), t


@pytest.fixture
def slow():
    return Slow()


@pytest.fixture
def roles():
    return ROLES


@pytest.fixture
def rng():
    return vx.Rng(7)
