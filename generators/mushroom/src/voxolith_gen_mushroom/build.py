"""A mushroom at native scale."""

from dataclasses import dataclass

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Design, Rng, recolor

from ._body import Body
from ._paint import Paint
from .params import MushroomParams
from .presets import SKINS
from .roles import CAP, GILL, ROLES, SPOT, STEM


@dataclass(frozen=True, eq=False)
class MushroomDesign(Design):
    """The native mushroom, with the shape and the paint that it was sampled from."""

    body: Body
    paint: Paint


def build_mushroom(params: MushroomParams, rng: Rng) -> MushroomDesign:
    """Sample the body, whose flesh is the stem's colour throughout, and paint what shows."""
    body = Body(params.shape, params.form, rng.stream("body"))
    field = gk.Field.of(body.distance, *body.bounds())
    volume = gk.Mass(field.values, field.corner).to_volume(STEM)
    volume.prune_floating()

    skin = volume.surface()
    cap = body.cap_space(skin.point)
    parts = body.parts(skin.point, cap, 0.5)
    paint = Paint(body, params.look, cap.take(parts == CAP), rng.stream("paint"))
    roles = paint.roles(skin.point, cap, parts, np.zeros(len(skin), np.float32))
    volume.paint(skin, roles)

    counts = np.bincount(roles, minlength=len(ROLES) + 1).tolist()
    stats = {"voxels": volume.count(), "gills": counts[GILL], "spots": counts[SPOT]}
    model = volume.crop(recolor(ROLES, SKINS[params.species]))
    return MushroomDesign(model, body, paint, stats=stats, meta={"species": params.species})
