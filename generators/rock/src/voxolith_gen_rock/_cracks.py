"""Cracks. Each crosses one block and ends at its joints, and a lesser one ends on it, so they meet in Ts."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import inline_kernel
from voxolith_genkit import Floats

from ._blocks import QUARTER_TURN, UNBROKEN
from .params import RockForm

_CRACKED = (0.7, 1.0)  # the share of the blocks that have a crack, with the fewest cracks and the most
_TILTS = (
    np.array((1.15, 0.2)),
    np.array((1.95, 0.8)),
)  # radians: the least and most of the two planes' normals from upright
_SQUARE_TILTS = np.array((1.35, 0.1)), np.array((1.8, 0.3))
_STRAY = 3.0  # design units from the block's centre
_VEINED, _VEIN_OPENING = 0.15, 1.5  # the least share of the stones that have a vein, and its width in cracks
_BRANCH_WIDTH = 0.8  # of the main crack's
_WANDER, _OFF_CENTRE = 1.1, 0.25  # design units
_FADE, _LEAST_REACH = 2.0, 0.4  # how quickly a crack closes toward its end, and the noise at which the shortest do
_GRAZING = 1.02  # just over 1: where a plane only grazes the surface, its line would widen into a blot


def crack_planes(amount: float, labels: gk.Indices, centres: gk.Vectors, form: RockForm, rng: Rng) -> Floats:
    """Give `[label, crack]` rows: a normal, an offset, and 1 if it is open. The first is steep, the other flat."""
    draws, planes = rng.random((4, len(centres), 2)), np.empty((len(centres), 2, 5))
    planes[..., :3] = gk.direction(draws[0] * gk.TAU, gk.mix(*_TILTS, draws[1]) * (not form.prism_width))
    if form.squared and not (form.prism_width or form.veined):  # a crack askew to the grid is drawn as a broad zigzag
        planes[..., :3] = gk.direction(np.floor(4 * draws[0]) * QUARTER_TURN, gk.mix(*_SQUARE_TILTS, draws[1]))
    planes[..., 3] = gk.dot(planes[..., :3], centres[:, None]) + _STRAY * (2 * draws[2] - 1)
    planes[..., 4] = draws[3] < (gk.mix(*_CRACKED, amount) if amount else 0)
    if form.prism_width:  # a level crack through the voxels' centres could blot a whole top
        planes[..., 3] = np.floor(planes[..., 3]) + _OFF_CENTRE
    if form.veined:  # a vein is one ring, right round its stone
        planes[..., 4] *= _VEIN_OPENING * (draws[3] < _VEINED + amount)
        planes[:, 0, 3] = gk.dot(planes[:, 0, :3], centres)
    if form.veined or form.ledges:
        planes[:, 1, 3] = UNBROKEN
    by_label = np.zeros((256, *planes.shape[1:]))
    by_label[labels] = planes
    return by_label


@inline_kernel
def beside_crack(planes: Floats, block: int, crack: int, point: Vec3, normal: Vec3, wander: float) -> float:
    """Give the signed distance along the surface to one of a block's cracks."""
    x, y, z = planes[block, crack, 0], planes[block, crack, 1], planes[block, crack, 2]
    grazing = normal[0] * x + normal[1] * y + normal[2] * z
    off_plane = point[0] * x + point[1] * y + point[2] * z - planes[block, crack, 3] + _WANDER * wander
    return float(off_plane / np.sqrt(_GRAZING - grazing * grazing))


@inline_kernel
def crack_opening(planes: Floats, block: int, amount: float, noise: float) -> float:
    """Give how open a block's cracks are, from 0 to 1. They close where some signed noise is high."""
    return float(planes[block, 0, 4] * min(max(_FADE * (amount + _LEAST_REACH - noise), 0.0), 1.0))


@inline_kernel
def crack_gap(main: float, branch: float) -> float:
    """Give the distance to the nearer crack. The branch lies on only one side of the main one."""
    return min(abs(main), max(abs(branch) / _BRANCH_WIDTH, main))
