"""A rock at native scale."""

from dataclasses import dataclass

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Design, Rng, recolor

from ._beds import Beds, wear_ledges
from ._stones import gather_stones
from ._surface import Surface
from .params import RockParams
from .presets import SKINS
from .roles import CRACK, LICHEN, MID, MOSS, MOSS_DARK, ROLES, SNOW

_WIDEST_CHINK = 0.7  # voxels
_AROUND = np.indices((3, 3, 3)).reshape(3, -1).T - 1


@dataclass(frozen=True, eq=False)
class RockDesign(Design):
    """The native rock, with the shape and the paint that it was sampled from."""

    mass: gk.Mass
    surface: Surface


def build_rock(params: RockParams, rng: Rng) -> RockDesign:
    """Shape the stones, sink them into the ground and paint what shows."""
    mass, height = gather_stones(params.shape, params.form, rng.stream("stones"))
    mass.move((0, -int(params.shape.sink * height + 0.5), 0))
    beds = Beds(height, rng.stream("beds"))
    wear_ledges(mass, beds, params.form)
    if params.shape.cluster:
        _fill_pockets(mass)
    volume = _one_solid(mass)
    surface = Surface(params.look, mass, volume, beds, rng.stream("paint"))
    roles = surface.paint(volume)

    counts = np.bincount(roles, minlength=len(ROLES) + 1).tolist()
    stats = {
        "voxels": volume.count(),
        "rocks": 1 + params.shape.cluster,
        "surface": len(roles),
        "cracks": counts[CRACK],
        "moss": counts[MOSS] + counts[MOSS_DARK],
        "lichen": counts[LICHEN],
        "snow": counts[SNOW],
    }
    model = volume.crop(recolor(ROLES, SKINS[params.species]))
    return RockDesign(model, mass, surface, stats=stats, meta={"species": params.species})


def _fill_pockets(mass: gk.Mass) -> None:
    """Fill air that stones shut in but for a chink. Refined, it would be a bubble with a loose shell of its own."""
    is_air, outside = mass.distance > _WIDEST_CHINK / 2, gk.Volume(mass.size)
    outside.data[...] = is_air
    if outside.prune_floating():
        pockets = outside.voxels(is_air > outside.data).point.stacked()
        cells = tuple((pockets.astype(np.int64)[:, None] + _AROUND).T)
        mass.distance[cells] = np.minimum(mass.distance[cells], -1)


def _one_solid(mass: gk.Mass) -> gk.Volume:
    """Sample the mass, without the crumbs that grit can break off it. The inside stays the mid tone."""
    volume = mass.to_volume(MID)
    if volume.prune_floating():
        np.abs(mass.distance, out=mass.distance, where=volume.data == 0)
    return volume
