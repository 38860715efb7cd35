"""Snow on a plant, which is too thin to win a cell from what it lies on."""

import numpy as np

from ._cells import Mask, Values, count_by_cell


def lift_snow(data: Values, is_snow: Mask) -> Values:
    """Take the top layer of loose snow out of `data`."""
    lying = is_snow[data]
    lying[:, 0] = False
    lying[:, 1:] &= data[:, :-1] != 0
    lying[:, :-1] &= data[:, 1:] == 0
    snow: Values = data * lying
    data -= snow
    return snow


def settle_snow(coarse: Values, loose: Mask, snow: Values, k: int) -> None:
    """Lay about the same area of snow back where most of it was: on top of a cell, or in place of leaves."""
    counts = count_by_cell(snow != 0, k)
    filled = np.pad(coarse != 0, [(0, 0), (1, 1), (0, 0)])
    room = (loose | (coarse == 0) & filled[:, :-2]) & ~filled[:, 2:]
    cells = np.flatnonzero(room & (counts > 0))
    cells = cells[np.argsort(-counts.ravel()[cells], kind="stable")][: counts.sum() // k**2]
    x, y, z = np.unravel_index(cells, coarse.shape)
    width, height, depth = coarse.shape
    coarse[x, y, z] = snow.reshape(width, k, height, k, depth, k)[x, :, y, :, z].max(axis=(1, 2, 3))
