from dataclasses import fields, replace

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_gen_rock import PRESETS, ROCK, RockForm, generate_rock

SEEDS = (1, 2, 3)
LIFE_HEIGHTS = {
    "pebbles": 0.15,
    "cliff": 12,
    "arch": 8,
    "hoodoo": 7,
    "slab": 0.4,
    "stalagmite": 2,
    "crystal": 1,
}
BARE = {"look.moss": 0, "look.lichen": 0, "look.cracks": 0, "look.wet": 0}


@pytest.fixture
def stone(grid, tmp_path):
    """As `grid`, for a preset's stone without its tufts."""

    def of(preset, *args, **options):
        path = tmp_path / "stone.toml"
        path.write_text(f'version = 2\nextends = "{preset}"\nform = {{ tufts = 0 }}\n')
        return grid(str(path), *args, **options)

    return of


def formed(preset, seed=1, scale=10, **form):
    """Give the voxels of a preset's stone with some keys of its form changed."""
    params = replace(PRESETS[preset], form=replace(PRESETS[preset].form, **{"tufts": 0} | form))
    return generate_rock(params, vx.seeded_random(seed), height="design", voxels_per_metre=scale).model


def tops_of(solid):
    return (solid * np.arange(1, solid.shape[1] + 1)[:, None]).max(axis=1)


@pytest.mark.slow
@pytest.mark.parametrize("path", [spec.path for spec in ROCK.params if spec.kind != "enum"])
def test_each_knob_acts_over_its_whole_range(distinct_results, path):
    assert distinct_results("boulder", path, {"shape.size": 32, "shape.cluster": 1, "look.strata": 4}) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_stats_are_true(grid, stone, preset):
    rock = grid(preset, values={"look.snow": 0.3})
    assert rock.stats == {
        "voxels": rock.solid.sum(),
        "rocks": 1 + PRESETS[preset].shape.cluster,
        "surface": stone(preset).surface.sum(),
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
def test_covers_take_their_share_of_what_can_hold_them(stone, seed, share):
    mossy, spotted, snowy = (
        stone("boulder", seed, BARE | {f"look.{cover}": share}) for cover in ("moss", "lichen", "snow")
    )
    assert mossy.share(mossy.of("moss"), mossy.open_top & mossy.above_ground) == pytest.approx(share, abs=0.05)
    assert spotted.share(spotted.of("lichen"), spotted.surface & spotted.above_ground) == pytest.approx(share, abs=0.05)
    assert snowy.share(snowy.of("snow"), snowy.under_sky) == pytest.approx(share, abs=0.05)
    assert not (snowy.of("snow") & ~snowy.under_sky).any()


def test_a_bare_rock_has_only_stone_and_its_inside_is_the_mid_tone(stone):
    rock = stone("boulder", values=BARE)
    assert rock.count("rock") == rock.solid.sum()
    assert rock.of("rock.mid")[rock.solid & ~rock.surface].all()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [24, 48, 120])
def test_size_and_ratios_are_about_what_was_asked_rubble_aside(seed, size):
    boulder = PRESETS["boulder"]
    params = replace(boulder, shape=replace(boulder.shape, size=size, sink=0.25), form=replace(boulder.form, rubble=0))
    model = generate_rock(params, vx.seeded_random(seed)).model
    assert model.size == pytest.approx((size, 0.8 * size, 0.85 * size), rel=0.16)
    assert model.anchor[1] == pytest.approx(0.25 * model.size[1], rel=0.1, abs=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_pebbles_are_a_dozen_or_more_with_tops_of_their_own(stone, seed):
    pebbles = stone("pebbles", seed)
    pieces_above = (piece for y in range(pebbles.height) for piece in pebbles.pieces(pebbles.solid[:, y:]))
    assert 12 <= sum(all(y == 0 for _, y, _ in piece) for piece in pieces_above) <= 25


@pytest.mark.parametrize("seed", [1, 3, 21, 22])
def test_the_coarsest_pebbles_have_the_colours_of_their_tops(seed):
    model = vx.generate("pebbles", seed=seed, height="life", voxels_per_metre=10).model
    roles = [model.roles[value - 1].id for value in model.to_dense().ravel() if value]
    assert sum(role in ("wet", "rock.deep") for role in roles) < len(roles) / 3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["pebbles", "outcrop"])
def test_extra_rocks_touch(preset, seed):
    volume = gk.Volume((solid := formed(preset, seed, rubble=0, apart=0.0).data != 0).shape)
    volume.data[...] = solid
    first = np.zeros_like(solid)
    first[tuple(np.argwhere(solid)[solid.sum() // 2])] = True
    assert volume.flood(first).sum() > 0.999 * solid.sum()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["limestone", "sandstone", "outcrop"])
def test_a_crag_is_no_convex_loaf(preset, seed):
    solid, between = formed(preset, seed, rubble=0).data != 0, False
    for axis in range(3):
        before, after = np.maximum.accumulate(solid, axis), np.maximum.accumulate(np.flip(solid, axis), axis)
        between = between | before & np.flip(after, axis)
    assert (between & ~solid).sum() > 0.015 * solid.sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_steps_turn_slopes_into_level_treads(seed):
    def level_share(**form):
        tops = tops_of(formed("boulder", seed, rubble=0, hummocks=0.0, squared=False, **form).data != 0)
        patches = sliding_window_view(tops, (2, 2))
        return (np.ptp(patches, axis=(2, 3)) == 0)[patches.all(axis=(2, 3))].mean()

    assert level_share(steps=0.15, jut=0.0, wear=0.0) > 0.5 > level_share()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("cover", [0.2, 0.7])
def test_hummocks_raise_about_their_share_of_the_top(seed, cover):
    def build(**form):
        params = replace(PRESETS["mossy"], form=replace(PRESETS["mossy"].form, rubble=0, tufts=0, **form))
        model = generate_rock(params, vx.seeded_random(seed)).model
        return {tuple(cell) for cell in (model.voxels()[0] - model.anchor).tolist()}

    bare = build(hummocks=0.0)  # its steep flanks can take none
    footprint, raised = ({(x, z) for x, _, z in build(hummock_cover=share) - bare} for share in (1.0, cover))
    assert len(raised & footprint) / len(footprint) == pytest.approx(cover, abs=0.15)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gully_parts_the_upper_beds(seed):
    def parted_layers(gully):
        rows = (formed("sandstone", seed, gully=gully, rubble=0, blocks=1, stair=0.0, fissures=0.0).data != 0).any(
            axis=2
        )
        stacks = (np.diff(rows.astype(int), axis=0, prepend=0) > 0).sum(axis=0)
        return np.count_nonzero(stacks > 1)

    assert parted_layers(0.6) > parted_layers(0.0) + 3


@pytest.mark.parametrize("seed", SEEDS)
def test_heaped_cobbles_lie_on_the_others(seed):
    spread, heaped = formed("pebbles", seed, heaped=0), formed("pebbles", seed)
    assert heaped.size[1] > spread.size[1]
    assert np.array_equal(heaped.data[:, 0] != 0, spread.data[:, 0] != 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_seeds_differ_in_outline(grid, preset):
    first, *others = (grid(preset, seed).outline() for seed in SEEDS)
    assert min((first != other).mean() for other in others) > 0.04


@pytest.mark.parametrize("seed", SEEDS)
def test_the_damp_wanders_between_a_twentieth_and_a_fifth_of_the_height(grid, seed):
    rock = grid("boulder", seed, BARE | {"look.wet": 0.12})
    reach = (tops_of(rock.of("wet")) - rock.model.anchor[1]) / (0.8 * 48)
    assert 0.15 < reach.max() <= 0.22
    assert rock.share(rock.of("wet"), rock.surface & (np.arange(rock.height) == rock.model.anchor[1])[:, None]) > 0.5


@pytest.mark.parametrize(("preset", "metres"), LIFE_HEIGHTS.items())
def test_life_sizes(preset, metres):
    models = (vx.generate(preset, seed=seed, height="life").model for seed in SEEDS)
    assert np.mean([model.size[1] / model.voxels_per_metre for model in models]) == pytest.approx(metres, rel=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cliff_has_a_flat_back_and_no_daylight_through_it(grid, seed):
    solid = grid("cliff", seed).solid
    wall = solid[20:-20, : solid.shape[1] * 2 // 3]
    assert wall[:, :, 0].all()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_arch_spans_an_opening_that_a_person_can_walk_through(grid, seed):
    arch = grid("arch", seed)
    middle = arch.solid[int(arch.model.anchor[0]) - 10 : int(arch.model.anchor[0]) + 10]
    assert not middle[:, 20:40].any()
    assert middle[:, 40:].any(axis=(1, 2)).all()


def test_nothing_grows_on_a_crystal(grid):
    bare, overgrown = grid("crystal"), grid("crystal", values={"look.moss": 1, "look.lichen": 1, "look.cracks": 1})
    assert bare.count("crystal") == overgrown.count("crystal") > 1000


@pytest.mark.parametrize(
    "key", [key for key in fields(RockForm) if key.type is not bool and key.name != "profile"], ids=lambda key: key.name
)
def test_the_limits_of_each_key_of_the_form_give_a_rock_that_can_be_refined(key):
    limits = key.type.__metadata__[0]
    small = replace(PRESETS["boulder"].shape, size=14, cluster=1)
    for value in (limits.ge, limits.le):
        params = replace(PRESETS["boulder"], shape=small, form=RockForm(**{key.name: value}))
        assert generate_rock(params, vx.seeded_random(1), voxels_per_metre=20).model.count() > 100


def test_a_shell_is_closed_where_stones_shut_in_air():
    """The walls of such rooms are thin. Where the finer surface wears through one, there must be a shell behind it."""
    values = {"size": 64, "aspect": 0.2, "elongation": 0.4, "roughness": 0.4, "grit": 2.5, "cluster": 10}
    values = {f"shape.{name}": value for name, value in values.items()}
    native, fine = (vx.generate("basalt", seed=210768, values=values, voxels_per_metre=at).model for at in (10, 30))
    air = gk.Volume(np.add(fine.size, 2))
    air.data[...] = np.pad(fine.to_dense() == 0, 1, constant_values=True)
    air.prune_floating()  # leaves the air that is joined to the outside
    buried = np.argwhere(sliding_window_view(native.data != 0, (3, 3, 3)).all(axis=(3, 4, 5))) + 1
    assert len(buried) > 1000
    assert not air.data[tuple((3 * buried + 2).T)].any()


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


@pytest.mark.filterwarnings("error")
def test_the_narrow_blocks_of_small_stones_keep_a_positive_size():
    assert vx.generate("pebbles", seed=42, values={"shape.facets": 20}).model.count() > 1000


@pytest.mark.parametrize("seed", SEEDS)
def test_chipping_ribs_the_sides_of_beds_at_fine_scales_alone(seed):
    def ribbing(chipping):
        """Give the share of one side that stands out of, or lies behind, both a little higher and a little lower."""
        solid = formed("sandstone", seed, scale=40, chipping=chipping).to_dense() != 0
        side = solid.argmax(axis=0)
        return ((side[3:-3] - side[:-6]) * (side[3:-3] - side[6:]) > 0)[solid.any(axis=0)[3:-3]].mean()

    assert ribbing(1.0) > 1.1 * ribbing(0.0)
    assert formed("sandstone", seed, chipping=1.0).digest() == formed("sandstone", seed, chipping=0.0).digest()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_boulder_is_one_mass_at_every_height(grid, seed):
    solid = formed("boulder", seed, rubble=0).data != 0
    for y in range(0, solid.shape[1] * 3 // 4, 4):
        assert max(map(len, grid("boulder").pieces(solid[:, y : y + 1]))) > 0.9 * solid[:, y].sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hoodoos_cap_overhangs_its_neck(seed):
    areas = (formed("hoodoo", seed).data != 0).sum(axis=(0, 2))
    assert areas[-len(areas) // 5 :].max() > 2.5 * areas[len(areas) // 2 : -len(areas) // 8].min()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_undercut_narrows_the_foot_and_leaves_the_top(seed):
    whole, notched = (
        (formed("boulder", seed, rubble=0, undercut=depth).data != 0).sum(axis=(0, 2)) for depth in (0, 0.15)
    )
    assert notched[10] < 0.8 * whole[10]
    assert notched[30] == pytest.approx(whole[30], rel=0.02)


@pytest.mark.parametrize("seed", SEEDS)
def test_planing_saves_corners_and_moves_no_finer_surface(seed):
    def corners(planed):
        solid = np.pad(formed("boulder", seed, squared=False, planed=planed).data != 0, 1).astype(int)
        return np.count_nonzero(np.diff(np.diff(solid, axis=0), axis=2))

    assert corners(True) < 0.7 * corners(False)
    planed, smooth = (formed("boulder", seed, scale=20, planed=choice).count() for choice in (True, False))
    assert planed == pytest.approx(smooth, rel=0.05)


@pytest.mark.parametrize("seed", SEEDS)
def test_stones_that_are_apart_stand_on_feet_of_their_own(grid, seed):
    def feet(apart):
        return len(grid("pebbles").pieces(formed("pebbles", seed, rubble=0, heaped=0, apart=apart).data != 0))

    assert feet(0.35) >= 7 > feet(0.0)


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("preset", ["limestone", "sandstone"])
def test_a_pillar_on_a_thin_neck_is_there_at_finer_scales_too(preset, seed):
    native, fine = (formed(preset, seed, scale).to_dense() != 0 for scale in (10, 20))
    x, y, z = (2 * (np.argwhere(sliding_window_view(native, (5, 5, 5)).all(axis=(3, 4, 5))) + 2)).T
    assert np.maximum.accumulate(fine[:, ::-1], axis=1)[:, ::-1][x, y, z].all()


@pytest.mark.parametrize("seed", SEEDS)
def test_beds_overhang_and_step_back_toward_the_top(seed):
    def areas(stair):
        level = {
            "ledge_tilt_deg": 0.0,
            "blocks": 1,
            "rubble": 0,
            "jut": 0.0,
            "fusing": 0.0,
            "recess": 0.06,
            "wear": 0.0,
        }
        level |= {"scour": 0.0, "block_length": 0.2}  # an undercut dies away in the middle of a long block
        return (formed("sandstone", seed, ledges=5.0, stair=stair, **level).data != 0).sum(axis=(0, 2))

    upright, stepped = areas(0.01), areas(0.6)
    assert 3 <= np.count_nonzero(upright[1:] > 1.1 * upright[:-1]) <= 6
    assert stepped[-4:].max() < 0.8 * upright[-4:].max()  # each side loses a random share of the stair


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("form", [{"ledges": 0.1}, {"ledges": 40.0, "ledge_tilt_deg": -90.0, "tufts": 200}])
def test_any_layout_can_be_bedded(preset, form):
    small = replace(PRESETS[preset].shape, size=14)
    params = replace(PRESETS[preset], shape=small, form=replace(PRESETS[preset].form, **form))
    assert generate_rock(params, vx.seeded_random(1), height="design", voxels_per_metre=20).model.count() > 100


@pytest.mark.parametrize(("stray", "ways"), [(0.0, 1), (1.0, 2)])
def test_a_straying_dip_raises_either_end(stray, ways):
    def is_higher_at_the_start(seed):
        model = formed("slab", seed, dip_stray=stray, ledge_tilt_deg=15, ledges=1, blocks=1, rubble=0, stair=0.0)
        heights = (model.to_dense() != 0).any(axis=2).cumsum(axis=1).argmax(axis=1)
        return bool(heights[: len(heights) // 2].mean() > heights[len(heights) // 2 :].mean())

    assert len({is_higher_at_the_start(seed) for seed in range(8)}) == ways


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scale", [10, 25, 40])
def test_tufts_take_only_air_in_the_stones_box_and_are_rooted(seed, scale):
    bare, tufted = (formed("boulder", seed, scale, tufts=count) for count in (0, 12))
    before, after = bare.to_dense(), tufted.to_dense()
    assert np.array_equal(before[before != 0], after[before != 0])
    assert {tufted.roles[value - 1].id.partition(".")[0] for value in np.unique(after[before != after])} == {"tuft"}
    volume = gk.Volume(after.shape)
    volume.data[...] = after
    assert volume.prune_floating() < 0.02 * np.count_nonzero(before != after)


@pytest.mark.parametrize("values", [{"look.moss": 0}, {"look.snow": 0.5}])
def test_tufts_are_straw_on_a_dry_or_a_snowy_rock(grid, values):
    green, dry = grid("boulder"), grid("boulder", values=values)
    assert green.count("tuft.dry") == 0
    assert dry.count("tuft.dry") == dry.count("tuft") == green.count("tuft") > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_blocks_that_press_less_stand_apart_higher_up(grid, seed):
    def summits(pressing):
        solid = formed("limestone", seed, pressing=pressing, rubble=0, hummocks=0.0).data != 0
        return max(len(grid("limestone").pieces(solid[:, y : y + 1])) for y in range(0, solid.shape[1], 3))

    assert summits(0.0) > summits(0.7)


@pytest.mark.parametrize("seed", SEEDS)
def test_plates_overhang_one_another(seed):
    solid = formed("slab", seed, rubble=0, hummocks=0.0).data != 0
    undersides = (solid[:, 1:] & ~solid[:, :-1]).sum(axis=1)
    assert (undersides > 0).sum() > 0.25 * solid.any(axis=1).sum()
    assert undersides.max() >= 2


def test_a_palisade_has_more_low_pavement_than_a_mound():
    def low_share(seed, palisade):
        tops = tops_of(formed("basalt", seed, palisade=palisade, rubble=0).data != 0)
        return (tops[tops > 0] < 0.33 * tops.max()).mean()

    assert sum(low_share(seed, True) - low_share(seed, False) for seed in range(8)) > 0


def test_longer_drums_lose_less_stone_to_cross_joints():
    short, long = (formed("basalt", drum_length=length, rubble=0).count() for length in (0.5, 10.0))
    assert long > short
