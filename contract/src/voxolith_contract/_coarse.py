"""Checks that a native model survives the engine's reduction to the coarse scales."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._case import Case
from ._model import GROUNDED_SHARE, check_contents, check_grounded
from ._outline import outline_faults
from ._report import Fault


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
        if not faults and case.is_preset:
            messages += outline_faults(model, native, 1 / k, slack=k + 1e-9)
        yield from (Fault("coarse", f"At scale {scale}: {message}") for message in messages)


def _trunk_faults(model: vx.DenseModel, loose: list[int], bare_layers: range) -> Iterator[str]:
    """Below the lowest loose voxel there is only trunk. Each layer there must show it, with nothing over it."""
    for layer in bare_layers:
        cells = model.data[:, layer : layer + 1]
        if not cells.any() or np.isin(cells, loose).any():
            yield f"The trunk is missing or hidden in layer {layer}, which lies below the crown."
            return


def _lowest_layer(solid: NDArray[np.bool_]) -> int | None:
    layers = np.flatnonzero(solid.any(axis=(0, 2)))
    return int(layers[0]) if len(layers) else None
