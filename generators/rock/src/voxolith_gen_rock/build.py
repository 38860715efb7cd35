"""A rock's shape."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._beds import Beds, wear_ledges
from ._stones import gather_stones
from ._surface import Surface
from .params import RockParams
from .roles import CRACK, LICHEN, MID, MOSS, MOSS_DARK, ROLES, SNOW

_WIDEST_CHINK = 0.7  # design units
_GRAIN_HEIGHT = 0.2  # design units
_AROUND = np.indices((3, 3, 3)).reshape(3, -1).T - 1


def build_rock(params: RockParams, rng: Rng) -> gk.Solid:
    """Shape the stones, sink them into the ground and paint what shows."""
    mass, height = gather_stones(params.shape, params.form, rng.branch("stones"))
    mass.move((0, -int(params.shape.sink * height + 0.5), 0))
    beds = Beds(height, rng.branch("beds"))
    wear_ledges(mass, beds, params.form)
    if params.shape.cluster:
        _fill_pockets(mass)
    rock = gk.Solid(ROLES, mass, MID, rng, roughness=_GRAIN_HEIGHT)
    rock.paint(Surface(params.look, mass, rock, beds, rng.branch("paint")), layers=2)

    counts = np.bincount(rock.skin_roles, minlength=len(ROLES) + 1).tolist()
    rock.stats.update(
        rocks=1 + params.shape.cluster,
        surface=len(rock.skin),
        cracks=counts[CRACK],
        moss=counts[MOSS] + counts[MOSS_DARK],
        lichen=counts[LICHEN],
        snow=counts[SNOW],
    )
    rock.meta.update(species=params.species)
    return rock


def _fill_pockets(mass: gk.Mass) -> None:
    """Fill air that stones shut in but for a chink. Refined, it would be a bubble with a loose shell of its own."""
    is_air, outside = mass.distance > _WIDEST_CHINK / 2, gk.Volume(mass.size)
    outside.data[...] = is_air
    if outside.prune_floating():
        pockets = outside.voxels(is_air > outside.data).point.stacked()
        cells = tuple((pockets.astype(np.int64)[:, None] + _AROUND).T)
        mass.distance[cells] = np.minimum(mass.distance[cells], -1)
