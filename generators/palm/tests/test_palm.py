from itertools import combinations

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_palm import PALM, PRESETS

LIFE_HEIGHTS = {"coconut palm": 16, "date palm": 14, "fan palm": 10, "banana": 4, "bamboo": 9}
SEASONS = ("spring", "summer", "autumn", "winter")
GREEN = ("leaf", "midrib")


@pytest.mark.parametrize(("preset", "metres"), LIFE_HEIGHTS.items())
@pytest.mark.parametrize("scale", [None, 1, 2])
def test_it_is_life_size_unasked(preset, metres, scale):
    model = vx.generate(preset, seed=1, voxels_per_metre=scale).model
    assert model.size[1] == pytest.approx(metres * model.voxels_per_metre, rel=0.03, abs=1)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("height", [48, 240])
def test_it_is_as_tall_as_asked_and_in_leaf_to_its_top(grid, preset, height):
    palm = grid(preset, 2, {"shape.height": height})
    assert palm.height == pytest.approx(height, rel=0.03)
    assert palm.share(palm.of(*GREEN), palm.surface) >= 0.4
    assert palm.top(palm.of(*GREEN)) == palm.height


@pytest.mark.slow
@pytest.mark.parametrize("path", [spec.path for spec in PALM.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, path):
    assert distinct_results("coconut palm", path, {"shape.height": 80}) == 5


@pytest.mark.parametrize("preset", ["date palm", "bamboo"])
def test_season_and_health_never_change_the_trunks(preset):
    changes = [{}, {"look.season": "winter"}, {"look.health": 0.1}]
    first, *others = (list(vx.generate(preset, seed=5, values=change).limbs) for change in changes)
    assert first
    assert others == [first, first]


@pytest.mark.parametrize("season", SEASONS)
def test_seasons_make_sense(grid, season):
    coconut, date, bamboo = (
        grid(name, 1, {"look.season": season, "shape.height": 90}) for name in ("coconut palm", "date palm", "bamboo")
    )
    assert coconut.count("fruit") > 0 == coconut.count("snow") + date.count("snow")
    assert (date.count("blossom") > 0) == (season == "spring")
    assert (date.count("fruit.unripe") > 0) == (season in ("summer", "autumn"))
    assert (bamboo.count("snow") > 0) == (season == "winter")
    assert bamboo.count("leaf") > bamboo.count("snow")


@pytest.mark.parametrize("preset", ["coconut palm", "bamboo"])
def test_stages(grid, preset):
    stages = {stage: grid(preset, 3, {"shape.stage": stage}) for stage in PALM.param("shape.stage").options}
    heights = [stages[stage].height for stage in ("stump", "sapling", "young", "mature", "ancient")]
    assert heights == sorted(set(heights))
    assert [stage for stage, palm in stages.items() if not palm.count(*GREEN)] == ["snag", "stump", "log"]
    assert stages["sapling"].count("fruit") == stages["young"].count("fruit") == 0
    log = stages["log"]
    assert log.width > 5 * log.height
    assert log.solid[:, 0].any(axis=1).mean() > 0.8
    assert log.count("bark.moss") > 0


def test_a_grove_is_separate_culms(grid):
    bamboo = grid("bamboo")
    assert len(bamboo.pieces(bamboo.solid[:, 5:6])) == bamboo.stats["trunks"] >= 10


def test_date_palms_differ_in_their_suckers(grid):
    assert {grid("date palm", seed, {"shape.height": 48}).stats["trunks"] for seed in range(1, 9)} == {1, 2, 3}


def test_a_skirt_hangs_under_the_fans(grid):
    palm = grid("fan palm")
    dead, living = (np.argwhere(palm.of(tone))[:, 1] for tone in ("leaf.dead", "leaf.mid"))
    assert len(dead) > 3000
    assert np.median(dead) < np.percentile(living, 5)


def test_seeds_differ_in_outline(grid):
    for first, second in combinations([grid("coconut palm", seed).outline() for seed in (1, 2, 3)], 2):
        assert (first ^ second).sum() > 0.1 * (first | second).sum()


def test_a_species_file_mixes_forms(grid, tmp_path):
    file = tmp_path / "lady-palm.toml"
    file.write_text('extends = "bamboo"\n[form]\nfruit = "nuts"\n[form.leaf]\nblade = "fan"\n', encoding="utf-8")
    mixed, bamboo = grid(file), grid("bamboo")
    assert mixed.stats["trunks"] == bamboo.stats["trunks"]
    assert mixed.count("fruit") > 0 == bamboo.count("fruit")
    assert mixed.count("leaf") != bamboo.count("leaf")
