"""Which cells a coarse model keeps.

A majority would keep a boulder and erase a crown, which is mostly air. So the fullest cells are kept until they
cover as much of the view as the voxels did, and then each is joined to the ground.
"""

import numpy as np

from ._cells import Counts, Mask, Values, around, beside, count_by_cell
from ._ground_paths import GroundPaths

# A cell next to solid ones that is emptier than this is only their fringe.
_FULLEST_FRINGE = 0.375
_VIEWS = (1, -1), (0, 1), (0, -1), (2, 1), (2, -1)  # an axis and a way along it: from above, and from four sides


def choose_cells(data: Values, is_loose: Mask, k: int) -> tuple[Mask, Mask]:
    """Choose the cells that stand for firm voxels (stone, wood), and those that stand for loose ones (leaves)."""
    loose_voxels = is_loose[data]
    firm_voxels = (data != 0) & ~loose_voxels
    firm_counts, loose_counts = count_by_cell(firm_voxels, k), count_by_cell(loose_voxels, k)
    counts = firm_counts + loose_counts

    # Twigs bring the bar so low that the fringe of a trunk would pass it, and fatten the trunk.
    massive = 2 * firm_counts > k**3
    fringe = (firm_counts < _FULLEST_FRINGE * k**3) & around(massive)
    # A twig that is kept brings the whole branch that bears it, so that must count toward the area too.
    limbs = GroundPaths(firm_counts, massive)
    firm = _cover_like(firm_voxels, limbs.carry_down(_break_ties(firm_counts, k)), k, massive) & ~fringe
    # Without the fringe, the tips of roots would stand about alone.
    firm &= massive | beside(firm).any(axis=0) | ~around(fringe)
    firm |= _patches(firm_voxels, firm_counts, firm, massive, k)
    kept = _cover_like(data != 0, np.where(fringe, loose_counts, counts) * (loose_counts > 0), k, firm)
    kept |= _summit(data, counts, kept, k)

    # Where leaves outnumber the wood, they are what is seen, unless the cell is hidden anyway.
    leafy = loose_counts > firm_counts
    firm = firm & (~leafy | beside(kept).all(axis=0)) | kept & (loose_counts == 0)
    # Wood is joined through wood first, so that leaves never stand in for a part of the trunk.
    firm = limbs.join(firm)
    kept = GroundPaths(counts, kept | firm).join(kept | firm)
    firm = kept & (firm | (loose_counts == 0))
    firm = limbs.join(firm)
    return firm, kept & ~firm


def _patches(voxels: Mask, counts: Counts, kept: Mask, massive: Mask, k: int) -> Mask:
    """Mark the cells that close holes in a roof or a far wall. An outline misses those, for what lies behind."""
    patches = np.zeros_like(kept)
    for axis, way in _VIEWS:
        grids = voxels, counts, kept, massive, patches
        seen, fullness, has, solid, gains = (np.moveaxis(grid, axis, 0)[::way] for grid in grids)
        layers, rows, columns = has.shape
        hits = np.where(seen.any(axis=0), seen.argmax(axis=0) // k, 2 * layers + 1).reshape(rows, k, columns, k)
        near, far, depth = hits.min(axis=(1, 3)), hits.max(axis=(1, 3)), np.arange(layers)[:, None, None]
        is_wall = (far < layers) & (far <= near + 1)  # every line of sight through these cells ends in them
        stops = (has | gains) & (depth >= near) & (depth <= far) | solid & (depth == far + 1)
        holes = np.nonzero(is_wall & ~stops.any(axis=0))
        near, far = near[holes], far[holes]
        gains[(np.where(fullness[(near, *holes)] > fullness[(far, *holes)], near, far), *holes)] = True
    return patches


def _break_ties(counts: Counts, k: int) -> Counts:
    """Rank cells by their count, and then by their neighbours'. At 5 voxels per metre there are only 8 counts."""
    return (counts * (6 * k**3 + 1) + beside(counts).sum(axis=0)) * (counts > 0)


def _cover_like(voxels: Mask, counts: Counts, k: int, given: Mask) -> Mask:
    """Add the fullest cells to those `given`, until their outlines along the three axes have the voxels' area."""
    area = sum(np.count_nonzero(voxels.any(axis=axis)) for axis in range(3))
    ranks = np.where(given, counts.max() + 1, counts)
    fullest_in_line = np.sort(np.concatenate([ranks.max(axis=axis).ravel() for axis in range(3)]))
    bars = np.unique(fullest_in_line[fullest_in_line > 0])
    if not len(bars):
        return given
    areas = (len(fullest_in_line) - np.searchsorted(fullest_in_line, bars)) * k * k
    chosen: Mask = ranks >= bars[np.abs(areas - area).argmin()]
    return chosen


def _summit(data: Values, counts: Counts, kept: Mask, k: int) -> Mask:
    """Give the cell that keeps the model's height, to the nearest layer, if a thin tip would lose it."""
    summit = np.zeros_like(kept)
    layers = np.flatnonzero(data.any(axis=(0, 2)))
    if len(layers):
        top = max((layers[-1] + 1 + k // 2) // k - 1, layers[0] // k)
        if not kept[:, top:].any():
            summit[:, top][np.unravel_index(counts[:, top].argmax(), counts[:, top].shape)] = True
    return summit
