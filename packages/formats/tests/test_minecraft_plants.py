"""A species' hints, autumn's colours, and small plants as the game's own."""

from dataclasses import replace

import nbtlib
import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import load, save

BLADE = vx.Role("blade", "Blade", vx.rgb("5a9130"), "grass")
PETAL = vx.Role("petal", "Petal", vx.rgb("f0d030"), "flower")
CAP = vx.Role("cap", "Cap", vx.rgb("c8261c"), "fungus")
BIRCH = {"minecraft": {"wood": "birch_wood", "leaf": "birch_leaves"}}


@pytest.fixture
def columns(tmp_path):
    """Save, and list the blocks of each column from the bottom up. A tall plant's are marked with their half."""

    def write(entity, **options):
        save(entity, tmp_path / "model.nbt", **options)
        file, found = nbtlib.load(tmp_path / "model.nbt"), {}
        for block in sorted(file["blocks"], key=lambda block: list(block["pos"])):
            state, (x, _, z) = file["palette"][block["state"]], block["pos"]
            name = f"{state['Name'].removeprefix('minecraft:')} {state.get('Properties', {}).get('half', '')}"
            found.setdefault((x, z), []).append(name.strip())
        return list(found.values())

    return write


@pytest.fixture
def tree_of(entity_of):
    def make(*leaves):
        roles = [vx.Role("bark", "Bark", vx.rgb("6b5236"), "wood")]
        roles += [vx.Role(f"leaf.{color}", "Leaf", vx.rgb(color), "leaf") for color in leaves]
        return entity_of(np.arange(1, len(roles) + 1).reshape(1, -1, 1), roles=roles, scale=1, meta=BIRCH)

    return make


@pytest.fixture
def tuft(entity_of):
    """Three columns: one block high, two high, and one with a flower."""
    return entity_of([[[1], [0]], [[1], [1]], [[2], [0]]], roles=[BLADE, PETAL], scale=1)


def test_a_table_wins_over_hints_and_hints_over_colours(tree_of, columns):
    assert columns(tree_of("5a9130")) == [["birch_wood", "birch_leaves"]]
    assert columns(tree_of("5a9130"), blocks={"wood": "cherry_wood"}) == [["cherry_wood", "birch_leaves"]]


@pytest.mark.parametrize("suffix", [".vox", ".npz"])
def test_hints_are_kept_in_a_file(tree_of, columns, tmp_path, suffix):
    save(tree_of("5a9130"), tmp_path / f"tree{suffix}")
    assert columns(load(tmp_path / f"tree{suffix}")) == [["birch_wood", "birch_leaves"]]


def test_a_wrong_hint_is_named(tree_of, columns):
    with pytest.raises(vx.VoxolithError, match=r"minecraft hints of 'sample'.*'leaff'. Did you mean 'leaf'"):
        columns(replace(tree_of("5a9130"), meta={"minecraft": {"leaff": "oak_leaves"}}))


@pytest.mark.parametrize("blocks", [None, "autumn", " Autumn", {"leaf": "autumn"}])
def test_autumn_colours_the_leaves_that_have_turned(tree_of, columns, blocks):
    tree = tree_of("a82820", "f8c830", "5a9130")
    assert columns(tree, blocks=blocks) == [["birch_wood", "red_wool", "yellow_wool", "birch_leaves"]]
    assert columns(tree, blocks={"leaf": "birch_leaves"}) == [["birch_wood", *["birch_leaves"] * 3]]


@pytest.mark.parametrize(
    ("hint", "color", "block"),
    [
        ("cherry_leaves", "c8789c", "cherry_leaves"),
        ("cherry_leaves", "a82820", "red_wool"),
        ("oak_leaves", "e5adc2", "cherry_leaves"),
        ("nether_wart_block", "a82820", "nether_wart_block"),
    ],
)
def test_a_hint_gives_way_only_if_it_is_leaves_of_another_colour(tree_of, columns, hint, color, block):
    assert columns(replace(tree_of(color), meta={"minecraft": {"leaf": hint}})) == [["oak_wood", block]]


def test_autumn_leaves_a_green_crown_alone(tree_of, columns):
    assert columns(tree_of("5a9130", "3a6120", "8a5a2a"), blocks="autumn") == [["birch_wood", *["birch_leaves"] * 3]]


def test_grass_and_flowers_stand_on_turf(tuft, columns):
    assert columns(tuft) == [
        ["grass_block", "grass"],
        ["grass_block", "tall_grass lower", "tall_grass upper"],
        ["grass_block", "dandelion"],
    ]


def test_a_hint_names_the_plant_and_a_table_its_soil_and_flowers(tuft, columns):
    fern = replace(tuft, meta={"minecraft": {"plant": "fern"}})
    assert columns(fern, blocks={"soil": "moss_block", "petal": "peony"}) == [
        ["moss_block", "fern"],
        ["moss_block", "large_fern lower", "large_fern upper"],
        ["moss_block", "peony lower", "peony upper"],
    ]


@pytest.mark.parametrize("hints", [{"plant": "lily_pad"}, {"plant": "lily_pad", "soil": "water[level=0]"}])
def test_a_plant_that_floats_brings_no_water_to_spill(tuft, columns, hints):
    assert columns(replace(tuft, meta={"minecraft": hints})) == [["lily_pad"]] * 3


def test_the_soil_is_pasted_into_the_ground(tuft, tmp_path):
    save(tuft, tmp_path / "tuft.schem")
    file = nbtlib.load(tmp_path / "tuft.schem")
    assert (file["Metadata"]["WEOffsetY"], file["Offset"][1]) == (-1, -1)


def test_a_mushroom_stands_on_podzol_and_a_giant_is_built(entity_of, columns):
    assert columns(entity_of(np.ones((3, 2, 3)), roles=[CAP], scale=1)) == [["podzol", "red_mushroom"]]
    assert columns(entity_of(np.ones((1, 4, 1)), roles=[CAP], scale=1)) == [["red_mushroom_block"] * 4]


def test_a_finer_tuft_or_one_with_named_blocks_is_built(entity_of, columns):
    assert columns(entity_of(np.ones((1, 5, 1)), roles=[BLADE], scale=4)) == [["lime_terracotta"] * 5]
    assert columns(entity_of([[[1]]], roles=[BLADE], scale=1), blocks={"grass": "hay_block"}) == [["hay_block"]]


@pytest.mark.parametrize(
    ("material", "block"),
    [(vx.Material(opacity=0.3), "orange_stained_glass"), (vx.Material(emission=1), "shroomlight")],
)
def test_glass_and_what_glows_have_their_blocks(entity_of, columns, material, block):
    assert columns(entity_of([[[1]]], roles=[vx.Role("a", "A", vx.rgb("e87820"), material=material)])) == [[block]]
