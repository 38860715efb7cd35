"""What a model must be like to be written, and how a reader refuses a file."""

import math
import warnings
from collections.abc import Sequence
from numbers import Integral

import voxolith_engine as vx

MAX_SIDE = 1 << 20
"""The longest side of any model that is written or read, in voxels."""
MAX_MODEL_BYTES = vx.DEFAULT_MEMORY_BUDGET
"""The most memory that a file may ask for its voxels."""


class BadFileError(Exception):
    """Why a file cannot be read, as a clause that `load` puts after the file's name."""


def check_model(model: vx.Model) -> None:
    """Refuse a model that no format could describe truly."""
    if max(model.size) > MAX_SIDE:
        raise vx.VoxolithError(f"A model of {times(model.size)} is over the limit of {MAX_SIDE:,} voxels a side.")
    if not all(abs(part) <= MAX_SIDE for part in model.anchor):  # NaN fails the comparison, as it should
        raise vx.VoxolithError(f"The model's anchor, {model.anchor}, is nowhere near its box.")
    if not 0 < model.voxels_per_metre < math.inf:
        raise vx.VoxolithError(f"A model needs a positive scale, not {model.voxels_per_metre} voxels per metre.")
    for role in model.roles:
        if len(role.color) != 3 or not all(0 <= part <= 1 for part in role.color):
            raise vx.VoxolithError(f"The colour of {role.id!r} must be three numbers from 0 to 1, not {role.color}.")
        if role.index is not None and not (isinstance(role.index, Integral) and 1 <= role.index <= vx.MAX_ROLES):
            raise vx.VoxolithError(f"The palette index of {role.id!r} must be from 1 to 255, not {role.index!r}.")
    highest = highest_value(model)
    if highest == 0:
        raise vx.VoxolithError("The model has no voxels, so there is nothing to save.")
    if highest > len(model.roles):
        raise vx.VoxolithError(f"The model holds the value {highest} but has only {len(model.roles)} roles.")


def highest_value(model: vx.Model) -> int:
    """Give the largest value of any voxel, or 0 if there is none."""
    cells = model.data if isinstance(model, vx.DenseModel) else model.to_sparse().bricks
    return int(cells.max(initial=0))


def check_bytes(needed: int) -> None:
    """Refuse a file whose voxels would take too much memory, before any of it is taken."""
    if needed > MAX_MODEL_BYTES:
        raise BadFileError(f"its voxels would take {needed >> 20:,} MB, over the limit of {MAX_MODEL_BYTES >> 20:,} MB")


def check_budget(needed: int) -> None:
    """Refuse, in the same way, a file that would take more than `vx.limit_memory` allows."""
    try:
        vx.check_budget(needed / vx.BRICK**3)
    except vx.OverBudgetError:
        raise vx.OverBudgetError(
            f"Reading this file would take at least {math.ceil(needed / 2**20 * 10) / 10:,} MB, which is over the "
            "memory budget. Raise the budget (--memory-budget, or memory_budget=)."
        ) from None


def warn(message: str) -> None:
    """Tell the user that a file was read or written, but perhaps not as they meant."""
    warnings.warn(message, vx.VoxolithWarning, stacklevel=2)


def times(size: Sequence[int]) -> str:
    """Write a size as `3x4x5`."""
    return "x".join(map(str, size))
