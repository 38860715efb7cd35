from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_grass import GRASS, PRESETS, GrassCarpet, generate_grass
from voxolith_gen_grass._spacing import apart_first, stand_clear

SEEDS = (1, 2, 3, 4)
SEASONS = ("spring", "summer", "autumn", "winter")


@pytest.mark.slow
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
    tufts = [grid("grass", values={"shape.footprint": radius}).stats["tufts"] for radius in (11, 22, 44)]
    assert tufts == [3, 10, 41]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["grass", "dry"])
def test_blades_arch_out_from_a_tight_base_and_stand_apart(grid, preset, seed):
    patch = grid(preset, seed)
    above = patch.pieces(patch.solid[:, 2 * patch.height // 3 :])
    assert len(above) >= 5
    base, crown = (np.argwhere(layers.any(axis=1)).std(axis=0).sum() for layers in np.split(patch.solid, [2], axis=1))
    assert crown > 1.25 * base


@pytest.mark.parametrize("preset", PRESETS)
def test_seeds_differ_in_outline(grid, preset):
    is_mat = PRESETS[preset].shape.height < PRESETS[preset].shape.footprint  # which is seen from above
    outlines = [grid(preset, seed).outline(axis=1 if is_mat else 2) for seed in SEEDS]
    assert min((one != other).mean() for one, other in combinations(outlines, 2)) > 0.08


@pytest.mark.parametrize("preset", ["grass", "meadow", "reeds"])
def test_blades_are_dark_at_the_foot_and_light_at_the_tip(grid, preset):
    patch = grid(preset)
    deep, mid, sun = (np.argwhere(patch.of(f"blade.{tone}"))[:, 1].mean() for tone in ("deep", "mid", "sun"))
    assert deep + 3 < mid < sun - 3


@pytest.mark.parametrize("preset", ["grass", "meadow", "dry", "reeds"])
def test_a_season_moves_no_blade(grid, preset):
    spring, summer, autumn, winter = (grid(preset, values={"look.season": season}) for season in SEASONS)
    assert spring.placed(spring.solid) == summer.placed(summer.solid) == autumn.placed(autumn.solid)
    assert summer.placed(summer.of("blade")) <= winter.placed(winter.solid)


@pytest.mark.parametrize("seed", SEEDS)
def test_reeds_have_separate_slim_heads(grid, seed):
    reeds = grid("reeds", seed)
    assert 0.05 < reeds.share(reeds.of("seed"), reeds.solid) < 0.25
    assert len(reeds.pieces(reeds.of("seed"))) >= 0.5 * reeds.stats["seed_heads"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fern_is_a_rosette_of_twelve_separate_fronds(grid, seed):
    fern = grid("fern", seed)
    assert (fern.stats["tufts"], fern.stats["blades"]) == (1, 12)
    x, y, z = np.indices(fern.model.size) - np.array(fern.model.anchor)[:, None, None, None]
    assert sum(len(piece) > 10 for piece in fern.pieces(fern.solid & (x * x + y * y + z * z > 27**2))) >= 8


def test_a_fern_has_fiddleheads_only_while_it_grows(grid):
    summer, autumn = grid("fern"), grid("fern", values={"look.season": "autumn"})
    assert autumn.placed(autumn.solid) < summer.placed(summer.solid)
    assert summer.count("blade.sun") > autumn.count("blade.sun") + 20


@pytest.mark.parametrize("preset", ["grass", "meadow", "dry", "reeds", "fern"])
@pytest.mark.parametrize("scale", [1, 2, 3.2, 5, 7, 14])
def test_on_another_grid_a_patch_keeps_its_height_and_stays_open(preset, scale):
    for seed in SEEDS:
        solid = vx.generate(preset, seed=seed, height="design", voxels_per_metre=scale).model.to_dense() != 0
        assert solid.shape[1] == pytest.approx(vx.resolve(preset).values["shape.height"] * scale / 10, abs=1)
        assert solid.mean() <= 0.5


@pytest.mark.parametrize("preset", ["grass", "meadow"])
@pytest.mark.parametrize("layers", [np.s_[:2], np.s_[8:]], ids=["feet", "tops"])
def test_square_patches_make_a_field_that_is_as_dense_along_its_joins_as_anywhere(grid, preset, layers):
    side = round(2 * vx.resolve(preset).values["shape.footprint"])
    # In a field, whatever leans out over one edge is matched by a neighbour's, leaning in over the opposite one.
    field = np.zeros((side, side))
    for seed in range(1, 121):
        patch = grid(preset, seed, {"shape.patch": "square"})
        x, _, z = (np.argwhere(patch.solid[:, layers]) - np.array(patch.model.anchor, int)).T
        np.add.at(field, ((x + side // 2) % side, (z + side // 2) % side), 1)
    field /= field.mean()
    for strips in (field.mean(axis=0), field.mean(axis=1)):
        assert sum(np.roll(strips, shift) for shift in range(4)) / 4 == pytest.approx(1, abs=0.1)
    assert np.roll(field, (3, 3), (0, 1))[:6, :6].mean() == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["grass", "meadow"])
def test_a_square_patch_has_no_bare_or_crowded_quarter_to_repeat(grid, preset, seed):
    side = round(2 * vx.resolve(preset).values["shape.footprint"])
    patch = grid(preset, seed, {"shape.patch": "square"})
    x, _, z = (np.argwhere(patch.solid) - np.array(patch.model.anchor, int)).T % side * 2 // side
    assert np.bincount(2 * x + z) / len(x) == pytest.approx(0.25, abs=0.1)


@pytest.mark.parametrize("share", [0.1, 0.3, 0.6])
def test_shares_of_the_blades_are_true(grid, share):
    for path, stat in {"look.dry": "dry_blades", "look.flowers": "flowers", "look.seedHeads": "seed_heads"}.items():
        stats = grid("grass", values={path: share}).stats
        assert stats[stat] == pytest.approx(share * stats["blades"], abs=1)


def test_a_meadow_mixes_flowers_and_seed_heads_but_has_no_flower_under_snow(grid):
    summer, winter = grid("meadow"), grid("meadow", values={"look.season": "winter"})
    assert all(summer.count(role) for role in (*(f"flower.{letter}" for letter in "abcde"), "seed", "stalk"))
    assert (summer.stats["voxels"], summer.count("snow")) == (summer.solid.sum(), 0)
    assert winter.count("snow") > 0
    assert winter.count("flower") == winter.stats["flowers"] == 0
    assert winter.stats["levels"] == summer.stats["levels"]


def test_fine_blades_taper():
    values = {"shape.footprint": 2, "shape.arc": 0, "shape.fanDeg": 0, "shape.radius": 1}
    layers = (
        vx.generate("grass", seed=1, values=values, height="design", voxels_per_metre=100).model.to_dense() != 0
    ).sum(axis=(0, 2))
    top = np.flatnonzero(layers)[-1]
    assert np.median(layers[top - 4 : top + 1]) <= 3 < 8 <= layers[top - 80]


@pytest.mark.parametrize("shape", ["daisy", "cup", "umbel", "spike", "ear", "plume", "club", "panicle"])
@pytest.mark.parametrize("scale", [3, 10, 30])
def test_a_species_file_can_choose_any_head(tmp_path, shape, scale):
    path = tmp_path / "mine.toml"
    head = f'{{ shape = "{shape}", role = "flower.d", size = 0.25 }}'
    path.write_text(f'extends = "grass"\nvalues = {{ "look.flowers" = 0.3 }}\nform = {{ flowers = [{head}] }}')
    model = vx.generate(str(path), seed=1, voxels_per_metre=scale).model
    assert model.role_counts()["flower.d"] > 0
    assert model.size[1] == pytest.approx(2.4 * scale, abs=1)


@pytest.mark.parametrize("change", [{"head_length": 0.3}, {"head_radius": 0.9}])
def test_a_form_can_enlarge_the_seed_heads(change):
    reeds = PRESETS["reeds"]
    usual, larger = (
        generate_grass(params, vx.seeded_random(1)).model.role_counts()["seed"]
        for params in (reeds, replace(reeds, form=replace(reeds.form, **change)))
    )
    assert larger > 1.3 * usual


def with_form(preset, **changes):
    params = replace(PRESETS[preset], form=replace(PRESETS[preset].form, **changes))
    return generate_grass(params, vx.seeded_random(1)).model.to_dense() != 0


def test_stiff_blades_rise_straight_from_their_feet():
    stiff, limp = (with_form("grass", stiff=share, shortest=1, weakest=1) for share in (0.6, 0))
    assert np.array_equal(stiff[:, 0], stiff[:, 6])
    assert (limp[:, 0] & limp[:, 6]).sum() < 0.7 * limp[:, 0].sum()


def test_rolled_fronds_show_more_of_themselves_from_the_side_and_less_from_above():
    rolled, flat = (with_form("fern", rolled=choice) for choice in (True, False))
    sides = [fern.any(axis=0).sum() + fern.any(axis=2).sum() for fern in (rolled, flat)]
    assert sides[0] > 1.1 * sides[1]
    assert rolled.any(axis=1).sum() < flat.any(axis=1).sum()


def test_feathered_leaflets_leave_the_rows_of_the_grid():
    feathered, plain = (with_form("fern", feathered=choice) for choice in (True, False))
    assert feathered.sum() > 1.1 * plain.sum()  # a slanting line takes more voxels


def test_a_fronds_outline_sets_the_length_of_its_leaflets():
    broad, slim = (with_form("fern", frond_outline=(share, share)) for share in (1.0, 0.3))
    assert broad.sum() > 1.5 * slim.sum()


def test_a_wider_gap_gives_fewer_leaflets():
    close, wide = (with_form("fern", leaflet_gap=gap) for gap in (0.03, 0.15))
    assert close.sum() > 1.4 * wide.sum()


def test_spaced_blades_stand_on_feet_that_never_touch():
    spaced, close = (with_form("grass", spaced=choice)[:, 0] for choice in (True, False))
    assert not (spaced[1:] & spaced[:-1]).any()
    assert (close[1:] & close[:-1]).any()


def test_a_path_is_left_out_only_if_its_outer_half_comes_near_one_that_was_kept():
    def rising(foot, tip):
        return np.linspace((foot, 0, 0), (tip, 12, 0), 13)

    # The third is near only to the second, which is left out. The fourth touches the first at its foot.
    assert stand_clear(np.array([rising(0, 0), rising(2, 2), rising(4, 4), rising(0, -12)])).tolist() == [0, 2, 3]


@pytest.mark.parametrize("shape", ["leaf", "stick", "root", "cone", "shell", "cushion", "trefoil"])
def test_a_carpet_thickens_as_its_pieces_get_less_room_and_moves_no_blade(shape):
    def cells(*carpet):
        params = replace(PRESETS["grass"], form=replace(PRESETS["grass"].form, carpet=carpet))
        model = generate_grass(params, vx.seeded_random(1)).model
        return set(map(tuple, (model.voxels()[0] - model.anchor).tolist()))

    sparse, thick = (cells(GrassCarpet(shape, area=area, girth=0.3)) for area in (200, 40))
    assert cells() < sparse
    assert len(thick - cells()) > 1.5 * len(sparse - cells())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_ragged_patch_has_bays_and_lobes(seed):
    def unevenness(ragged):
        params = replace(PRESETS["turf"], form=replace(PRESETS["turf"].form, ragged=ragged))
        model = generate_grass(params, vx.seeded_random(seed)).model
        x, _, z = (model.voxels()[0] - model.anchor).T
        sector = (np.arctan2(z, x) / (2 * np.pi) % 1 * 16).astype(int)
        return np.std([np.hypot(x, z)[sector == number].max() for number in range(16)])

    assert unevenness(0.3) > 2 * unevenness(0)


@pytest.mark.parametrize("seed", SEEDS)
def test_ears_of_wheat_stand_apart(grid, seed):
    wheat = grid("wheat", seed)
    assert sum(len(ear) > 20 for ear in wheat.pieces(wheat.of("seed"))) >= 0.6 * wheat.stats["seed_heads"] > 4


def test_places_with_room_come_first():
    tips = np.array([(0, 0, 0), (1, 9, 0), (2.5, 0, 0), (2.5, 0, 1), (9, 0, 9)], float)
    assert apart_first(tips, 2.0).tolist() == [0, 2, 4, 1, 3]


@pytest.mark.parametrize("seed", SEEDS)
def test_flowers_of_a_kind_stand_together_in_drifts(seed):
    def spread(drifts):
        meadow = PRESETS["meadow"]
        params = replace(meadow, shape=replace(meadow.shape, footprint=40), form=replace(meadow.form, drifts=drifts))
        model = generate_grass(params, vx.seeded_random(seed)).model
        poppies = model.to_dense() == 1 + [role.id for role in model.roles].index("flower.e")
        return np.argwhere(poppies)[:, ::2].std(axis=0).sum()

    assert spread(True) < 0.7 * spread(False)


def test_curling_sweeps_a_blade_out_of_its_plane():
    def flatness(curling):
        blade = with_form("grass", blades=(1, 1), area_per_tuft=1000, squared=0, bend=(4, 4), curling=curling)
        x, z = np.argwhere(blade.any(axis=1)).T
        return np.linalg.eigvalsh(np.cov(x, z))[0]

    assert flatness(1.0) > 2 * flatness(0.0)
