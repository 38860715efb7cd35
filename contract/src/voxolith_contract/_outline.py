"""How far a model reaches from its anchor, and whether it keeps that at another scale."""

from collections.abc import Iterator

import numpy as np

import voxolith_engine as vx

# The share of the native voxels that another scale may fall short of, at each end of x, y and z.
# Thin twigs at a crown's edge cannot all be kept, but the height must be.
_TRIMMED_SHARES = (0.1, 0.002, 0.1)


def outline_faults(model: vx.Model, native: vx.Model, k: float, slack: float) -> Iterator[str]:
    """Compare a model with `k` voxels to a design unit with the native one, to within `slack` design units."""
    data = native.to_dense()
    for axis, trimmed in enumerate(_TRIMMED_SHARES):
        totals = np.cumsum(np.count_nonzero(data, axis=_other_axes(axis)))
        start, last = np.searchsorted(totals, [trimmed * totals[-1] + 0.5, (1 - trimmed) * totals[-1] - 0.5])
        # All in native voxels from the anchor.
        inner_low, inner_high = (end - native.anchor[axis] for end in (start, last + 1))
        outer_low, outer_high = (end - native.anchor[axis] for end in span(native, axis))
        low, high = ((end - model.anchor[axis]) / k for end in span(model, axis))
        if not (outer_low - slack <= low <= inner_low + slack and inner_high - slack <= high <= outer_high + slack):
            yield (
                f"The outline is lost: along {'xyz'[axis]} it spans {low:.4g} to {high:.4g} native voxels from the "
                f"anchor, and the native model {outer_low:g} to {outer_high:g}."
            )


def span(model: vx.Model, axis: int) -> tuple[int, int]:
    """Give where the voxels of a model that has some start and end along an axis."""
    if isinstance(model, vx.DenseModel):
        layers = np.flatnonzero(model.data.any(axis=_other_axes(axis)))
        return int(layers[0]), int(layers[-1]) + 1
    sparse = model.to_sparse()
    places = np.where(
        sparse.bricks.reshape(len(sparse.bricks), -1).view(np.uint64).any(axis=1), sparse.coords[:, axis], -1
    )
    ends = np.flatnonzero((places == places.max()) | (places == places[places >= 0].min()))
    brick, layer = np.nonzero(sparse.bricks[ends].any(axis=tuple(other + 1 for other in _other_axes(axis))))
    layers = places[ends[brick]] * vx.BRICK + layer
    return int(layers.min()), int(layers.max()) + 1


def _other_axes(axis: int) -> tuple[int, ...]:
    return tuple(other for other in range(3) if other != axis)
