"""A mushroom's shape."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._body import Body
from ._paint import DEEPEST_GROOVE, Paint
from .params import MushroomParams
from .roles import GILL, ROLES, SPOT, STEM

_WART_SPACING = 0.5  # design units between the samples that warts need


def build_mushroom(params: MushroomParams, rng: Rng) -> gk.Solid:
    """Shape the body, whose flesh is the stem's colour throughout, and paint what shows."""
    body = Body(params.shape, params.form, rng.branch("body"))

    def with_warts() -> gk.Field:
        return gk.Field.of(paint.warty_distance, *body.bounds(), spacing=_WART_SPACING)

    mushroom = gk.Solid(ROLES, gk.Mass.of(body.distance, *body.bounds()), STEM, rng, closer=with_warts)
    paint = Paint(body, params.look, mushroom.skin, rng.branch("paint"))
    mushroom.paint(paint, layers=DEEPEST_GROOVE + 1)

    counts = np.bincount(mushroom.skin_roles, minlength=len(ROLES) + 1).tolist()
    mushroom.stats.update(gills=counts[GILL], spots=counts[SPOT])
    mushroom.meta.update(species=params.species)
    return mushroom
