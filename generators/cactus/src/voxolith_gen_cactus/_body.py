"""What every kind of body gives, for one plant that is 1 tall and stands on the origin."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from .params import CactusParams

UP = np.array([0, 1.0, 0])
ACROSS_THE_SUN = gk.SUNWARD + math.pi / 2
"""The bearing along which an arm or an offset neither shades the plant nor is shaded by it."""
_WITHERED = np.arange(len(role.ROLES) + 1)
_WITHERED[role.SKIN_DARK : role.SKIN_EDGE + 1] = role.CORK_DARK, role.CORK, role.CORK, role.CORK
_WITHERED[role.BLADE_DARK : role.BLADE_EDGE + 1] = role.BLADE_DRY
_CORK_HEIGHT, _CORK_WANDER = 0.8, 0.9  # of the plant at no health, and of that


class Sites(NamedTuple):
    """Places on the skin, and the way out from each."""

    point: gk.Vectors
    normal: gk.Vectors


NOWHERE = Sites(np.empty((0, 3)), np.empty((0, 3)))


class Body(NamedTuple):
    """One plant's closed skins, and where things grow from them."""

    points: gk.Vectors
    """`[skins, rows, columns, 3]`."""
    roles: gk.Indices
    areoles: Sites
    buds: Sites
    core: gk.Skeleton | None = None
    """The woody axis of a column and its arms."""


def organ_count(params: CactusParams, size: float) -> float:
    """Give about how many arms, pads or blades a plant has, at some share of the first one's height."""
    return gk.mix(*params.form.count, params.shape.growth) * size


def tone(light: gk.Floats, darkest: int = role.SKIN_DARK) -> gk.Indices:
    """Give four roles that follow one another, from the darkest under 1 to the edge's from 3 up."""
    return darkest + np.clip(light, 0, 3).astype(int)


def middles(points: gk.Vectors) -> gk.Points:
    """Give the middle of each patch."""
    return gk.Points(*np.moveaxis((points[:, 1:, 1:] + points[:, :-1, :-1]) / 2, -1, 0))


def corked(body: Body, health: float, rng: Rng) -> Body:
    """Turn the skin to cork, or dry the blades, in tongues that climb from the ground."""
    at, noise = middles(body.points), gk.Noise(rng.bits())
    reach = _CORK_HEIGHT * (1 - health) * (1 + _CORK_WANDER * noise.signed(at, (30, 5, 30)))
    return body._replace(roles=np.where(np.abs(at.y) < reach, _WITHERED[body.roles], body.roles))


def scaled_to_one(body: Body) -> Body:
    """Scale a body about the origin until it is 1 tall."""
    factor = 1 / body.points[..., 1].max()
    areoles, buds = (Sites(sites.point * factor, sites.normal) for sites in (body.areoles, body.buds))
    return body._replace(points=body.points * factor, areoles=areoles, buds=buds)
