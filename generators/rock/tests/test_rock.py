from dataclasses import replace

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import voxolith_engine as vx
from voxolith_gen_rock import PRESETS, ROCK, RockForm, generate_rock

SEEDS = (1, 2, 3)
BARE = {"look.moss": 0, "look.lichen": 0, "look.cracks": 0, "look.wet": 0}


@pytest.mark.parametrize("path", [spec.path for spec in ROCK.params if spec.kind != "enum"])
def test_each_knob_acts_over_its_whole_range(distinct_results, path):
    assert distinct_results("boulder", path, {"shape.size": 32, "shape.cluster": 1, "look.strata": 4}) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_stats_are_true(grid, preset):
    rock = grid(preset, values={"look.snow": 0.3})
    assert rock.stats == {
        "voxels": rock.solid.sum(),
        "rocks": 1 + PRESETS[preset].shape.cluster,
        "surface": rock.surface.sum(),
        **{
            stat: rock.count(role)
            for stat, role in {"cracks": "crack", "moss": "moss", "lichen": "lichen", "snow": "snow"}.items()
        },
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_look_never_changes_which_voxels_exist(grid, preset):
    look = {spec.path: spec.max for spec in ROCK.params if spec.path.startswith("look.")} | {"species": "slate"}
    assert np.array_equal(grid(preset).solid, grid(preset, values=look).solid)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_covers_take_their_share_of_what_can_hold_them(grid, seed, share):
    mossy, spotted, snowy = (
        grid("boulder", seed, BARE | {f"look.{cover}": share}) for cover in ("moss", "lichen", "snow")
    )
    assert mossy.share(mossy.of("moss"), mossy.open_top & mossy.above_ground) == pytest.approx(share, abs=0.05)
    assert spotted.share(spotted.of("lichen"), spotted.surface & spotted.above_ground) == pytest.approx(share, abs=0.05)
    assert snowy.share(snowy.of("snow"), snowy.under_sky) == pytest.approx(share, abs=0.05)
    assert not (snowy.of("snow") & ~snowy.under_sky).any()


def test_a_bare_rock_has_only_stone_and_its_inside_is_the_mid_tone(grid):
    rock = grid("boulder", values=BARE)
    assert rock.count("rock") == rock.solid.sum()
    assert rock.of("rock.mid")[rock.solid & ~rock.surface].all()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [24, 48, 120])
def test_size_and_ratios_are_about_what_was_asked(grid, seed, size):
    rock = grid("boulder", seed, {"shape.size": size, "shape.sink": 0.25})
    assert rock.model.size == pytest.approx((size, 0.8 * size, 0.85 * size), rel=0.16)
    assert rock.model.anchor[1] == pytest.approx(0.25 * rock.height, abs=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_pebbles_touch_but_keep_their_own_tops(grid, seed):
    def summits(rock):
        without_grit = sliding_window_view(rock.solid, (3, 1, 3)).all(axis=(3, 4, 5))
        pieces_above = (piece for y in range(rock.height) for piece in rock.pieces(without_grit[:, y:]))
        return sum(all(y == 0 for _, y, _ in piece) for piece in pieces_above)

    pebbles = grid("pebbles", seed)
    assert len(pebbles.pieces(pebbles.solid)) == 1
    assert summits(pebbles) >= 6
    assert summits(grid("pebbles", seed, {"shape.cluster": 0})) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_strata_are_as_many_as_asked(grid, seed):
    rock = grid("boulder", seed, BARE | {"look.strata": 4})
    banded = rock.of("strata").sum(axis=(0, 2)) > 0.3 * rock.surface.sum(axis=(0, 2))
    assert 3 <= np.count_nonzero(np.diff(banded, prepend=False) & banded) <= 5


def test_the_typed_function_gives_the_same_rock_and_a_code_only_when_one_can_rebuild_it():
    named = vx.generate("outcrop", seed=42)
    typed = generate_rock(PRESETS["outcrop"], vx.seeded_random(42))
    assert (typed.model.digest(), typed.code) == (named.model.digest(), named.code)
    assert generate_rock(replace(PRESETS["boulder"], form=RockForm(pits=3)), vx.seeded_random(42)).code is None


def test_a_fine_rock_is_not_shaved_flat_by_its_box():
    model = vx.generate("boulder", seed=1, values={"shape.facets": 0}, voxels_per_metre=50).model
    solid = model.to_dense() != 0
    walls = solid[0], solid[-1], solid[:, -1], solid[:, :, 0], solid[:, :, -1]
    assert max(wall.mean() for wall in walls) < 0.02
