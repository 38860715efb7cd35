"""Which role each cell of a coarse model takes."""

import colorsys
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
_HUES, _GREY_BELOW = 6, 0.2  # of the saturation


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
    voxels = np.flatnonzero(data != 0)
    values = data.ravel()[voxels]
    x, y, z = (part // k + 1 for part in np.unravel_index(voxels, data.shape))
    cells = np.ravel_multi_index((x, y, z), kept.shape)
    shape = int(kept.sum()), int(values.max(initial=0)) + 1

    def tally(cells: NDArray[np.intp], values: Values) -> Counts:
        counted = rows[cells] >= 0
        ballots = rows[cells[counted]] * shape[1] + values[counted]
        return np.bincount(ballots, minlength=math.prod(shape)).reshape(shape)

    seen = np.repeat(np.arange(len(voxels)), _exposure(data, voxels, _VOTES_UNDER_SKY.get(firm.shape[1], 0)))
    surface = tally(cells[seen], values[seen])
    # The surface in a dropped cell now lies on its neighbours.
    dropped = seen[rows[cells[seen]] < 0]
    for step in neighbour_steps(kept.shape):
        surface += tally(cells[dropped] + step, values[dropped])
    votes = surface * (k**3 + 1) + tally(cells, values)
    present = roles[: shape[1] - 1]
    votes[np.array([False, *(role.loose for role in present)]) != loose[firm | loose][:, None]] = 0

    coarse = np.zeros(firm.shape, np.uint8)
    coarse[firm | loose] = _winners(votes, present)
    return coarse


def _winners(votes: Counts, roles: Sequence[Role]) -> NDArray[np.intp]:
    """Choose a family in each row and then a role in it, so that a colour does not lose for having many tones."""
    families = np.unique(["", *map(_family, roles)], return_inverse=True)[1]
    votes *= np.array([0, *(_WEIGHT_OF_FLOWERS if role.substance == "flower" else _WEIGHT for role in roles)])
    totals = np.column_stack([votes[:, families == family].sum(axis=1) for family in range(families.max() + 1)])
    winners: NDArray[np.intp] = (votes * (families == totals.argmax(axis=1)[:, None])).argmax(axis=1)
    return winners


def _family(role: Role) -> str:
    """Name what a role is a tone of: `cap.dark` of `cap`, and an artist's `color.8f1a14` of its hue."""
    name = role.id.partition(".")[0]
    if name != "color":
        return name
    hue, saturation, value = colorsys.rgb_to_hsv(*role.color)
    return f"grey {round(value)}" if saturation < _GREY_BELOW else f"hue {round(hue * _HUES) % _HUES}"


def _exposure(data: Values, voxels: NDArray[np.intp], under_sky: int) -> Counts:
    """Give the votes of some voxels, known by flat index, for their faces that have air beside them."""
    air = np.pad(data == 0, 1, constant_values=True)
    x, y, z = np.unravel_index(voxels, data.shape)
    places = np.ravel_multi_index((x + 1, y + 1, z + 1), air.shape)
    exposure = np.zeros(len(voxels), np.int64)
    for step, votes in zip(neighbour_steps(air.shape), _VOTES_OF_FACE, strict=True):
        exposure += votes * air.ravel()[places + step]
    tops = data.shape[1] - 1 - (data[:, ::-1] != 0).argmax(axis=1)
    exposure += under_sky * (y == tops[x, z])
    return exposure
