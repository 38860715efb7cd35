"""Deciding the roles that show on a shell: a jittered look-up of the native role, then detail functions."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, VoxolithError

from .._grids._scan import Mask
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points
from ._native import NativeGrids, role_table
from ._rules import Cells, Crisp, Detail, Rule, Smooth
from ._tile import Bytes

_JITTER_FREQUENCY = 1.1  # per native voxel: quick enough to bend a single voxel's edge


class Finish:
    """Applies the rules' `jitter` and `detail` to batches of cells."""

    def __init__(self, rules: Mapping[int, Rule], grids: NativeGrids, open_layers: int, rng: Rng) -> None:
        self._grids, self._noise, self._last_role = grids, Noise(rng.bits()), max(rules)
        self._is_smooth, self._jitter = role_table(rules, Smooth), np.zeros(256, np.float32)
        self._is_crisp = role_table(rules, Crisp)
        self._depths: dict[Detail, Bytes] = {}
        for value, rule in rules.items():
            if isinstance(rule, Smooth):
                self._jitter[value] = rule.jitter
            if isinstance(rule, (Smooth, Crisp)) and rule.detail:
                self._depths.setdefault(rule.detail, np.zeros(256, np.uint8))[value] = rule.detail_depth
        wanted = np.max([self._jitter > 0, *self._depths.values()], axis=0)
        if self._jitter.any():  # a cell may wander into a role that is looked at more deeply than its own
            wanted[self._is_smooth] = wanted[self._is_smooth].max()
        self.seen_layers = np.minimum(wanted, open_layers).astype(np.uint8)
        """For each role, how many of its layers to pass to `roles_of`."""

    def roles_of(self, cells: Cells) -> Bytes:
        """Give each cell's final role, or 0 where it is carved away."""
        if self._is_crisp.any():
            self._square_normals(cells)
        if self._jitter.any():
            cells.role[:] = self._jittered(cells)
        roles = cells.role.copy()
        for detail, depths in self._depths.items():
            sees: Mask = cells.depth < depths.take(cells.role)
            if sees.all():
                roles[:] = checked_roles(detail(cells), len(cells), self._last_role)
            elif sees.any():
                roles[sees] = checked_roles(detail(cells.take(sees)), int(sees.sum()), self._last_role)
        return roles

    def _square_normals(self, cells: Cells) -> None:
        """Point crisp cells at the open face of their own cube, and not along the smooth shape's slope."""
        crisp = np.flatnonzero(self._is_crisp.take(cells.role))
        padded, within = np.divmod(np.array(cells.position.take(crisp)) + int(cells.k), int(cells.k))
        for axis, sign in product((0, 2, 1), (-1, 1)):  # on an edge, the top wins
            step = sign * (np.arange(3) == axis)
            under_face = within[axis] if sign < 0 else cells.k - 1 - within[axis]
            is_open = ~self._grids.solid[tuple(padded + step[:, None])]
            facing = crisp[is_open & (under_face == cells.depth[crisp])]
            for normal, part in zip(cells.normal, step, strict=True):
                normal[facing] = part

    def _jittered(self, cells: Cells) -> Bytes:
        padded = Points(*((axis.astype(np.float32) + 0.5) / cells.k + 1 for axis in cells.position))
        found = jittered_lookup(self._grids.roles, padded, self._jitter.take(cells.role), self._noise)
        return np.where(self._is_smooth.take(found), found, cells.role)


def jittered_lookup(grid: Bytes, points: Points, jitter: Floats | float, noise: Noise) -> Bytes:
    """Read a grid at points pushed about by noise, so that its cells do not come out as squares."""
    flat = np.zeros(len(points.x), np.int64)
    for layer, (axis, side) in enumerate(zip(points, grid.shape, strict=True)):
        pushed = axis + noise.signed(points, _JITTER_FREQUENCY, layer=layer) * jitter
        flat = flat * side + np.clip(pushed, 0, side - 1).astype(np.int64)
    return grid.reshape(-1).take(flat)


def checked_roles(result: ArrayLike, count: int, last_role: int) -> Bytes:
    """Refuse what a detail function gave unless it is a role for each cell."""
    roles = np.asarray(result)
    if roles.dtype.kind not in "iu" or roles.shape not in ((), (count,)):
        raise VoxolithError(
            f"A detail function must give {count} whole numbers, not {roles.dtype} of shape {roles.shape}."
        )
    if not 0 <= roles.min() <= roles.max() <= last_role:
        raise VoxolithError(
            f"A detail function must give roles from 0 to {last_role}, not {roles.min()} to {roles.max()}."
        )
    return np.full(count, roles, np.uint8)
