"""The shape of a group of mushrooms."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._bodies import grow_bodies, on_grid
from ._distance import sample
from ._paint import DEEPEST_GROOVE, Paint
from ._patterns import make_patterns
from .params import MushroomParams
from .roles import GILL, GILL_DARK, ROLES, SPOT, STEM

# Design units between the samples that warts and a skirt need, and the same from the `k` that shows more of them.
_SPACING, _CLOSE_SPACING, _CLOSE_FROM_K = 0.68, 0.5, 8
_FEWEST_LAYERS = 3.5  # with fewer there is no room for a cap on a stem, and the native voxels are reduced


def build_mushroom(params: MushroomParams, rng: Rng) -> gk.Solid:
    """Measure out the mushrooms, whose flesh is the stem's colour throughout, and paint what shows."""
    bodies, patterns = grow_bodies(params, rng.branch("bodies")), make_patterns(params, rng.branch("patterns"))
    fitted = on_grid(bodies, 1.0)
    field = sample(fitted, patterns, 1.0)
    group = gk.Solid(ROLES, gk.Mass(field.values, field.corner), STEM, rng)
    paint = Paint(params, fitted, patterns, group.skin, rng.branch("paint"))

    def field_at(k: float) -> gk.Field | None:
        if k < 1:  # the stems are centred on each dense grid
            has_room = k * field.values.shape[1] >= _FEWEST_LAYERS
            return sample(on_grid(bodies, 1 / k), patterns, 1 / k) if has_room else None
        warts = params.form.wart_height * bool(params.look.spots), min(paint.wart_outline, 0.0)
        return sample(bodies, patterns, _CLOSE_SPACING if k >= _CLOSE_FROM_K else _SPACING, warts)

    def roles_of(cells: gk.Cells) -> gk.Roles:
        if cells.k < 1:
            return Paint(params, on_grid(bodies, 1 / cells.k), patterns, cells, rng.branch("paint")).skin_roles
        return paint.skin_roles if cells.k == 1 else paint.fine(bodies, cells)

    group.sculpt(field_at).paint(roles_of, layers=DEEPEST_GROOVE + 1)
    counts = np.bincount(group.skin_roles, minlength=len(ROLES) + 1).tolist()
    group.stats.update(gills=counts[GILL] + counts[GILL_DARK], spots=counts[SPOT])
    group.meta.update(species=params.species)
    return group
