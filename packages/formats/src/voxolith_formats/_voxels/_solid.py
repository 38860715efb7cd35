"""Filling a refined model, which is a hollow shell, for games that break things open."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import times
from ._bricks import BRICKS_PER_PASS


def fill_solid(
    entity: vx.Entity, native: vx.Entity | None = None, *, memory_budget: float = vx.DEFAULT_MEMORY_BUDGET
) -> vx.Entity:
    """Fill the hollows of a refined entity with the roles that its native model has there.

    Nothing that can be seen from above the ground changes, and the native model's own cavities stay. An entity at the
    native scale or a coarser one is solid already, and is given back as it is.

    Args:
        entity: An entity that was generated finer than its native grid.
        native: The same entity on its native grid. By default it is generated from the share code.
        memory_budget: The most bytes that the filled model's voxels may take.
    """
    for given in (entity, native or entity):
        if not isinstance(given, vx.Entity):
            raise vx.VoxolithError(f"fill_solid takes an Entity, as vx.generate gives, not a {type(given).__name__}.")
    k = _voxels_per_design_unit(entity)
    if k <= 1:
        return entity
    from ._outside import find_outside  # brings in numba

    shell = entity.model.to_sparse()
    design = _native_model(entity, native, k)
    filling, corner = _filling(design), np.subtract(design.anchor, np.divide(shell.anchor, k))
    # A trunk may be a tube that is open where it meets the ground.
    outside = find_outside(shell, on_ground=True)
    firsts, lengths = outside.enclosed_gaps()
    with vx.limit_memory(memory_budget):
        vx.check_budget(len(outside.order) + int(lengths.sum()))

    coords = np.concatenate([outside.coords, _places_in_runs(firsts, lengths)])
    bricks = np.zeros((len(coords), *[vx.BRICK] * 3), np.uint8)
    shell.bricks.take(outside.order, axis=0, out=bricks[: len(outside.order)], mode="clip")
    hollow = np.pad(~(outside.solid | outside.air), [(0, int(lengths.sum())), (0, 0)], constant_values=~np.uint64(0))
    unfilled = np.flatnonzero(hollow.any(axis=1))
    for start in range(0, len(unfilled), BRICKS_PER_PASS):
        part = unfilled[start : start + BRICKS_PER_PASS]
        is_hollow = np.unpackbits(hollow[part].astype("<u8").view(np.uint8), bitorder="little")
        bricks[part] += _native_roles(filling, coords[part], k, corner) * is_hollow.reshape(-1, *[vx.BRICK] * 3)
        vx.report_progress("filling", start + len(part), len(unfilled))
    model = vx.SparseModel(shell.size, coords, bricks, shell.roles, shell.anchor, shell.voxels_per_metre)
    return replace(entity, model=model)


def _voxels_per_design_unit(entity: vx.Entity) -> float:
    metres = entity.meta.get("unit", 1 / vx.NATIVE_SCALE)
    if not isinstance(metres, (int, float)) or not 0 < metres < math.inf:
        raise vx.VoxolithError(f"Cannot fill {entity.id!r}: its unit is not a length.")
    return float(f"{entity.model.voxels_per_metre * metres:.8g}")


def _native_model(entity: vx.Entity, native: vx.Entity | None, k: float) -> vx.Model:
    if native is None:
        if entity.code is None:
            raise vx.VoxolithError(
                f"Cannot fill {entity.id!r}: it has no share code from which to generate its native model."
            )
        native = vx.generate(entity.code)
    fine, coarse = entity.model, native.model
    # Only a whole factor fixes the box, and one that was drawn to a height ends at its highest voxel.
    axes = () if k % 1 else (0, 2) if "unit" in entity.meta else (0, 1, 2)
    if _voxels_per_design_unit(native) != 1 or any(k * coarse.size[axis] != fine.size[axis] for axis in axes):
        raise vx.VoxolithError(
            f"Cannot fill {entity.id!r}, {times(fine.size)} at {fine.voxels_per_metre} voxels per metre: it was not "
            f"refined from this model of {times(coarse.size)} at {coarse.voxels_per_metre}."
        )
    if [role.id for role in coarse.roles] != [role.id for role in fine.roles]:
        raise vx.VoxolithError(f"Cannot fill {entity.id!r}: its roles are not those of the native model.")
    return coarse


def _filling(native: vx.Model) -> NDArray[np.uint8]:
    """Give the native model's firm roles, spread by one voxel, since the shell may stand that far out."""
    firm = np.zeros(256, np.uint8)
    firm[: len(native.roles) + 1] = [0, *(0 if role.loose else value for value, role in enumerate(native.roles, 1))]
    filling: NDArray[np.uint8] = firm[native.to_dense()]
    for axis in range(3):
        before, spread = np.moveaxis(filling.copy(), axis, 0), np.moveaxis(filling, axis, 0)
        np.copyto(spread[1:], before[:-1], where=spread[1:] == 0)
        np.copyto(spread[:-1], before[1:], where=spread[:-1] == 0)
    return filling


def _places_in_runs(firsts: NDArray[np.int32], lengths: NDArray[np.int32]) -> NDArray[np.int32]:
    places = np.repeat(firsts, lengths, axis=0)
    places[:, 2] += np.arange(len(places)) - np.repeat(lengths.cumsum() - lengths, lengths)
    return places


def _native_roles(
    filling: NDArray[np.uint8], coords: NDArray[np.int32], k: float, corner: NDArray[np.float64]
) -> NDArray[np.uint8]:
    """Look up the native voxel over each cell of some bricks, whose box starts at `corner` of the native one."""
    # The last bricks may overhang the box. Those cells are open air, so whatever is found for them is unused.
    centres = np.arange(vx.BRICK) + 0.5
    x, y, z = (
        np.clip((coords[:, axis, None] * vx.BRICK + centres) / k + corner[axis], 0, side - 1).astype(np.int64)
        for axis, side in enumerate(filling.shape)
    )
    return filling[x[:, :, None, None], y[:, None, :, None], z[:, None, None, :]]
