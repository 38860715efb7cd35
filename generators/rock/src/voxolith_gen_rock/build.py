"""A rock's shape."""

from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, Shape

from ._beds import Beds
from ._close_up import close_up
from ._sculpting import planed, sculpt
from ._stones import gather_stones
from ._surface import Surface
from ._tufts import Tufted
from .params import RockParams
from .roles import CRACK, LICHEN, LICHEN_DARK, MID, MOSS, MOSS_DARK, MOSS_LIGHT, OCHRE, ROLES, SNOW

_DIPS = (0.5, 1.25)  # the gentlest and the steepest, over the one asked for
_EVEN_DIPS = (2.39, 4.76, 7.13, 9.46, 11.31, 14.04, 18.43, 26.57, 45)  # degrees: a rise of 1 in a whole number
_GRAIN_HEIGHT = 0.07  # design units
_ROUGH_ENOUGH = 0.5  # chips this deep, but for level laminae, hide the grain, which takes a quarter of the time


def build_rock(params: RockParams, rng: Rng) -> Shape:
    """Put the stones together from blocks, weather them, paint what shows, and plant the tufts."""
    params, beds = _with_own_dip(params, rng.branch("dip")), Beds(rng.branch("beds"))
    stones = gather_stones(params.shape, params.form, beds, rng.branch("stones"))
    mass = sculpt(stones, beds, params.form, rng.branch("sculpting"))
    grain = _GRAIN_HEIGHT * (params.form.chipping < _ROUGH_ENOUGH or params.form.ledges > 0)
    rock = gk.Solid(ROLES, planed(mass) if params.form.planed else mass, MID, rng, roughness=grain)
    surface = Surface(params, stones, mass, rock, beds, rng.branch("paint"))
    rock.paint(surface).sculpt(lambda k: close_up(stones, mass, rock, params.form, surface.relief()) if k > 1 else None)

    is_green = params.look.moss > 0 and not params.look.snow
    shape = Tufted(rock, params.form.tufts, rng.branch("tufts"), is_green=is_green) if params.form.tufts else rock

    counts = np.bincount(rock.skin_roles, minlength=len(ROLES) + 1).tolist()
    shape.stats.update(
        voxels=shape.model.count(),
        rocks=1 + params.shape.cluster,
        surface=len(rock.skin),
        cracks=counts[CRACK],
        moss=counts[MOSS] + counts[MOSS_DARK] + counts[MOSS_LIGHT],
        lichen=counts[LICHEN] + counts[LICHEN_DARK] + counts[OCHRE],
        snow=counts[SNOW],
    )
    shape.meta.update(species=params.species)
    return shape


def _with_own_dip(params: RockParams, rng: Rng) -> RockParams:
    """Tip the ledges and the painted strata by one factor, so that they still agree."""
    form, look = params.form, params.look
    if not form.dip_stray:
        return params
    factor = gk.mix(1, rng.uniform(*_DIPS), form.dip_stray) * (-1 if rng.random() < form.dip_stray / 2 else 1)
    if form.squared and abs(form.ledge_tilt_deg) > 1:  # even stairs read as one plane
        dip = abs(form.ledge_tilt_deg * factor)
        factor *= min(_EVEN_DIPS, key=lambda even: abs(even - dip)) / dip
    return replace(
        params,
        form=replace(form, ledge_tilt_deg=min(max(form.ledge_tilt_deg * factor, -90.0), 90.0)),
        look=replace(look, strata_tilt_deg=look.strata_tilt_deg * factor),
    )
