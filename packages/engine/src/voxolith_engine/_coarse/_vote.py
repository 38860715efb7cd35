"""Which role each cell of a coarse model takes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._roles import Role
from ._cells import Counts, Mask, Values, neighbour_steps

# Top, bottom and four sides. A model is seldom seen from below: a mushroom's cap must outvote its gills.
_VOTES_OF_FACE = (2, 0, 1, 1, 1, 1)
# The lower a model, the more it is seen from above. A top under the sky gains these in one layer of cells, two, ...
_VOTES_UNDER_SKY = {1: 32, 2: 32, 3: 3, 4: 1}
_WEIGHT, _WEIGHT_OF_FLOWERS = 2, 3  # flowers are what the eye looks for among leaves
_BALLOTS_PER_PASS, _OVERLAP = 2**22, 2  # a large model votes in slabs, each of which sees this many cells of the next
_BATCH = 500_000  # voxels: each takes over 100 bytes while it votes, and a slab of large cells has millions


def choose_roles(data: Values, roles: Sequence[Role], firm: Mask, loose: Mask, k: int) -> Values:
    """Give each cell the role seen most on its voxels' surface, so that bark and moss win over what they cover."""
    coarse = np.zeros(firm.shape, np.uint8)
    step = max(_BALLOTS_PER_PASS // (firm[0].size * max(k**3, len(roles))), 4 * _OVERLAP)
    for start in range(0, len(firm), step):
        low, high = max(start - _OVERLAP, 0), start + step + _OVERLAP
        slab = _vote(data[low * k : high * k], roles, firm[low:high], loose[low:high], k)
        coarse[start : start + step] = slab[start - low :][:step]
    return coarse


def _vote(data: Values, roles: Sequence[Role], firm: Mask, loose: Mask, k: int) -> Values:
    kept = np.pad(firm | loose, 1)
    rows = np.where(kept, kept.cumsum().reshape(kept.shape) - 1, -1).ravel()
    voxels, shape = np.flatnonzero(data != 0), (int(kept.sum()), int(data.max(initial=0)) + 1)
    air, tops = np.pad(data == 0, 1, constant_values=True), data.shape[1] - 1 - (data[:, ::-1] != 0).argmax(axis=1)

    def tally(cells: NDArray[np.intp], values: Values) -> Counts:
        counted = rows[cells] >= 0
        ballots = rows[cells[counted]] * shape[1] + values[counted]
        return np.bincount(ballots, minlength=math.prod(shape)).reshape(shape)

    votes = np.zeros(shape, np.int64)
    for batch in np.split(voxels, range(_BATCH, len(voxels), _BATCH)):
        values, (x, y, z) = data.ravel()[batch], np.unravel_index(batch, data.shape)
        cells = np.ravel_multi_index((x // k + 1, y // k + 1, z // k + 1), kept.shape)
        exposure = _exposure(air, x, y, z) + _VOTES_UNDER_SKY.get(firm.shape[1], 0) * (y == tops[x, z])
        seen = np.repeat(np.arange(len(batch)), exposure)
        surface = tally(cells[seen], values[seen])
        # The surface in a dropped cell now lies on its neighbours.
        dropped = seen[rows[cells[seen]] < 0]
        for step in neighbour_steps(kept.shape):
            surface += tally(cells[dropped] + step, values[dropped])
        votes += surface * (k**3 + 1) + tally(cells, values)
    present = roles[: shape[1] - 1]
    votes[np.array([False, *(role.loose for role in present)]) != loose[firm | loose][:, None]] = 0

    coarse = np.zeros(firm.shape, np.uint8)
    coarse[firm | loose] = _winners(votes, present)
    return coarse


def _winners(votes: Counts, roles: Sequence[Role]) -> NDArray[np.intp]:
    """Choose a family in each row and then a role in it, so that a colour does not lose for having many tones."""
    families = np.unique(["", *(role.family for role in roles)], return_inverse=True)[1]
    votes *= np.array([0, *(_WEIGHT_OF_FLOWERS if role.substance == "flower" else _WEIGHT for role in roles)])
    totals = np.column_stack([votes[:, families == family].sum(axis=1) for family in range(families.max() + 1)])
    winners: NDArray[np.intp] = (votes * (families == totals.argmax(axis=1)[:, None])).argmax(axis=1)
    return winners


def _exposure(air: Mask, x: NDArray[np.intp], y: NDArray[np.intp], z: NDArray[np.intp]) -> Counts:
    """Give the votes of some voxels for their faces that have air beside them. `air` has a border of one."""
    places = np.ravel_multi_index((x + 1, y + 1, z + 1), air.shape)
    exposure = np.zeros(len(places), np.int64)
    for step, votes in zip(neighbour_steps(air.shape), _VOTES_OF_FACE, strict=True):
        exposure += votes * air.ravel()[places + step]
    return exposure
