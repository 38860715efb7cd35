"""A cactus's shape."""

import math
from dataclasses import replace
from itertools import chain

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._body import ACROSS_THE_SUN, Body, Sites, corked
from ._pads import grow_pads
from ._ribs import grow_ribs
from ._rosette import grow_rosette
from ._trimmings import grow_flowers, grow_fruit, grow_spines
from .params import CactusParams

_BODIES = {"ribs": grow_ribs, "pads": grow_pads, "rosette": grow_rosette}
_CORE = gk.Bark(
    roles=gk.BarkRoles(role.FLESH, role.SKIN_MID, *(role.SKIN_MID,) * 2, role.SKIN_LIGHT, *(role.SKIN_MID,) * 3)
)
_LEANING = (0.3, 1.0)  # of the form's lean
_STRAY = 0.6  # radians
_CROWDING = {"ribs": 1.16, "pads": 0.9, "rosette": 0.62}  # of two plants' reach: how far apart they stand
_SMALLEST_SPINES = 0.4  # of their length: spines shrink more slowly than an offset does
_LOW = 0.3  # of the first plant's height: what is above this does not crowd an offset
_FEWEST_VOXELS_FOR_RIBS = 1.6  # in a column's radius: a thinner one is drawn as its core
_SMALLEST_BLOOM = 0.8  # voxels: a smaller flower or fruit is left out of a coarse grid
_ROOM_FOR_FLOWERS = 0.085  # of the height
_FLOOR, _HEADROOM = 0.05, 0.3  # design units


def build_cactus(params: CactusParams, rng: Rng) -> gk.Plant:
    """Grow the plant and its offsets, and set spines and the season's flowers or fruit on them."""
    form, look, height = params.form, params.look, params.shape.height
    bodies, spines, blooms = _grow_plants(params, rng), [], list[Sites]()
    for number, body in enumerate(bodies):
        own, size = rng.branch(f"trimmings {number}"), float(body.points[..., 1].max()) / height
        length = form.spine_length * look.spines * height * gk.mix(_SMALLEST_SPINES, 1, size)
        spines.append((body.areoles, length, own))
        blooms.append(_open_buds(body.buds, size, params, own.branch("buds")))
    crop = [part for sites in blooms for part in _crop(sites, params, rng.branch("crop"))]

    cores = [body.core for body in bodies if body.core is not None]
    wood = [gk.Wood(gk.Skeleton.join(cores), _CORE)] if cores else []
    points, roles = np.concatenate([body.points for body in bodies]), np.concatenate([body.roles for body in bodies])
    skin = gk.Sheets(points, roles, inside=role.FLESH)

    def parts(k: float) -> list[gk.Part]:
        if k < 1 and not cores:
            return []
        tufts = (grow_spines(sites, form.spines, length, k, own.branch("spines")) for sites, length, own in spines)
        shows_crop = k >= 1 or form.flower_size * height * k >= _SMALLEST_BLOOM
        shows_ribs = k >= 1 or form.radius * height * k >= _FEWEST_VOXELS_FOR_RIBS
        return [
            *wood,
            *crop * shows_crop,
            *[skin] * shows_ribs,
            *chain(*tufts),
        ]  # a fruit drawn later would pierce the skin

    cactus = gk.Plant(role.ROLES, parts, rng)
    cactus.stats.update(plants=len(bodies), segments=len(points), blooms=sum(len(sites.point) for sites in blooms))
    cactus.meta.update(species=form.species, season=look.season)
    return cactus


def _open_buds(buds: Sites, size: float, params: CactusParams, rng: Rng) -> Sites:
    """Choose the buds that bear this season. An offset under half the height is too young for any."""
    form, season = params.form, params.look.season
    bears = (season == form.flowers_in or gk.SEASONS[season].fruits) and form.flower_size > 0
    is_open = rng.random(len(buds.point)) < params.look.bloom * bears * (2 * size - 1)
    return Sites(buds.point[is_open], buds.normal[is_open])


def _crop(buds: Sites, params: CactusParams, rng: Rng) -> list[gk.Sheets]:
    """Give the open buds their flowers and their fruit."""
    form, season = params.form, params.look.season
    flowers = (rng.random(len(buds.point)) < form.overlap * (season == "summer")) ^ (season == form.flowers_in)
    return [
        grow(Sites(buds.point[which], buds.normal[which]), form.flower_size * params.shape.height)
        for grow, which in ((grow_fruit, ~flowers), (grow_flowers, flowers))
        if which.any()
    ]


def _grow_plants(params: CactusParams, rng: Rng) -> list[Body]:
    """Grow the first plant on the origin, and each offset beside it, in design units."""
    layout, bodies = rng.branch("layout"), list[Body]()
    height = params.shape.height * (1 - min(params.form.flower_size, _ROOM_FOR_FLOWERS)) - _HEADROOM
    aside = ACROSS_THE_SUN + math.pi * layout.integer(0, 1) + layout.uniform(-_STRAY, _STRAY)  # of the first offset
    first_heading, form = aside - gk.GOLDEN_ANGLE, params.form
    spots = np.empty((0, 4))  # each plant's foot and its reach
    for number in range(1 + max(params.shape.offsets + layout.integer(*sorted(form.more)), 0)):
        own, size = rng.branch(f"plant {number}"), layout.uniform(*form.offset_sizes) if number else 1.0
        body = corked(_BODIES[form.body](params, size, own), params.look.health, own.branch("cork"))
        way = gk.direction(first_heading + number * gk.GOLDEN_ANGLE, math.pi / 2) * (1, 0, 1)
        reach = _CROWDING[form.body] * _reach(body.points, 1 if number else _LOW) * size * height
        foot = way * _clear_along(way, reach, spots)
        spots = np.vstack((spots, (*foot, reach)))
        bodies.append(_placed(body, size * height, foot, way * form.lean * layout.uniform(*_LEANING)))
    return bodies


def _clear_along(way: gk.Vectors, reach: float, spots: gk.Floats) -> float:
    """Give how far out along a bearing a plant must stand, to be past all those that are in its way."""
    along, rooms = gk.dot(spots[:, :3], way), spots[:, 3] + reach
    overlaps = rooms * rooms - (gk.dot(spots[:, :3], spots[:, :3]) - along * along)
    return float((along + np.sqrt(np.abs(overlaps)))[overlaps > 0].max(initial=0))


def _reach(points: gk.Vectors, below: float) -> float:
    return float(gk.length(points[points[..., 1] <= below] * (1, 0, 1)).max())


def _placed(body: Body, height: float, foot: gk.Vectors, lean: gk.Vectors) -> Body:
    def moved(points: gk.Vectors) -> gk.Vectors:
        return (points + lean * points[..., 1:2]) * height + foot

    points = moved(body.points)
    points[..., 1] = np.maximum(points[..., 1], _FLOOR)
    areoles, buds = (
        Sites(point[point[:, 1] > 1], normal[point[:, 1] > 1])
        for point, normal in ((moved(sites.point), sites.normal) for sites in (body.areoles, body.buds))
    )
    if body.core is None:
        return Body(points, body.roles, areoles, buds)
    core = replace(
        body.core,
        start=body.core.start + lean * body.core.start[:, 1:2],
        end=body.core.end + lean * body.core.end[:, 1:2],
    )
    return Body(points, body.roles, areoles, buds, core.scaled(height, foot).thickened(height))
