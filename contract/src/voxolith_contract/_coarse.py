"""Checks that a native model survives the engine's reduction to the coarse scales."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._case import Case
from ._model import GROUNDED_SHARE, check_contents, check_grounded
from ._report import Fault

# The share of the native voxels that a coarse model may fall short of, at each end of x, y and z.
# Thin twigs at a crown's edge cannot all be kept, but the height must be.
_TRIMMED_SHARES = (0.1, 0.002, 0.1)


def check_coarse(native: vx.Model, case: Case) -> Iterator[Fault]:
    """Check that each coarse model is valid and grounded, and keeps the trunk and, for a preset, the outline."""
    loose = [value for value, role in enumerate(native.roles, 1) if role.loose]
    data = native.to_dense()
    crown_base = _lowest_layer(np.isin(data, loose)) if loose else None
    # All three would take twice as long as the rest of a random case, so such cases share them out by seed.
    scales = [vx.COARSE_SCALES[case.seed % len(vx.COARSE_SCALES)]] if case.values else vx.COARSE_SCALES
    for scale in scales:
        model, k = vx.coarsen(native, scale), vx.NATIVE_SCALE // scale
        faults = [*check_contents(model, case.generator), *check_grounded(model, GROUNDED_SHARE)]
        messages = [fault.message for fault in faults]
        if not faults and crown_base is not None:
            messages += _trunk_faults(model, loose, range((_lowest_layer(data != 0) or 0) // k, crown_base // k))
        # Changed values may leave so few voxels, so far apart, that they have no outline to keep.
        if not faults and not case.values:
            messages += _outline_faults(model, data, native.anchor, k)
        yield from (Fault("coarse", f"At scale {scale}: {message}") for message in messages)


def _trunk_faults(model: vx.DenseModel, loose: list[int], bare_layers: range) -> Iterator[str]:
    """Below the lowest loose voxel there is only trunk. Each layer there must show it, with nothing over it."""
    for layer in bare_layers:
        cells = model.data[:, layer : layer + 1]
        if not cells.any() or np.isin(cells, loose).any():
            yield f"The trunk is missing or hidden in layer {layer}, which lies below the crown."
            return


def _outline_faults(model: vx.DenseModel, native: NDArray[np.uint8], anchor: vx.Vec3, k: int) -> Iterator[str]:
    for axis, trimmed in enumerate(_TRIMMED_SHARES):
        # All in native voxels from the anchor.
        low, high = (k * (end - model.anchor[axis]) for end in _span(model.data, axis, 0))
        outer_low, outer_high = (end - anchor[axis] for end in _span(native, axis, 0))
        inner_low, inner_high = (end - anchor[axis] for end in _span(native, axis, trimmed))
        if not (outer_low - k <= low <= inner_low + k and inner_high - k <= high <= outer_high + k):
            yield (
                f"The outline is lost: along {'xyz'[axis]} it spans {low:g} to {high:g} native voxels from the "
                f"anchor, and the native model {outer_low:g} to {outer_high:g}."
            )


def _span(data: NDArray[np.uint8], axis: int, trimmed: float) -> tuple[int, int]:
    """Give where the voxels start and end along an axis, without a share of them at each end."""
    others = tuple(other for other in range(3) if other != axis)
    totals = np.cumsum(np.count_nonzero(data, axis=others))
    start, last = np.searchsorted(totals, [trimmed * totals[-1] + 0.5, (1 - trimmed) * totals[-1] - 0.5])
    return int(start), int(last) + 1


def _lowest_layer(solid: NDArray[np.bool_]) -> int | None:
    layers = np.flatnonzero(solid.any(axis=(0, 2)))
    return int(layers[0]) if len(layers) else None
