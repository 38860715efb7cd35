"""A mushroom at finer scales: its spots stand out as warts, and its gills are separate plates."""

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk
from voxolith_engine import Rng, SparseModel
from voxolith_genkit import Floats, Roles

from ._body import Body, CapSpace
from .build import MushroomDesign
from .roles import GILL, STEM_DARK

_WART_HEIGHT = 0.3  # native voxels
_FACING_DOWN = -0.2
_NARROWEST_GILL = 6.0  # fine voxels from plate to plate, at the rim


def refine_mushroom(design: MushroomDesign, k: int, rng: Rng) -> SparseModel:
    """Sample the body again, more closely than the native voxels do, and paint it at the new scale."""
    body, paint, noise = design.body, design.paint, gk.Noise(rng.bits())
    groove_depth = min(k // 4, 2)

    def warty_distance(points: gk.Points) -> Floats:
        cap = body.cap_space(points)
        distance = body.cap_distance(cap)
        near = np.nonzero((np.abs(distance) < 1) & (cap.up > 0.3))
        score = paint.spot_score(CapSpace(*(np.broadcast_to(part, distance.shape)[near] for part in cap)))
        distance[near] -= _WART_HEIGHT * gk.smoothstep(-0.15, 0.3, score - min(paint.spot_level, 9))
        return np.minimum(distance, body.stem_distance(points))

    def dress(cells: gk.Cells) -> Roles:
        # Only the gills are cut into, so elsewhere only the outermost cells show.
        shows = np.flatnonzero((cells.depth == 0) | (cells.normal.y < _FACING_DOWN))
        roles = cells.role.copy()
        roles[shows] = paint_finely(cells.point.take(shows), cells.depth[shows])
        return roles

    def paint_finely(points: gk.Points, depth: NDArray[np.uint8]) -> Roles:
        cap = body.cap_space(points)
        parts = body.parts(points, cap, 0.5 / k)
        roles = paint.roles(points, cap, parts, noise.signed(points, (k / 2.2, k / 3.5, k / 2.2)))
        gills = np.flatnonzero(parts == GILL)
        grooves = gills[_is_between_plates(body, cap.take(gills), k)]
        roles[grooves] = np.where(depth[grooves] < groove_depth, 0, STEM_DARK)
        return roles

    field = gk.Field.of(warty_distance, *body.bounds(), spacing=0.5)
    rule = gk.Smooth(roughness=0, jitter=0, detail=dress, detail_depth=groove_depth + 1)
    return gk.refine(design.model, k, rng, default=rule, field=field)


def _is_between_plates(body: Body, cap: CapSpace, k: int) -> NDArray[np.bool_]:
    pairs = max(round(np.pi * body.shape.cap_radius / max(body.form.gill_spacing, _NARROWEST_GILL / k)), 3)
    # Only every second plate runs in to the stem, where there is half the room.
    plates = gk.atan2(cap.z, cap.x) / gk.TAU * np.where(cap.out > 0.55, 2 * pairs, pairs)
    return (np.abs(plates - np.floor(plates) - 0.5) < np.where(cap.out > 0.55, 0.27, 0.33)) & (cap.out < 0.95)
