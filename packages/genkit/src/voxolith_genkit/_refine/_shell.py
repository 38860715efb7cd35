"""The smooth and crisp rules: a closed shell, drawn tile by tile wherever the surface passes."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import BRICK, DenseModel, Rng, VoxolithError, check_budget
from voxolith_engine.kernels import parallel_map, thread_count

from .._bricks._writer import SparseWriter, add_bricks
from .._grids._scan import Mask
from .._grids._volume import whole_cell
from .._maths._resample import Cell, Sampling, add_resampled, bump_lattice, bump_taps, largest_bump, spline_taps
from .._maths._vectors import Floats, Points
from .._solids._field import Field, blur
from ._finish import Finish
from ._native import NativeGrids, field_from_occupancy, survey
from ._rules import MAX_DETAIL_DEPTH, Cells, Rule, Smooth
from ._tile import BY_FIELD, MAX_HALO, ROW, SOLID, TILE, TILE_BRICKS, Bytes, Listing, mark_solid, peel, write_shell

_TILES_PER_JOB = 24
_BATCH = 100_000
_DEFAULT_ROUGH_SCALE = 2.5  # native voxels
_SHORTEST_WAVELENGTH = 1.0  # fine voxels
_BRICK_PLACES = np.indices((TILE // BRICK,) * 3, np.int32).reshape(3, -1).T

Positions = list[Floats]


class _Bumps(NamedTuple):
    lattice: Floats
    sampling: Sampling
    strength: Floats | None
    """How much of the lattice each native cell takes, unless they all take all of it."""


def draw_shell(
    writer: SparseWriter,
    model: DenseModel,
    k: float,
    rules: Mapping[int, Rule],
    rng: Rng,
    field: Field | None,
    outside_only: bool,
) -> None:
    """Draw the roles whose rule is `Smooth` or `Crisp`."""
    grids = survey(model, rules, outside_only)
    if not grids.surface_count:
        return
    # A surface voxel stands for about 1.15 of area, and a shell that thin touches bricks about 15 voxels deep.
    check_budget(grids.surface_count * k * k * (_shell_depth(k) + 13) / BRICK**3)
    shell = _Shell(model, k, rules, rng, field, grids)
    made: list[int] = []

    def draw(tiles: list[Cell]) -> tuple[NDArray[np.int32], Bytes]:
        coords, bricks = shell.draw(tiles)
        made.append(len(coords))
        check_budget(sum(made))  # a field can hold far more surface than the native voxels show
        return coords, bricks

    add_bricks(writer, parallel_map(draw, _jobs(shell.tiles()), stage="refining"))


def _jobs(tiles: list[Cell]) -> list[list[Cell]]:
    """Share tiles out in whole rounds of jobs, so that the threads finish together."""
    if not tiles:
        return []
    threads = thread_count()
    rounds = math.ceil(len(tiles) / (_TILES_PER_JOB * threads))
    per_job = math.ceil(len(tiles) / (rounds * threads))
    return [tiles[first : first + per_job] for first in range(0, len(tiles), per_job)]


def _shell_depth(k: float) -> int:
    return min(3 + int(k) // 5, MAX_HALO)


class _Shell:
    """Everything that the tiles of one shell share."""

    def __init__(
        self, model: DenseModel, k: float, rules: Mapping[int, Rule], rng: Rng, field: Field | None, grids: NativeGrids
    ) -> None:
        self.k, self.grids, self.halo = k, grids, _shell_depth(k)
        self.open_layers = min(self.halo - 1, MAX_DETAIL_DEPTH)
        smooth = {value: rule for value, rule in rules.items() if isinstance(rule, Smooth)}
        self.tallest_bump = largest_bump(max((rule.roughness for rule in smooth.values()), default=0.0))
        self.field = field or field_from_occupancy(grids.solid, -1 - np.array(model.anchor))

        # Fine positions along each axis, from the first tile's halo to the end of the last tile's row.
        fine = [np.arange(math.ceil(side * k / TILE) * TILE + ROW - TILE) - self.halo for side in model.size]
        x, y, z = (
            np.clip((axis + 0.5) / k + 1, 0, side + 1).astype(np.int64)
            for axis, side in zip(fine, model.size, strict=True)
        )
        self.lookup = x, y, z
        spans = _spans_to_fit(self.field, model, self.tallest_bump / 2) if field else [(0, side) for side in model.size]
        self.native = [
            low + (axis + 0.5) * (high - low) / (side * k) - at
            for axis, (low, high), side, at in zip(fine, spans, model.size, model.anchor, strict=True)
        ]
        self.sampling = _sampling(self.field, self.native)
        self.grid_sampling = _sampling(
            Field(np.empty(grids.roles.shape, np.float32), (-1, -1, -1)), [(axis + 0.5) / k for axis in fine]
        )
        self.bumps = _bumps(smooth, grids.roles, fine, k, rng.branch("bumps"))
        self.finish = Finish(rules, grids, self.open_layers, rng.branch("jitter"))

    def tiles(self) -> list[Cell]:
        """List the corners of the tiles that may hold both solid and empty cells."""
        allows, values = self.grids.allows, self.field.values
        cells = [(taps.source[taps.first], taps.source[taps.first + 2]) for taps in self.sampling]
        may_be_inside = self._any_in_tile(values < self.tallest_bump, cells)
        may_be_outside = self._any_in_tile(~(values < -self.tallest_bump), cells)
        cells = [(axis, axis) for axis in self.lookup]
        may_be_inside &= self._any_in_tile(allows == BY_FIELD, cells)
        may_be_solid = self._any_in_tile(allows == SOLID, cells) | may_be_inside
        may_be_empty = self._any_in_tile(allows == 0, cells) | may_be_outside
        return [whole_cell(tile) for tile in (np.argwhere(may_be_solid & may_be_empty) * TILE).tolist()]

    def _any_in_tile(self, mask: Mask, cells: list[tuple[NDArray[np.int64], NDArray[np.int64]]]) -> Mask:
        for axis, (first, last) in enumerate(cells):
            starts = range(0, len(first) - ROW + 1, TILE)
            parts = (slice(first[start], last[start + TILE + 2 * self.halo - 1] + 1) for start in starts)
            mask = np.stack([mask[(slice(None),) * axis + (part,)].any(axis=axis) for part in parts], axis=axis)
        return mask

    def draw(self, tiles: list[Cell]) -> tuple[NDArray[np.int32], Bytes]:
        """Draw some tiles, and give their bricks that are not empty, with coordinates."""
        side = TILE + 2 * self.halo
        level, rows = np.empty((side, side, ROW), np.float32), np.zeros((self.halo + 1, side, side), np.uint64)
        bricks = np.zeros((len(tiles) * TILE_BRICKS, BRICK, BRICK, BRICK), np.uint8)
        listing = Listing.blank(_BATCH + TILE**3)
        cells, roles, seen, listed = bricks.reshape(-1), self.grids.roles, self.finish.seen_layers, 0
        for place, start in enumerate(tiles):
            self._fill_level(level, start)
            if mark_solid(level, self.grids.allows, self.lookup, start, rows[0]):
                peel(rows, self.open_layers)
                first = place * TILE**3
                listed = write_shell(rows, level, roles, self.lookup, start, seen, cells, first, listing, listed)
            if listed >= _BATCH or (listed and place == len(tiles) - 1):
                places = listing.place[:listed]
                cells[places] = self.finish.roles_of(self._cells(listing, listed, cells.take(places)))
                listed = 0
        used = np.flatnonzero(bricks.reshape(len(bricks), -1).view(np.uint64).any(axis=1))
        return np.array(tiles, np.int32)[used // TILE_BRICKS] // BRICK + _BRICK_PLACES[used % TILE_BRICKS], bricks[used]

    def _fill_level(self, level: Floats, start: Cell) -> None:
        add_resampled(level, self.field.values, self.sampling, start, keep=False)
        for lattice, sampling, strength in self.bumps:
            if strength is None:
                add_resampled(level, lattice, sampling, start)
            else:
                bumps, share = np.empty_like(level), np.empty_like(level)
                add_resampled(bumps, lattice, sampling, start, keep=False)
                add_resampled(share, strength, self.grid_sampling, start, keep=False)
                level += bumps * share

    def _cells(self, listing: Listing, count: int, roles: Bytes) -> Cells:
        position = Points(*listing.position[:, :count])
        steps = [(float(axis[self.halo]), float(axis[1] - axis[0])) for axis in self.native]
        point = Points(
            *(axis.astype(np.float32) * step + first for axis, (first, step) in zip(position, steps, strict=True))
        )
        return Cells(position, point, Points(*listing.normal[:, :count]), listing.depth[:count], roles, self.k)


def _sampling(field: Field, positions: Positions) -> Sampling:
    x, y, z = (
        spline_taps((axis - corner) / field.spacing - 0.5, side)
        for axis, corner, side in zip(positions, field.corner, field.values.shape, strict=True)
    )
    return x, y, z


def _spans_to_fit(field: Field, model: DenseModel, bump: float) -> list[tuple[float, float]]:
    """Give, for each axis, the native span to squeeze into the model's box.

    A true surface passes the outermost voxels by up to half a voxel, and the box would shave that flat.
    Only the base is left to be cut, so that the model stands square.
    """
    across = field.values.min(axis=0)
    profiles = (field.values.reshape(len(field.values), -1).min(axis=1), across.min(axis=1), across.min(axis=0))
    if np.isnan(profiles[0]).any():
        raise VoxolithError("The field holds NaN, which is neither inside a shape nor outside it.")
    spans = []
    for profile, corner, side, at in zip(profiles, field.corner, model.size, model.anchor, strict=True):
        inside = np.flatnonzero(profile < bump)
        first, last = inside[[0, -1]].tolist() if len(inside) else (0, -1)
        low = corner + at + (first + 0.5) * field.spacing - min(bump - float(profile[first]), field.spacing)
        high = corner + at + (last + 0.5) * field.spacing + min(bump - float(profile[last]), field.spacing)
        spans.append((min(max(low, -0.7), 0.0), max(min(high, side + 0.7), side)))
    spans[1] = (0.0, spans[1][1])
    return spans


def _bumps(
    rules: Mapping[int, Smooth], roles: Bytes, fine: list[NDArray[np.int64]], k: float, rng: Rng
) -> list[_Bumps]:
    """Make two octaves of bumps for each wavelength. Their strength fades between roles that differ in it."""
    roughness_by_scale: dict[float, Floats] = {}
    for value, rule in rules.items():
        if rule.roughness > 0:
            scale = rule.rough_scale or _DEFAULT_ROUGH_SCALE * k
            roughness_by_scale.setdefault(scale, np.zeros(256, np.float32))[value] = rule.roughness
    layers = []
    for scale, roughness in roughness_by_scale.items():
        is_even = np.all(roughness[list(rules)] == roughness.max())
        strength = None if is_even else blur(roughness.take(roles) / roughness.max(), 0.125)
        for share, wavelength in ((0.68, scale), (0.32, scale / 2.9)):
            if wavelength >= _SHORTEST_WAVELENGTH:
                x, y, z = (bump_taps((axis + 0.5) / wavelength) for axis in fine)
                layers.append(_Bumps(bump_lattice(rng, share * float(roughness.max())), (x, y, z), strength))
    return layers
