"""A rock at finer scales: the same distance field and paint, with grain, and cracks that are cut in."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import DenseModel, Rng, SparseModel
from voxolith_genkit import Roles

from .build import RockDesign
from .roles import CRACK, DARK, MOSS, MOSS_DARK, SNOW

_GRAIN_SIZE = 1.7  # fine voxels
_PEBBLE_CELLS = 64**3


def refine_rock(design: RockDesign, k: int, rng: Rng) -> SparseModel:
    """Refine the mass, and paint its surface again at the new scale."""
    surface, mass = design.surface, design.mass
    face_tones = gk.Field(surface.label_tones.take(mass.labels), mass.corner)
    crack_width = max(0.1 + 0.2 * surface.look.cracks, 0.6 / k)

    def weather(cells: gk.Cells) -> Roles:
        gap, is_outermost = surface.cracks.gap(cells.point, cells.normal), cells.depth == 0
        outer = np.flatnonzero(is_outermost)
        points = cells.point.take(outer)
        grain = 0.95 * surface.grain(points, k / _GRAIN_SIZE) + 0.5 * surface.grain(points, 1.3)
        painted = surface.roles(points, cells.normal.take(outer), face_tones.at(points), grain)
        is_bare = (painted != MOSS) & (painted != MOSS_DARK) & (painted != SNOW)
        painted[is_bare & (gap[outer] < crack_width * (1.9 + 2 * grain))] = DARK
        painted[is_bare & (gap[outer] < crack_width)] = 0
        roles = np.where(gap < crack_width + 1.5 / k, np.uint8(CRACK), cells.role)
        roles[outer] = painted
        return roles

    rule = gk.Smooth(roughness=0.2, rough_scale=1.5 * k + 2, jitter=0, detail=weather, detail_depth=2)
    model = gk.refine(design.model, k, rng, default=rule, field=mass.field().sharpened(), faces="outside")
    return _without_crumbs(model) if math.prod(model.size) <= _PEBBLE_CELLS else model


def _without_crumbs(model: SparseModel) -> SparseModel:
    """Drop the loose voxels that grain leaves at a thin edge. Only on a pebble are they a share worth the search."""
    volume = gk.Volume(model.size)
    volume.data[...] = model.to_dense()
    volume.prune_floating()
    return DenseModel(volume.data, model.roles, model.anchor, model.voxels_per_metre).to_sparse()
