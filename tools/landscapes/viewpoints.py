"""Where to stand in a world, by its record."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .standing import View

_SQUARE = 50  # metres
_TREE, _ELBOW_ROOM = 1, 2.5  # metres high, and metres
_CROWN, _ROCK = 0.2, 1.0  # how far to keep from a plant and from a rock, over its height
_CLEAR_AHEAD = 8  # metres in which the land may not rise like a wall
_GENTLE = 0.5  # the rise over a metre

Record = dict[str, Any]


def costly_views(record: Record) -> list[View]:
    """Look across the map from its summit, and into its thickest wood and its thickest ground cover."""
    heights, (x, z, tall) = np.array(record["ground"]["heights"]).T, _stands(record).T
    summit = np.add(np.unravel_index(heights.argmax(), heights.shape), record["origin"])
    views = [_toward(summit, np.add(record["origin"], np.divide(record["area"], 2)))._replace(pitch=-12)]
    for weights in (tall**2, np.ones_like(tall)):
        sums, *edges = np.histogram2d(x, z, [max(side // _SQUARE, 1) for side in record["area"]], weights=weights)
        corner = np.array(
            [edges[axis][index] for axis, index in enumerate(np.unravel_index(sums.argmax(), sums.shape))]
        )
        views.append(_toward(corner, corner + 1))
    return views


def in_the_open(record: Record, view: View) -> View:
    """Move to the nearest dry and gentle place that has nothing tall, and no cliff, just in front of the lens."""
    heights, waters = (np.array(record["ground"][name], float).T for name in ("heights", "water_heights"))
    places = np.argwhere(np.isnan(waters) & (np.hypot(*np.gradient(heights)) < _GENTLE)) + record["origin"]
    is_tall = (stands := _stands(record))[:, 2] > _TREE
    tall, room = stands[is_tall, :2], (_ELBOW_ROOM + _widths(record) * stands[:, 2])[is_tall]
    nearest = places[np.argsort(np.linalg.norm(places - view[:2], axis=1), kind="stable")]
    eye, ahead = view.height, _fan_ahead(view) - record["origin"]
    x, z = next(
        place
        for place in nearest
        if (np.linalg.norm(tall - place, axis=1) > room).all()
        and _heights_at(heights, place + ahead).max() < _heights_at(heights, place[None] - record["origin"]) + 2 * eye
    ).tolist()
    return view._replace(x=x, z=z)


def _widths(record: Record) -> NDArray[np.float64]:
    generators = vx.discover().generators
    rocks = {
        id_
        for id_, asset in record["assets"].items()
        if asset["code"] and generators[vx.decode(asset["code"]).generator].kind == "rock"
    }
    return np.array([_ROCK if one["asset"] in rocks else _CROWN for one in record["placements"]])


def _fan_ahead(view: View) -> NDArray[np.float64]:
    """Give some offsets in the near half of a view."""
    bearings, reaches = np.meshgrid(np.radians(view.yaw + np.array([-25, 0, 25])), np.arange(1, _CLEAR_AHEAD + 1))
    return -np.array([reaches * np.sin(bearings), reaches * np.cos(bearings)], np.float64).reshape(2, -1).T


def _heights_at(heights: NDArray[np.float64], places: NDArray[Any]) -> NDArray[np.float64]:
    return heights[tuple(np.clip(np.rint(places).astype(int), 0, np.subtract(heights.shape, 1)).T)]


def _stands(record: Record) -> NDArray[np.float64]:
    """Give each placement's x, z and height."""
    return np.array([(*one["position"][::2], record["assets"][one["asset"]]["height"]) for one in record["placements"]])


def _toward(place: NDArray[Any], target: NDArray[Any]) -> View:
    return View(float(place[0]), float(place[1]), math.degrees(math.atan2(*(place - target))))
