"""Shaping each stone and bringing the stones together."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import parallel_map

from .params import RockForm, RockShape

# A label is 32 * the stone's tone (one of 8) + its face: 0 for weathered stone, PIT, or a fracture's number.
LABELS_PER_STONE = 32
STONE_TONES = 8
PIT = 31

_SMALLEST_RADIUS = 1.0  # voxels
_LARGEST_EXTRA = 0.9  # of the main stone's size
_WORTH_THREADS = 80  # the size up to which a stone is mostly Python's work, which threads only slow down
_ROOM_FOR_PITS = 40 * 40  # a size squared: as many pits would crumble a smaller stone
_CHIP_DEPTH = 0.1
_FLOOR = 0


def gather_stones(shape: RockShape, form: RockForm, rng: Rng) -> tuple[gk.Mass, float]:
    """Give the main stone and its extras as one mass that stands on y = 0, and the main stone's height."""
    layout = rng.branch("layout")
    first_heading = layout.uniform(0, gk.TAU)
    draws = layout.random((shape.cluster, 3))
    ratios = np.minimum(shape.cluster_scale * np.sort(0.55 + 0.7 * draws[:, 0])[::-1], _LARGEST_EXTRA)
    sizes = [shape.size, *(shape.size * ratios).tolist()]
    yaws = [layout.branch("yaw").uniform(-0.3, 0.3), *(draws[:, 1] * math.pi).tolist()]

    def make(number: int) -> gk.Mass:
        label = number % STONE_TONES * LABELS_PER_STONE
        return _shape_stone(shape, form, sizes[number], yaws[number], label, rng.branch(f"stone {number}"))

    stones = list((parallel_map if shape.size > _WORTH_THREADS else map)(make, range(len(sizes))))
    nestle = form.nestle + 0.2 * max(shape.roughness - 0.1, 0)  # or lumpy stones would meet only at their tips
    for number, stone in enumerate(stones[1:], 1):
        azimuth = first_heading + number * gk.GOLDEN_ANGLE + draws[number - 1, 2] * 0.5
        stone.slide_against(stones[:number], gk.direction(azimuth, math.pi / 2), nestle * sizes[number])
    height = float(stones[0].reach((0, 1, 0))[0])
    return gk.Mass.union(stones) if shape.cluster else stones[0], height


def _shape_stone(shape: RockShape, form: RockForm, size: float, yaw: float, label: int, rng: Rng) -> gk.Mass:
    # Fractures take stone away, and lumps and square corners add to it. Allow for both, so that the size is true.
    taken = shape.facet_depth * 0.3 * shape.facets / (shape.facets + 6)
    added = 0.7 * max(shape.roughness - 0.1, 0) + 0.015 * max(shape.exponent - 4, 0)
    allowance = (1 + taken) / (1 + added)
    half = np.array([0.5, shape.aspect / (1 + form.centre_height), shape.elongation / 2]) * size * allowance
    radii = np.maximum(half, _SMALLEST_RADIUS)
    centre = (0.0, radii[1] * form.centre_height, 0.0)
    stone = gk.blob(
        radii,
        rng.branch("lump"),
        centre=centre,
        exponent=shape.exponent,
        roughness=shape.roughness,
        detail=shape.detail,
        yaw=yaw,
        floor=_FLOOR,
        label=label,
    )
    _keep_core(stone)
    gk.facet(stone, shape.facets, shape.facet_depth, rng.branch("breaks"), centre=centre, first_label=label + 1)
    _keep_core(stone)
    grit = min(shape.grit * 0.6, 0.25 * radii.min())
    if form.prism_width:
        stone = _split_into_prisms(stone, max(form.prism_width * size, 3.0), 0.4 + 1.8 * grit, rng.branch("prisms"))
    elif shape.facets:
        gk.facet(stone, shape.facets, _CHIP_DEPTH, rng.branch("chips"), centre=centre)
    stone.trim(2 + math.ceil(2 * shape.grit + 0.2 * shape.roughness * size))
    if shape.facets and not form.prism_width:  # a real break is never as flat as a saw cut
        stone.roughen(0.1 * shape.roughness * size, max(size / 6, 2), rng.branch("swell"))
    stone.roughen(grit, 2.8, rng.branch("grit"))
    pits = math.ceil(form.pits * min(size * size / _ROOM_FOR_PITS, 1))
    _dissolve_pits(stone, pits, size, label + PIT, rng.branch("pits"))
    _keep_core(stone)
    return stone


def _keep_core(stone: gk.Mass) -> None:
    """Keep a few voxels at the origin, whatever is done to the smallest stone."""
    x, z = -stone.corner[0], -stone.corner[2]
    core = stone.distance[max(x - 1, 0) : max(x + 1, 0), 0, max(z - 1, 0) : max(z + 1, 0)]
    np.minimum(core, -0.75, out=core)


def _split_into_prisms(stone: gk.Mass, width: float, overlap: float, rng: Rng) -> gk.Mass:
    """Stand six-sided columns on a honeycomb, each about as tall as the stone was there.

    They overlap by more than grit can wear away, or it would open pockets of air between them.
    """
    rings = math.ceil(max(stone.size) / width)
    across, down = np.mgrid[-rings : rings + 1, -rings : rings + 1].reshape(2, -1)
    turn = rng.uniform(0, gk.TAU)
    sides = gk.direction(turn + np.arange(6) * gk.TAU / 6, math.pi / 2) * (1, 0, 1)
    feet = (across[:, None] * sides[0] + down[:, None] * sides[1]) * width
    solid = stone.distance < 0
    tops = np.pad((solid * np.arange(1, stone.size[1] + 1, dtype=np.int16)[:, None]).max(axis=1), 1)
    x, _, z = np.clip(np.floor(feet) - stone.corner + 1, 0, np.add(stone.size, 1)).astype(np.int64).T
    standing = tops[x, z] > 0.15 * tops.max()
    prisms = []
    for foot, top in zip(feet[standing], tops[x, z][standing].tolist(), strict=True):
        # Columns break at their own heights, and lower toward the edge, which makes the steps.
        top *= 1.06 - rng.random() * 0.4 * min(float(gk.length(foot)) / (1.5 * width) + 0.2, 1)
        lid = gk.direction(rng.uniform(0, gk.TAU), rng.uniform(0.0, 0.25))
        walls = gk.dot(sides, foot) + width / 2 + overlap + rng.uniform(0, 0.06 * width, 6)
        reach = 0.7 * width + 1.2 * overlap + 3.5
        prism = gk.Mass.block(foot - (reach, 0, reach), foot + (reach, top + 0.2 * width + 4, reach))
        planes = gk.Planes(np.vstack((sides, lid)), np.append(walls, gk.dot(lid, foot + (0, max(top, 1.0), 0))))
        prism.cut(planes, rng.integer(0, STONE_TONES - 1) * LABELS_PER_STONE + np.array([0] * 6 + [1]))
        prisms.append(prism)
    return gk.Mass.union(prisms)


def _dissolve_pits(stone: gk.Mass, count: int, size: float, label: int, rng: Rng) -> None:
    """Scoop out a few large hollows and many small ones, in swarms."""
    if count:
        skin = stone.to_volume(1).surface().point
        swarms = gk.Noise(rng.bits()).value(skin, 4 / size) * 0.1 + rng.random(len(skin.x))
        chosen = np.argsort(np.where(skin.y > 2, -swarms, 0), kind="stable")[:count]
        spread = rng.random(len(chosen))
        stone.hollow(skin.take(chosen).stacked(), size * (0.026 + 0.06 * spread * spread * spread), label)
