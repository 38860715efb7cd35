import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_grass import GRASS, PRESETS

SEEDS = (1, 2, 3, 4)


@pytest.mark.parametrize("preset", ["grass", "meadow", "fern"])
@pytest.mark.parametrize("path", [spec.path for spec in GRASS.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, preset, path):
    assert distinct_results(preset, path) == 5


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("height", [4, 9, 42, 80])
@pytest.mark.parametrize("season", ["summer", "winter"])
def test_a_patch_is_about_as_tall_as_its_blades_are_long(grid, preset, height, season):
    for seed in SEEDS:
        assert (
            min(0.97 * height, height - 1)
            <= grid(preset, seed, {"shape.height": height, "look.season": season}).height
            <= 1.1 * height
        )


def test_tufts_are_in_proportion_to_the_area(grid):
    assert [grid("grass", values={"shape.footprint": radius}).stats["tufts"] for radius in (11, 22, 44)] == [
        18,
        72,
        290,
    ]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["grass", "meadow", "dry"])
def test_blades_stand_apart(grid, preset, seed):
    patch = grid(preset, seed)
    halfway_up = patch.pieces(patch.solid[:, patch.height // 2 : patch.height // 2 + 1])
    assert len(halfway_up) >= 12
    assert np.median([len(piece) for piece in halfway_up]) <= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_reeds_have_separate_slim_heads(grid, seed):
    reeds = grid("reeds", seed)
    assert 0.02 < reeds.share(reeds.of("seed"), reeds.solid) < 0.15
    assert len(reeds.pieces(reeds.of("seed"))) >= 0.6 * reeds.stats["seed_heads"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("radius", [2, 12, 40])
def test_ferns_grow_in_rosettes_of_separate_fronds(grid, seed, radius):
    fern = grid("fern", seed, {"shape.footprint": radius})
    fronds, leaflets = (level["stems"] for level in fern.stats["levels"])
    assert 5 <= fronds / fern.stats["tufts"] <= 12
    assert leaflets > 16 * fronds
    if fern.stats["tufts"] == 1:
        x, y, z = np.indices(fern.model.size) - np.array(fern.model.anchor)[:, None, None, None]
        outer_parts = fern.pieces(fern.solid & (x * x + y * y + z * z > 28**2))
        assert sum(len(piece) > 20 for piece in outer_parts) >= 0.6 * fronds


@pytest.mark.parametrize("share", [0.1, 0.3, 0.6])
def test_shares_of_the_blades_are_true(grid, share):
    for path, stat in {"look.dry": "dry_blades", "look.flowers": "flowers", "look.seedHeads": "seed_heads"}.items():
        stats = grid("grass", values={path: share}).stats
        assert stats[stat] == pytest.approx(share * stats["blades"], abs=1)


def test_flowers_stand_on_stalks_in_three_colours_but_not_under_snow(grid):
    summer, winter = grid("meadow"), grid("meadow", values={"look.season": "winter"})
    assert all(summer.count(role) for role in ("flower.a", "flower.b", "flower.c", "stalk"))
    assert summer.count("flower") == pytest.approx(4.67 * summer.stats["flowers"], rel=0.15)
    assert (summer.stats["voxels"], summer.count("snow")) == (summer.solid.sum(), 0)
    assert winter.count("snow") > 0
    assert winter.count("flower") == winter.stats["flowers"] == 0
    assert winter.stats["levels"] == summer.stats["levels"]


def test_fine_blades_taper():
    values = {"shape.footprint": 2, "shape.arc": 0, "shape.fanDeg": 0, "shape.radius": 1}
    layers = (vx.generate("grass", seed=1, values=values, voxels_per_metre=100).model.to_dense() != 0).sum(axis=(0, 2))
    top = np.flatnonzero(layers)[-1]
    assert layers[top] <= 3 < 8 <= layers[top - 80]
