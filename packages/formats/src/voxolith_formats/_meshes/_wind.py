"""Wind: how far each point of a plant sways, and when.

Both depend on the point alone, and change so slowly that quads which meet still meet when they are bent.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._voxels._bricks import BRICKS_PER_PASS, by_value

# How far the top moves, as a share of the height. The first of these substances that a model has decides.
# Snow and moss go with whatever they lie on.
_SWAY = {"wood": 0.02, "fungus": 0.01, "grass": 0.06, "leaf": 0.04, "flower": 0.06, "fruit": 0.04, "other": 0.02}
_STILL = ("stone", "soil")
_GREEN = ("grass", "leaf", "flower")
_PLANTS = ("tree", "bush", "palm", "cactus", "groundcover", "mushroom")
# The turns by which the phase changes along each axis, over the model's longest side.
_PHASE_SLOPE = (0.3, 0.15, 0.2)
# A quad bends only at its corners, so it leaves the true curve by this times the sway, times the square of its
# length over the height. The gap that this opens is held to a share of a voxel.
_BOW, _WIDEST_GAP = 1.0, 0.1
_LOWEST_IN_LANDSCAPE = 0.26  # metres
_WIDEST_GAP_IN_HERBS = 0.6  # they are full of gaps anyway


class Wind(NamedTuple):
    """The sway of one model. Lengths are in metres, and places are measured from its anchor."""

    sway: float
    """How far a point of weight 1 should move. It is 0 for a model that stands still."""
    floor: float
    """The height up to which nothing moves: the ground, or the top of any stone."""
    height: float
    """From there to the top."""
    reach: float
    """How far the tips lie from the axis."""
    widest_gap: float = _WIDEST_GAP
    """In voxels."""

    def at(self, points: NDArray[np.floating]) -> NDArray[np.float64]:
        """Give the weight and the phase, in turns, of some points. Both lie from 0 to 1."""
        x, y, z = points.T.astype(np.float64)
        up, out = np.clip((y - self.floor) / self.height, 0, 1), (x * x + z * z) / self.reach**2
        along = _PHASE_SLOPE[0] * x + _PHASE_SLOPE[1] * (y - self.floor - self.height / 2) + _PHASE_SLOPE[2] * z
        weight = up * (up + out * (1 - up)) * (self.sway > 0)
        return np.clip(np.stack([weight, 0.5 + along / (2 * self.reach)], axis=1), 0, 1)

    def longest_quad(self, voxels_per_metre: float) -> float:
        """Give the length, in voxels, beyond which a bent quad would part from its neighbours."""
        if not self.sway:
            return math.inf
        return max(self.height * math.sqrt(self.widest_gap * voxels_per_metre / (_BOW * self.sway)), 1)


def wind_of(model: vx.Model) -> Wind:
    """Work out how a model sways."""
    sparse, scale, (x, ground, z) = model.to_sparse(), model.voxels_per_metre, model.anchor
    substances = _substances_in(model)
    floor = max(math.ceil(ground), _top_of(sparse, [role.substance in _STILL for role in model.roles]))
    height = _top_of(sparse, [role.substance in _SWAY for role in model.roles]) - floor
    share = next((share for substance, share in _SWAY.items() if substance in substances and height > 0), 0)
    height = max(height, 1)
    reach = max(abs(x), abs(model.size[0] - x), abs(z), abs(model.size[2] - z), height / 2)
    return Wind(share * height / scale, (floor - ground) / scale, height / scale, reach / scale)


def is_plant(entity: vx.Entity) -> bool:
    """Tell whether an entity is known to be a plant. One from an editor may as well be a house."""
    return entity.kind in _PLANTS or bool(entity.limbs) or not _substances_in(entity.model).isdisjoint(_GREEN)


def wind_in_landscape(entity: vx.Entity) -> Wind | None:
    """Give the wind of a plant among many. Nobody would see a mat move, and it would take ten times the triangles."""
    wind = wind_of(entity.model) if is_plant(entity) else None
    if not wind or wind.height < _LOWEST_IN_LANDSCAPE:
        return None
    return wind if entity.limbs else wind._replace(widest_gap=_WIDEST_GAP_IN_HERBS)


def _substances_in(model: vx.Model) -> set[str]:
    counts = model.role_counts()
    return {role.substance for role in model.roles if counts[role.id]}


def _top_of(model: vx.SparseModel, of_roles: list[bool]) -> int:
    """Give the height of the highest voxel of some roles, or 0 if there is none."""
    is_chosen, top = by_value(of_roles), 0
    for start in range(0, len(model.bricks) if any(of_roles) else 0, BRICKS_PER_PASS):
        bricks, layers = np.nonzero(is_chosen[model.bricks[start : start + BRICKS_PER_PASS]].any(axis=(1, 3)))
        top = int((model.coords[start + bricks, 1] * vx.BRICK + layers + 1).max(initial=top))
    return top
