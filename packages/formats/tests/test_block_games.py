"""Builders' trees, Luanti's schematics, pictures of blocks, and water that stays."""

import struct
import zlib

import numpy as np

import voxolith_engine as vx
from voxolith_formats import block_preview, in_blocks, save
from voxolith_formats._scenery._falls import WATER, hold_water

ROLES = (
    vx.Role("bark", "Bark", (0.4, 0.3, 0.2), "wood"),
    vx.Role("leaf.mid", "Leaf", (0.2, 0.5, 0.2), "leaf"),
    vx.Role("leaf.hi", "Light leaf", (0.3, 0.7, 0.2), "leaf"),
    vx.Role("snow", "Snow", (1, 1, 1), "snow"),
)


def states_of(entity, blocks):
    model = in_blocks(entity, blocks).model
    return np.array(["air", *(role.name.removeprefix("minecraft:") for role in model.roles)])[model.to_dense()]


def test_leaves_decay_only_within_six_blocks_of_wood(entity_of):
    row = states_of(entity_of([[[1, *[2] * 8]]], roles=ROLES, scale=1), {"vines": "air"})[0, 0]
    near = [f"oak_leaves[distance={n},persistent=false,waterlogged=false]" for n in range(1, 7)]
    assert row[1:].tolist() == near + ["oak_leaves[distance=1,persistent=true,waterlogged=false]"] * 2


def test_snow_is_a_layer_on_leaves(entity_of):
    column = states_of(entity_of([[[1], [2], [4]]], roles=ROLES, scale=1), {"vines": "air"})[0, :, 0]
    assert [state.partition("[")[0] for state in column] == ["oak_wood", "oak_leaves", "oak_leaves", "snow"]


def test_every_vine_holds_on_to_a_leaf_or_to_the_vine_above(entity_of):
    data = np.zeros((30, 12, 30), np.uint8)
    data[:, -1] = 2
    states = np.pad(states_of(entity_of(data, roles=ROLES, scale=1), {"vines": "vine"}), 1, constant_values="air")
    steps = {"east": (1, 0, 0), "west": (-1, 0, 0), "south": (0, 0, 1), "north": (0, 0, -1)}
    vines = np.argwhere(np.char.startswith(states, "vine"))
    assert len(vines) > 10
    for at in vines:
        (step,) = (step for side, step in steps.items() if f"{side}=true" in states[tuple(at)])
        assert "leaves" in states[tuple(at + step)] or states[tuple(at + (0, 1, 0))] == states[tuple(at)]


def test_a_picture_has_one_colour_for_a_block_and_a_fence_its_shape(entity_of):
    tree = entity_of([[[1, 2, 3]]], roles=ROLES, scale=1)
    model = block_preview(tree, {"wood": "oak_fence", "leaf": "birch_leaves"})
    assert sorted(model.role_counts().values()) == [2 * 8 * 2, 2 * 8**3]


def test_a_luanti_schematic_keeps_handedness_with_z_to_the_north(arms, tmp_path):
    save(arms, tmp_path / "a.mts", blocks={"red": "my:red", "green": "oak_leaves", "blue": "oak_log", "white": "stone"})
    with (tmp_path / "a.mts").open("rb") as file:
        assert struct.unpack(">4s4H6sH", file.read(20)) == (b"MTSM", 4, 4, 6, 10, b"\x7f" * 6, 5)
        names = np.array([file.read(int.from_bytes(file.read(2), "big")).decode() for _ in range(5)])
        body = zlib.decompress(file.read())
    nodes = names[np.frombuffer(body[:480], ">u2")].reshape(10, 6, 4).T
    chances, param2 = (part.T[:, :, ::-1] for part in np.frombuffer(body[480:], np.uint8).reshape(2, 10, 6, 4))
    expected = np.array(["air", "my:red", "default:leaves", "default:tree", "default:stone"])
    assert np.array_equal(nodes[:, :, ::-1], expected[arms.model.data])
    assert np.array_equal(chances, np.array([0, 255, 127, 255, 255])[arms.model.data])
    assert np.array_equal(param2, arms.model.data == 2)


def test_a_step_in_a_river_becomes_a_fall_and_a_low_bank_is_raised():
    states = ["air", "minecraft:stone", WATER, "minecraft:water[level=1]", "minecraft:water[level=8]"]
    side = np.array([[0, 2, 0, 0], [1, 2, 0, 0], [1, 1, 0, 0], [1, 1, 2, 2], [1, 1, 1, 1]], np.uint8)
    blocks = side[::-1].T[:, :, None].copy()
    hold_water(blocks, states.index)
    assert blocks[:, ::-1, 0].T.tolist() == [[1, 2, 3, 0], [1, 2, 4, 0], [1, 1, 4, 0], [1, 1, 2, 2], [1, 1, 1, 1]]


def test_a_corner_that_would_turn_still_is_rock():
    blocks = np.full((2, 2, 2), 2, np.uint8)
    blocks[1, 1, 1] = 0
    hold_water(blocks, ["air", "minecraft:stone", WATER, "minecraft:water[level=1]", "minecraft:water[level=8]"].index)
    assert blocks[1, 1, 1] == 1
