"""Our presets at one block to the metre. A hint that the game does not know would warn, and so fail."""

import nbtlib
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_cli import main
from voxolith_formats import block_preview, save
from voxolith_genkit.preview import render

PRESETS = [preset for generator in vx.generators().values() for preset in generator.presets]
WOODS = {"oak": "oak", "maple": "dark_oak", "birch": "birch", "spruce": "spruce"}
FLOWERS = {"dandelion", "poppy", "orange_tulip", "oxeye_daisy", "pink_tulip", "allium", "cornflower", "blue_orchid"}


@pytest.fixture
def blocks_of(tmp_path):
    def export(name, season=None, **options):
        entity = vx.generate(name, seed=1, values={"look.season": season} if season else {}, voxels_per_metre=1)
        save(entity, tmp_path / "model.nbt", **options)
        return {state["Name"].removeprefix("minecraft:") for state in nbtlib.load(tmp_path / "model.nbt")["palette"]}

    return export


@pytest.mark.filterwarnings("ignore:This structure is")  # a redwood is taller than a structure block takes
@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_is_dyed_but_berries(blocks_of, preset):
    blocks = blocks_of(preset, "summer" if preset == "larch" else None)  # by default it is in its autumn gold
    dyed = {block for block in blocks if block.endswith(("_wool", "_concrete", "_stained_glass"))}
    assert dyed <= {"red_concrete", "purple_concrete"}


@pytest.mark.parametrize(
    ("preset", "plant", "soil"),
    [
        ("grass", "grass", "grass_block"),
        ("fern", "fern", "grass_block"),
        ("dry", "dead_bush", "coarse_dirt"),
        ("fly agaric", "red_mushroom", "podzol"),
        ("penny bun", "brown_mushroom", "podzol"),
    ],
)
def test_small_plants_are_the_games_own(blocks_of, preset, plant, soil):
    assert {block.removeprefix("tall_").removeprefix("large_") for block in blocks_of(preset)} == {plant, soil}


def test_a_meadow_has_flowers_until_winter(blocks_of):
    turf = {"grass_block", "grass", "tall_grass"}
    assert set() < blocks_of("meadow", "summer") - turf <= FLOWERS
    assert blocks_of("meadow", "winter") <= turf


@pytest.mark.parametrize(("tree", "wood"), WOODS.items())
def test_only_autumns_broad_leaves_turn(blocks_of, tree, wood):
    green = blocks_of(tree, "summer")
    assert all(block.endswith(("_wood", "_leaves", "_fence", "_wall")) for block in green)
    assert {f"{wood}_wood", f"{wood}_leaves"} <= green
    assert (len(blocks_of(tree, "autumn") - green) >= 3) == (tree != "spruce")


@pytest.mark.parametrize("tree", ["oak", "birch", "spruce", "cherry", "acacia", "mangrove"])
def test_a_tree_that_the_game_has_is_made_of_its_own_blocks(blocks_of, tree):
    assert blocks_of(tree) >= {f"{tree}_wood", f"{tree}_leaves"}


def test_a_willow_has_limbs_vines_and_mixed_leaves_unless_a_table_names_its_own(blocks_of):
    assert blocks_of("willow") >= {"spruce_fence", "vine", "mangrove_leaves", "oak_leaves", "birch_leaves"}
    own = {"wood": "cherry_wood", "leaf": "cherry_leaves", "vines": "air"}
    assert blocks_of("willow", blocks=own) == {"cherry_wood", "cherry_leaves"}


def test_a_species_own_wood_and_leaves_replace_all_that_it_extends(blocks_of, tmp_path):
    (tmp_path / "pink.toml").write_text('extends = "oak"\nminecraft = { wood = "cherry_wood", leaf = "cherry_leaves" }')
    assert blocks_of(str(tmp_path / "pink.toml")) == {"cherry_wood", "cherry_leaves"}


def test_a_water_lily_is_pads_alone(tmp_path):
    save(vx.generate("water lily", seed=1, voxels_per_metre=10), tmp_path / "pond.nbt")
    blocks = {str(state["Name"]) for state in nbtlib.load(tmp_path / "pond.nbt")["palette"]}
    assert blocks == {"minecraft:lily_pad"}


def test_a_picture_beside_a_schematic_shows_its_blocks(tmp_path):
    outputs = ["-o", str(tmp_path / "a.schem"), "-o", str(tmp_path / "a.png")]
    assert main(["generate", "birch", "--seed", "1", "--scale", "1", "--size", "48x48", *outputs]) == 0
    blocks = block_preview(vx.generate("birch", seed=1, voxels_per_metre=1))
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.tobytes() == render(blocks, width=48, height=48).tobytes()
