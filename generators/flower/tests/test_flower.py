from itertools import combinations

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_flower import FLOWER, PRESETS

LIFE_HEIGHTS = {
    "sunflower": 2,
    "poppy": 0.6,
    "daisy": 0.3,
    "tulip": 0.4,
    "foxglove": 1.3,
    "lavender": 0.6,
    "water lily": 0.15,
    "buttercup": 0.52,
    "lupin": 0.92,
}
SEASONS = ("spring", "summer", "autumn", "winter")
SMALL = {"shape.height": 36, "shape.fullness": 0.3}


@pytest.mark.parametrize(("preset", "metres"), LIFE_HEIGHTS.items())
def test_it_is_life_size_unasked(preset, metres):
    model = vx.generate(preset, seed=1).model
    assert model.size[1] / model.voxels_per_metre == pytest.approx(metres, rel=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("path", [spec.path for spec in FLOWER.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, path):
    assert distinct_results("poppy", path, SMALL) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_the_year_brings_flowers_then_seeds_then_snow_at_one_height(grid, preset):
    year = [grid(preset, 2, SMALL | {"look.season": season}) for season in SEASONS]
    assert np.argmax([group.stats["flowers"] for group in year]) == (0 if preset == "tulip" else 1)
    assert [group.count("seed") > 0 for group in year] == [False, preset == "tulip", True, True]
    assert [group.count("snow") > 0 for group in year] == [False, False, False, True]
    assert year[-1].count("petal", "sport", "eye") == 0
    assert all(abs(group.height - 36) <= 1 for group in year)


def test_bloom_is_the_share_of_open_heads(grid):
    stats = [grid("daisy", 1, SMALL | {"shape.fullness": 0.75, "look.bloom": bloom}).stats for bloom in (0, 0.5, 1)]
    assert [(group["flowers"], group["buds"]) for group in stats] == [(0, 11), (6, 5), (11, 0)]


def test_ill_health_dries_leaves_and_changes_nothing_else(grid):
    well, ill = (grid("daisy", 1, {"look.health": health}) for health in (1, 0.5))
    assert np.array_equal(well.solid, ill.solid)
    assert well.count("leaf.dry") == 0
    assert 0.3 < ill.share(ill.of("leaf.dry"), ill.of("leaf")) < 0.7


def test_pads_lie_flat_on_the_water(grid):
    lily = grid("water lily")
    assert lily.top(lily.of("leaf")) == 1
    assert min(lily.width, lily.depth) > 3 * lily.height


@pytest.mark.parametrize("preset", ["sunflower", "poppy", "foxglove", "lavender"])
def test_seeds_differ_in_outline(grid, preset):
    for first, second in combinations([grid(preset, seed).outline() for seed in (1, 2, 3)], 2):
        assert (first ^ second).sum() > 0.1 * (first | second).sum()


def test_upturned_spikes_stand_upright(grid, tmp_path):
    slants = []
    for upturn in (0, 1):
        file = tmp_path / f"upturn-{upturn}.toml"
        file.write_text(f'extends = "lavender"\n[form]\nstems = [5, 5]\nupturn = {upturn}\n', encoding="utf-8")
        group = grid(file)
        slants.append(group.of("petal").any(axis=1).sum() / group.count("petal"))
    assert slants[0] > 1.3 * slants[1]


def test_stems_that_try_more_places_show_more_of_their_heads(grid, tmp_path):
    shown = []
    for tries in (1, 16):
        file = tmp_path / f"tries-{tries}.toml"
        file.write_text(f'extends = "sunflower"\n[form]\nstems = [6, 6]\ntries = {tries}\n', encoding="utf-8")
        heads = (np.argwhere(grid(file, seed).of("petal", "eye")) for seed in range(1, 7))
        across = np.array([(-np.sin(np.radians(55)), 0, np.cos(np.radians(55))), (0, 1, 0)]).T
        shown.append(sum(len(np.unique(cells @ across // 2, axis=0)) for cells in heads))
    assert shown[1] > 1.05 * shown[0]
