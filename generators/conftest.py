"""Measures that the generators' tests share. They use plain NumPy, never the toolkit that is under test."""

import numpy as np
import pytest

import voxolith_engine as vx

FACES = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


class Grid:
    """A generated native model, with the questions that tests ask of it."""

    def __init__(self, name, seed=1, values=None):
        self.entity = vx.generate(name, seed=seed, values=values)
        self.model, self.stats = self.entity.model, self.entity.stats
        self.data = self.model.to_dense()
        self.solid = self.data != 0
        self.width, self.height, self.depth = self.model.size

    def of(self, *prefixes):
        """Mark the voxels whose role id starts with one of the prefixes."""
        return np.array([False] + [role.id.startswith(prefixes) for role in self.model.roles])[self.data]

    def count(self, *prefixes):
        return int(self.of(*prefixes).sum())

    def placed(self, mask):
        """Give marked voxels as a set of places from the anchor, so that models with other boxes compare."""
        return set(map(tuple, (np.argwhere(mask) - np.array(self.model.anchor, int)).tolist()))

    @property
    def surface(self):
        air = np.pad(~self.solid, 1, constant_values=True)
        beside_air = sum(np.roll(air, step, axis) for axis in range(3) for step in (1, -1))
        return self.solid & (beside_air[1:-1, 1:-1, 1:-1] > 0)

    @property
    def open_top(self):
        return self.solid & ~np.pad(self.solid[:, 1:], ((0, 0), (0, 1), (0, 0)))

    @property
    def under_sky(self):
        return self.solid & (np.cumsum(self.solid[:, ::-1], axis=1)[:, ::-1] == 1)

    @property
    def above_ground(self):
        return self.solid & (np.arange(self.height) >= self.model.anchor[1])[:, None]

    def top(self, mask):
        return int(np.flatnonzero(mask.any(axis=(0, 2)))[-1]) + 1

    def share(self, mask, among):
        return (mask & among).sum() / among.sum()

    def pieces(self, mask):
        """Give the 6-connected pieces of the marked voxels, each as a list of places."""
        left, pieces = set(map(tuple, np.argwhere(mask).tolist())), []
        while left:
            piece = [left.pop()]
            for x, y, z in piece:
                beside = left & {(x + dx, y + dy, z + dz) for dx, dy, dz in FACES}
                left -= beside
                piece += beside
            pieces.append(piece)
        return pieces

    def outline(self, bins=24, axis=2):
        """Give the silhouette from the front, or along another axis, shrunk to a few bins each way."""
        seen = self.solid.any(axis=axis)
        x, y = (np.arange(bins) * side // bins for side in seen.shape)
        return np.logical_or.reduceat(np.logical_or.reduceat(seen, x, axis=0), y, axis=1)


@pytest.fixture
def grid():
    return Grid


@pytest.fixture
def distinct_results():
    """Count the different models that five values across a parameter's range give."""

    def count(name, path, values=None):
        state = vx.resolve(name, seed=3, values=values)
        spec = vx.generators()[state.generator].param(path)
        steps = np.linspace(spec.min, spec.max, 5)
        settings = steps.round() if spec.kind == "int" else steps
        return len({vx.generate(state, values={path: float(value)}).model.digest() for value in settings})

    return count


@pytest.fixture
def digests():
    """Give a preset's digests with seed 42, at 10 and 50 voxels per metre, where a mushroom is a dot, and native."""

    def of(name):
        generator, preset = vx.find_preset(name)
        state = vx.State(generator.id, preset, 42, {})
        return tuple(vx.generate(state, voxels_per_metre=scale).model.digest() for scale in (10, 50, None))

    return of
