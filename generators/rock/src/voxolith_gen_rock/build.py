"""A rock's shape."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._beds import Beds
from ._close_up import close_up
from ._sculpting import planed, sculpt
from ._stones import gather_stones
from ._surface import Surface
from .params import RockParams
from .roles import CRACK, LICHEN, LICHEN_DARK, MID, MOSS, MOSS_DARK, MOSS_LIGHT, OCHRE, ROLES, SNOW

_GRAIN_HEIGHT = 0.07  # design units
_ROUGH_ENOUGH = 0.5  # chips this deep, but for level laminae, hide the grain, which takes a quarter of the time


def build_rock(params: RockParams, rng: Rng) -> gk.Solid:
    """Put the stones together from blocks, weather them, and paint what shows."""
    beds = Beds(rng.branch("beds"))
    stones = gather_stones(params.shape, params.form, beds, rng.branch("stones"))
    mass = sculpt(stones, beds, params.form, rng.branch("sculpting"))
    grain = _GRAIN_HEIGHT * (params.form.chipping < _ROUGH_ENOUGH or params.form.ledges > 0)
    rock = gk.Solid(ROLES, planed(mass) if params.form.planed else mass, MID, rng, roughness=grain)
    surface = Surface(params, stones, mass, rock, beds, rng.branch("paint"))
    rock.paint(surface).sculpt(lambda k: close_up(stones, mass, rock, params.form, surface.relief()) if k > 1 else None)

    counts = np.bincount(rock.skin_roles, minlength=len(ROLES) + 1).tolist()
    rock.stats.update(
        rocks=1 + params.shape.cluster,
        surface=len(rock.skin),
        cracks=counts[CRACK],
        moss=counts[MOSS] + counts[MOSS_DARK] + counts[MOSS_LIGHT],
        lichen=counts[LICHEN] + counts[LICHEN_DARK] + counts[OCHRE],
        snow=counts[SNOW],
    )
    rock.meta.update(species=params.species)
    return rock
