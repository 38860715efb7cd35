"""What nbtlib finds in our schematics."""

import tracemalloc
from dataclasses import replace

import nbtlib
import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import check_save, save
from voxolith_formats._minecraft import _schem

TREE = (
    vx.Role("bark.dark", "Bark", vx.rgb("3c2f22"), "wood"),
    vx.Role("twig", "Twig", vx.rgb("6b5236"), "wood"),
    vx.Role("leaf.mid", "Leaf", vx.rgb("5a9130"), "leaf", loose=True),
)
LASTING = "[distance=1,persistent=true,waterlogged=false]"
ALL_SIDES = "[down=true,east=true,north=true,south=true,up=true,west=true]"


@pytest.fixture
def written(tmp_path):
    """Save, and give the NBT with the block state of each cell, indexed [x, y, z]."""

    def write(entity, **options):
        save(entity, tmp_path / "model.schem", **options)
        nbt = nbtlib.load(tmp_path / "model.schem", gzipped=True)
        ids, number, shift = [], 0, 0
        for byte in nbt["BlockData"].tobytes():
            number, shift = number | (byte & 127) << shift, shift + 7
            if byte < 128:
                ids.append(number)
                number = shift = 0
        states = np.array(sorted(nbt["Palette"], key=nbt["Palette"].get))
        return nbt, states[ids].reshape(nbt["Height"], nbt["Length"], nbt["Width"]).transpose(2, 0, 1)

    return write


@pytest.fixture
def tree(entity_of):
    return entity_of([[[1, 2, 3]]], roles=TREE)


def test_the_header_is_what_worldedit_demands(entity_of, written):
    nbt, _ = written(entity_of(np.ones((3, 4, 5)), anchor=(1.5, 1, 3), code="AQcode"))
    assert (nbt.root_name, nbt["Version"], nbt["DataVersion"]) == ("Schematic", 2, 3463)
    assert [nbt[side] for side in ("Width", "Height", "Length")] == [3, 4, 5]
    assert isinstance(nbt["Width"], nbtlib.Short)
    assert nbt["PaletteMax"] == len(nbt["Palette"]) == 2
    assert [nbt["Metadata"][f"WEOffset{axis}"] for axis in "XYZ"] == [-1, -1, -3]
    assert nbt["Metadata"]["VoxolithCode"] == "AQcode"


def test_arms_keep_their_handedness(arms, written):
    _, blocks = written(arms)
    assert all("red" in block for block in blocks[1:, 0, 0])
    assert all("lime" in block for block in blocks[0, 1:, 0])
    assert all("blue" in block for block in blocks[0, 0, 1:])
    assert (blocks.shape, np.count_nonzero(blocks != "minecraft:air")) == ((4, 6, 10), 18)


@pytest.mark.parametrize("blocks_per_pass", [1 << 20, 100])
def test_200_block_states_on_a_box_of_unequal_sides(entity_of, written, monkeypatch, blocks_per_pass):
    monkeypatch.setattr(_schem, "_BLOCKS_PER_PASS", blocks_per_pass)
    data = np.random.default_rng(3).integers(0, 201, (11, 19, 27))
    data[:, 8:16, 8:] = 0
    nbt, blocks = written(entity_of(data, sparse=True), blocks={f"r{v}": f"mod:b{v}" for v in range(1, 201)})
    assert nbt["PaletteMax"] == 201
    assert np.array_equal(blocks, np.array(["minecraft:air", *(f"mod:b{v}" for v in range(1, 201))])[data])


@pytest.mark.parametrize(
    ("species", "wood"),
    [("oak", "oak"), ("maple", "dark_oak"), ("birch", "birch"), ("spruce", "spruce"), ("pine", "spruce")],
)
def test_each_tree_has_its_log_and_lasting_leaves(tree, written, species, wood):
    _, blocks = written(replace(tree, meta={"species": species}))
    assert blocks.ravel().tolist() == [f"minecraft:{wood}_wood[axis=y]"] * 2 + [f"minecraft:{wood}_leaves{LASTING}"]


@pytest.mark.parametrize(
    ("substance", "color", "block"),
    [
        ("stone", "7f7f7a", "stone"),
        ("stone", "2c2c29", "blackstone"),
        ("stone", "d2a26c", "smooth_sandstone"),
        ("moss", "5f8a3a", "moss_block"),
        ("snow", "eef3f7", "snow_block"),
        ("fungus", "c8261c", f"red_mushroom_block{ALL_SIDES}"),
        ("wood", "6b5236", "oak_wood[axis=y]"),
        ("leaf", "5a9130", f"oak_leaves{LASTING}"),
        ("leaf", "e0a640", "honeycomb_block"),
        ("leaf", "f0a3c4", f"cherry_leaves{LASTING}"),
        ("flower", "f0f0e2", "white_wool"),
        ("fruit", "c8b46a", "hay_block[axis=y]"),
        ("fungus", "e8e0cc", f"mushroom_stem{ALL_SIDES}"),
        ("other", "202090", "blue_concrete"),
    ],
)
def test_substance_and_colour_choose_the_block(entity_of, written, substance, color, block):
    _, blocks = written(entity_of([[[1]]], roles=[vx.Role("a", "A", vx.rgb(color), substance)]))
    assert blocks.item() == f"minecraft:{block}"


@pytest.mark.parametrize(("color", "block"), [("f0a3c4", "cherry_leaves"), ("f5e6c8", "flowering_azalea_leaves")])
def test_a_flower_among_leaves_is_blossom(entity_of, written, color, block):
    _, blocks = written(entity_of([[[4]]], roles=[*TREE, vx.Role("bloom", "Bloom", vx.rgb(color), "flower")]))
    assert blocks.item() == f"minecraft:{block}{LASTING}"


TABLE = '# Forêt\n"bark.dark" = "mangrove_log[axis=y]"\nwood = "minecraft:oak_fence"\nleaf.mid = "cherry_leaves"\n'


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        f"[blocks]\n{TABLE}".encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        TABLE.replace("\n", "\r").replace(" ", "\xa0").encode(),
        TABLE.replace("cherry_leaves", " Cherry_Leaves[distance=1, persistent=true] ").encode(),
    ],
)
def test_a_table_overrides_roles_before_substances(tree, written, tmp_path, data):
    (tmp_path / "blocks.toml").write_bytes(data)
    _, blocks = written(tree, blocks=tmp_path / "blocks.toml")
    assert blocks.ravel().tolist() == [
        "minecraft:mangrove_log[axis=y]",
        "minecraft:oak_fence[east=false,north=false,south=false,waterlogged=false,west=false]",
        f"minecraft:cherry_leaves{LASTING}",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('twigg = "stone"', "Unknown role or substance 'twigg'. Did you mean 'twig'"),
        ("twig = stone", "not valid TOML.*line 1"),
        ("", "names no blocks"),
        ("twig = 5", "5, given for 'twig', is not a block"),
        ('twig = "oak log"', "'oak log', given for 'twig', is not a block"),
        ('bark.dark = "stone"\n"bark.dark" = "dirt"', "given a block twice"),
    ],
)
def test_a_faulty_table_is_refused_before_and_on_saving(tree, tmp_path, text, cause):
    table = tmp_path / "blocks.toml"
    table.write_text(text)
    with pytest.raises(vx.VoxolithError, match=f"blocks.toml.*{cause}"):
        check_save(tmp_path / "tree.schem", roles=TREE, blocks=table)
    with pytest.raises(vx.VoxolithError, match=cause):
        save(tree, tmp_path / "tree.schem", blocks=table)
    assert list(tmp_path.iterdir()) == [table]


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(vx.VoxolithError, match=r"Cannot read the block table .*nowhere\.toml"):
        check_save(tmp_path / "tree.schem", blocks=tmp_path / "nowhere.toml")


def test_a_huge_box_is_refused_with_its_size(far_apart, tmp_path):
    with pytest.raises(vx.VoxolithError, match="100000x100000x100000 is over the limit"):
        save(far_apart, tmp_path / "far.schem")


def test_a_large_box_is_never_held_and_warns_of_its_height(arms, tmp_path):
    sparse = arms.model.to_sparse()
    tall = vx.SparseModel((300, 400, 300), sparse.coords, sparse.bricks, sparse.roles, sparse.anchor)
    tracemalloc.start()
    with pytest.warns(vx.VoxolithWarning, match="400 blocks high"):
        save(replace(arms, model=tall), tmp_path / "tall.schem")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300 * 400 * 300 / 8
