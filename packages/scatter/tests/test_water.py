"""The rules that water keeps in every world, read from the record as a game would read them."""

import numpy as np
import pyflwdir
import pytest
from scipy import ndimage

from voxolith_scatter import WORLDS, scatter
from voxolith_scatter._land._drainage import drain
from voxolith_scatter._scenes import read_scene

AROUND = np.ones((3, 3), bool)
CASES = [
    *((name, seed, 400) for name in WORLDS for seed in range(2, 6)),
    *(pytest.param(name, seed, 1000, marks=pytest.mark.slow) for name in WORLDS for seed in (1, 7, 8)),
]


def bare(name, seed, side):
    """Give the record of a shipped world with nothing on it."""
    scene = read_scene(name, {})
    table = {"extends": name, "biomes": dict.fromkeys(scene.biomes, False)}
    table["layers"] = {key: False for key, layer in scene.layers.items() if not layer.biome}
    return scatter(table, seed=seed, map_size=(side, side)).record()


def grids(record):
    return (np.array(record["ground"][key], float).T for key in ("heights", "water_heights"))


def cells(river):
    return tuple(np.array(river)[:, ::2].astype(int).T)


@pytest.mark.parametrize(("name", "seed", "side"), CASES)
def test_water_runs_downhill_and_is_held(name, seed, side):
    record = bare(name, seed, side)
    (heights, water), rivers = grids(record), record["rivers"]
    is_wet = ~np.isnan(water)
    assert is_wet.any()
    assert (water > heights)[is_wet].all()
    beside = ndimage.maximum_filter(np.where(is_wet, water, -np.inf), footprint=AROUND)
    assert (heights >= beside)[~is_wet].all()

    is_river = np.zeros_like(is_wet)
    for river in map(np.array, rivers):
        assert (np.diff(river[:, 1]) <= 0).all()
        assert (np.abs(np.diff(river[:, ::2], axis=0)) <= 1).all()
        assert np.array_equal(water[cells(river)], river[:, 1])
        is_river[cells(river)] = True

    # Whatever is not near a river's line is still water. Rivers just past the map's edge have no line.
    is_still = is_wet & (ndimage.distance_transform_edt(~is_river) > 12 if rivers else True)
    is_still[:12] = is_still[-12:] = is_still[:, :12] = is_still[:, -12:] = False
    lakes, count = ndimage.label(is_still)
    levels = [np.unique(water[lakes == lake]) for lake in range(1, count + 1)]
    assert all(len(level) == 1 for level in levels)

    # From any river one can swim to the map's edge without ever going up, or else to a lake.
    bodies = ndimage.label(is_wet, AROUND)[0]
    ends = {*bodies[[0, -1]].ravel(), *bodies[:, [0, -1]].ravel(), *bodies[is_still]}
    for river in rivers:
        x, y, z = river[-1]
        near = np.s_[max(int(x) - 4, 0) : int(x) + 5, max(int(z) - 4, 0) : int(z) + 5]
        assert {x, z} & {0, side} or bodies[int(x), int(z)] in ends or (water[near] == y).sum() > 12


@pytest.mark.parametrize(("name", "seed", "side"), CASES[::2])
def test_a_shipped_world_has_a_camp_and_a_trail_up_from_it(name, seed, side):
    record = bare(name, seed, side)
    (heights, water), trail = grids(record), np.array(record["paths"]["trail"]["points"])
    assert np.linalg.norm((trail[0] - record["sites"]["camp"]["position"])[::2]) < 12
    assert trail[-1, 1] - trail[0, 1] > (0.9 if side == 1000 else 0.3) * (heights.max() - trail[0, 1])
    is_dry = ndimage.map_coordinates(np.isnan(water) * 1.0, trail[:, ::2].T, order=1) == 1
    assert np.abs(ndimage.map_coordinates(heights, trail[:, ::2].T, order=1) - trail[:, 1])[is_dry].max() < 0.6


@pytest.mark.parametrize("seed", [1, 2])
def test_a_valley_has_mountains_plains_and_a_river_that_grows_winds_and_falls(seed):
    record = bare("valley", seed, 1000)
    (heights, water), rivers = grids(record), [np.array(river) for river in record["rivers"]]
    slopes = np.degrees(np.arctan(np.hypot(*np.gradient(heights))))
    assert np.ptp(heights) > 200
    assert (slopes[np.isnan(water)] < 15).mean() > 1 / 3
    assert (slopes > 60).mean() > 0.005

    half_widths = ndimage.distance_transform_edt(~np.isnan(water))
    springs, largest = [river for river in rivers if river[0, 1] > 40], max(rivers, key=len)
    assert max(np.median(half_widths[cells(river)]) for river in rivers if len(river) > 100) > 4
    assert np.median([half_widths[cells(river)][0] for river in springs]) < 2
    assert max(-np.diff(river[:, 1]).min() for river in rivers) >= 1.5
    length = np.linalg.norm(np.diff(largest[::5, ::2], axis=0), axis=1).sum()
    assert length > 1.15 * np.linalg.norm(largest[-1, ::2] - largest[0, ::2])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_island_lies_in_the_sea_with_beaches_and_cliffs(seed):
    heights, water = grids(bare("island", seed, 1000))
    assert (water[[0, -1]] == 0).all()
    assert (water[:, [0, -1]] == 0).all()
    inland = ndimage.distance_transform_edt(water != 0)
    shore = heights[(inland > 9) & (inland < 11)]
    assert (shore < 3).mean() > 0.15
    assert (shore > 12).mean() > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_drainage_agrees_with_pyflwdir(seed):
    heights = ndimage.gaussian_filter(np.random.default_rng(seed).normal(0, 30, (70, 90)), 2).astype(np.float32)
    drainage = drain(heights, seed)
    filled = pyflwdir.dem.fill_depressions(heights, outlets="edge", connectivity=8)[0]
    assert (filled > heights).sum() > 200
    assert np.allclose(drainage.filled, filled, atol=1e-5)
    flow = pyflwdir.FlwdirRaster(drainage.receivers, heights.shape, "d8")
    assert flow.isvalid
    assert np.array_equal(drainage.areas(1), flow.upstream_area("cell"))
    assert (drainage.filled.ravel()[drainage.receivers] <= drainage.filled.ravel()).all()
