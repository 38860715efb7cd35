"""Models for real engines to import. Without an engine its tests are skipped, unless `CI` is set."""

import numpy as np
import pytest

import voxolith_engine as vx


@pytest.fixture(scope="session")
def oak():
    return vx.generate("oak", seed=1, height="life")


@pytest.fixture(scope="session")
def box_of():
    """Give the lowest and the highest corner of an entity's voxels, in metres."""

    def box(entity):
        places, _ = entity.model.voxels()
        corners = np.array([places.min(axis=0), places.max(axis=0) + 1])
        return (corners - entity.model.anchor) / entity.model.voxels_per_metre

    return box


@pytest.fixture(scope="session")
def oak_rays(oak):
    """Two rays along x, a metre up: one at the trunk, and one that passes it with leaves overhead."""
    places, values = oak.model.voxels()
    x, y, z = ((places - oak.model.anchor) / oak.model.voxels_per_metre).T
    is_leaf = np.array([role.substance == "leaf" for role in oak.model.roles])[values - 1]
    assert (is_leaf & (np.hypot(x, z - 3) < 1) & (y > 2)).any()
    return [((-20, 1, 0), (20, 1, 0)), ((-20, 1, 3), (20, 1, 3))]


class Chart:
    """A wall of 255 colours, 17 m wide and 15 m high, in a view that shows them all."""

    def __init__(self, entity):
        self.entity, self.eye, self.target = entity, (0, 0, 25), (0, 0, 0)

    def colors_in(self, picture):
        """Give the pixel at the middle of each voxel."""
        x, y = np.indices((17, 15)).reshape(2, -1)
        pixels_per_metre = picture.height / 2 / (25 * np.tan(np.radians(20)))
        columns, rows = picture.width / 2 + (x - 8) * pixels_per_metre, picture.height / 2 - (y - 7) * pixels_per_metre
        return np.asarray(picture, int)[rows.astype(int), columns.astype(int), :3]

    def error_in(self, picture, darkest=0):
        """Give the most levels by which a voxel is off its colour, in channels from `darkest` up."""
        colors = np.rint(255 * np.array([role.color for role in self.entity.model.roles]))
        return np.abs(self.colors_in(picture) - colors)[colors >= darkest].max()


@pytest.fixture(scope="session")
def chart(entity_of):
    return Chart(entity_of(np.arange(1, 256).reshape(17, 15, 1), anchor=(8.5, 7.5, 1), scale=1))
