"""What the shell needs to know of the native model: where it may be, in which roles, and its smooth shape."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import DenseModel
from voxolith_engine.kernels import kernel

from .._grids._connect import enclosed_cells
from .._grids._scan import SURFACE, Indices, Mask, scan
from .._solids._field import Field, blur
from ._rules import Crisp, Rule, Skip, Smooth
from ._tile import BY_FIELD, EMPTY, SOLID, Bytes

# Corners, then edges, then faces: the nearest neighbour writes last.
_NEIGHBOURS = np.array(sorted(product((-1, 0, 1), repeat=3), key=lambda offset: -np.count_nonzero(offset)))
# The default field's level runs from -0.5, deep inside, to 0.5.
_CORE = -0.15  # under this level, a voxel is well inside the blurred shape
_THIN_CENTRE = -0.2  # the level that a thin part is given at its middle
_BESIDE_THIN = 0.4  # about the level that blurring leaves beside a thin part
_VOXELS_PER_LEVEL = 2.5


class NativeGrids(NamedTuple):
    """Grids that are one cell larger than the model on every side."""

    allows: Bytes
    """`EMPTY`, `BY_FIELD` or `SOLID`."""
    roles: Bytes
    """The role that fine cells take here; 0 writes nothing."""
    solid: Mask
    surface_count: int


def role_table(rules: Mapping[int, Rule], *kinds: type) -> Mask:
    """Mark, among all 256 voxel values, those whose rule is of one of these kinds."""
    table = np.zeros(256, bool)
    table[[value for value, rule in rules.items() if isinstance(rule, kinds)]] = True
    return table


def survey(model: DenseModel, rules: Mapping[int, Rule], outside_only: bool) -> NativeGrids:
    """Work out the grids for a model."""
    data = np.zeros([side + 2 for side in model.size], np.uint8)
    data[1:-1, 1:-1, 1:-1] = model.data
    is_smooth = role_table(rules, Smooth)
    allows = (is_smooth * BY_FIELD + role_table(rules, Crisp, Skip) * SOLID).astype(np.uint8).take(data)
    roles = (np.arange(256) * role_table(rules, Smooth, Crisp)).astype(np.uint8).take(data)
    solid, rooms = allows != EMPTY, enclosed_cells(data) if outside_only else np.s_[:0]
    solid[rooms] = True
    surface = scan(solid, SURFACE)
    surface = surface[roles.reshape(-1)[surface] != 0]
    strides = np.array([data.shape[1] * data.shape[2], data.shape[2], 1])
    smooth_surface = surface[is_smooth[roles.reshape(-1)[surface]]]
    flat_roles = roles.reshape(-1)
    _spread(
        allows.reshape(-1), flat_roles, smooth_surface, flat_roles[smooth_surface], (_NEIGHBOURS * strides).sum(axis=1)
    )
    allows[rooms] = SOLID  # only now, so that a room has a role with which to plug a dent in its wall
    allows[[0, -1]] = allows[:, [0, -1]] = allows[:, :, [0, -1]] = EMPTY
    return NativeGrids(allows, roles, solid, len(surface))


@kernel
def _spread(allows: Bytes, roles: Bytes, surface: Indices, surface_roles: Bytes, offsets: Indices) -> None:
    """Let smooth surface voxels reach one cell out and in, so the inside's role does not show through a dent."""
    for offset in offsets:
        for i in range(len(surface)):
            if allows[surface[i] + offset] != SOLID:
                allows[surface[i] + offset], roles[surface[i] + offset] = BY_FIELD, surface_roles[i]


def field_from_occupancy(solid: Mask, corner: NDArray[np.float64]) -> Field:
    """Guess a smooth shape from on/off voxels: blur their steps away, then bring back what was too thin."""
    solid = np.pad(solid, 1)
    solid[:, :2] = solid[:, 2:3]  # what stands on the box's floor stays square there
    level = blur(blur(0.5 - solid.astype(np.float32), 0.25), 0.25)
    # A corner lies beside the core, and is only rounded. A twig or a sheet does not, and would vanish.
    thin = solid & ~_widened(level < _CORE)
    thin = solid & _widened(solid & _widened(thin))  # back to the core, or it would float
    # The spline that reads the field blurs it once more, so the lonelier a voxel is, the deeper it must be.
    own_share = blur(solid.astype(np.float32), 0.125)[thin]
    level[thin] = np.minimum(level[thin], (_THIN_CENTRE - _BESIDE_THIN * (1 - own_share)) / own_share)
    x, y, z = (corner - 1).tolist()
    return Field(level * np.float32(_VOXELS_PER_LEVEL), (x, y, z))


def _widened(mask: Mask) -> Mask:
    """Add the 26 neighbours of every marked cell."""
    for axis in range(3):
        lines, mask = np.moveaxis(mask, axis, 0), mask.copy()
        wider = np.moveaxis(mask, axis, 0)
        wider[:-1] |= lines[1:]
        wider[1:] |= lines[:-1]
    return mask
