from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_cactus import CACTUS, PRESETS

LIFE_HEIGHTS = {"saguaro": 8, "prickly pear": 1.5, "barrel cactus": 0.7, "agave": 1.3}
SEASONS = ("spring", "summer", "autumn", "winter")
SMALL = {"shape.height": 60}


@pytest.mark.parametrize(("preset", "metres"), LIFE_HEIGHTS.items())
@pytest.mark.parametrize("seed", [1, 2])
def test_it_is_life_size_unasked(preset, metres, seed):
    model = vx.generate(preset, seed=seed).model
    assert model.size[1] / model.voxels_per_metre == pytest.approx(metres, rel=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("path", [spec.path for spec in CACTUS.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, path):
    assert distinct_results("barrel cactus" if path == "look.spines" else "prickly pear", path, SMALL) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_seasons_bring_flowers_and_then_fruit_to_one_body(grid, preset):
    year = [grid(preset, 2, SMALL | {"look.season": season, "look.bloom": 1, "look.spines": 0}) for season in SEASONS]
    early, late = preset == "prickly pear", preset in ("saguaro", "barrel cactus")
    both = preset in ("prickly pear", "saguaro")
    assert [cactus.count("petal") > 0 for cactus in year] == [early, late or both, False, False]
    assert [cactus.count("fruit") > 0 for cactus in year] == [False, early or both, early or late, False]
    bare = year[-1].placed(year[-1].solid)
    assert all(bare <= cactus.placed(cactus.solid) for cactus in year)


def test_ill_health_turns_skin_to_cork_and_changes_nothing_else(grid):
    well, ill = (grid("saguaro", 1, {"look.health": health}) for health in (1, 0.3))
    assert np.array_equal(well.solid, ill.solid)
    assert well.count("cork") == 0
    assert 0.3 < ill.share(ill.of("cork"), ill.surface) < 0.8


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_saguaros_arms_stand_clear_of_its_column(grid, seed):
    saguaro, spear = grid("saguaro", seed), grid("saguaro", seed, {"shape.growth": 0})
    assert max(len(saguaro.pieces(saguaro.solid[:, y : y + 1])) for y in range(70, 130, 10)) >= 3
    assert spear.stats["segments"] == 1
    assert max(spear.width, spear.depth) < spear.height / 5


@pytest.mark.parametrize("preset", ["barrel cactus", "agave"])
def test_groups_differ_in_number(grid, preset):
    assert len({grid(preset, seed, SMALL).stats["plants"] for seed in range(1, 9)}) >= 3


def test_a_barrel_is_solid_and_has_its_ribs(grid, tmp_path):
    (tmp_path / "upright.toml").write_text('extends = "barrel cactus"\nform = { more = [0, 0], lean = 0 }')
    barrel = grid(tmp_path / "upright.toml", 1, {"shape.offsets": 0, "look.spines": 0})
    waist, (x, _, z) = barrel.solid[:, 36], barrel.model.anchor
    turn = np.arange(720) * np.pi / 360
    radius = 0.93 * (np.hypot(*(np.argwhere(waist) + 0.5 - (x, z)).T).max())
    ring = np.pad(waist, 9)[(9 + x + radius * np.cos(turn)).astype(int), (9 + z + radius * np.sin(turn)).astype(int)]
    assert np.abs(np.fft.rfft(ring))[2:].argmax() + 2 == 19
    assert len(barrel.pieces(~np.pad(waist, 1)[:, None])) == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_seeds_differ_in_outline(grid, preset):
    for first, second in combinations([grid(preset, seed, SMALL).outline() for seed in (1, 2, 3)], 2):
        assert (first ^ second).sum() > 0.1 * (first | second).sum()


def test_a_users_own_cactus_wins_the_name():
    assert vx.resolve("cactus").generator == "voxolith/cactus"
    vx.register(replace(CACTUS, id="acme/spiky", species={}, presets={"cactus": PRESETS["agave"]}))
    try:
        assert vx.resolve("cactus").generator == "acme/spiky"
    finally:
        vx.unregister("acme/spiky")


def test_a_prickly_pear_shows_as_much_of_itself_from_every_side(grid):
    shown = np.zeros(4)
    for seed in range(8):
        x, y, z = np.nonzero(grid("prickly pear", seed, SMALL).solid)
        for side, turn in enumerate(np.arange(4) * np.pi / 4):
            shown[side] += len(set(zip(np.round(np.cos(turn) * x + np.sin(turn) * z), y, strict=True)))
    assert shown.min() > 0.85 * shown.max()
