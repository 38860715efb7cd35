"""What litemapy and PrismarineJS find in our schematics and structures, and our states against minecraft-data."""

import json
from pathlib import Path

import nbtlib
import numpy as np
import pytest
from litemapy import Region

import voxolith_engine as vx
from voxolith_formats import _minecraft, save
from voxolith_formats._minecraft import _blocks, _plants, _structure

BLOCKS = {"red": "oak_log[axis=x]", "green": "birch_leaves", "blue": "oak_stairs[facing=west]", "white": "stone"}
STATES = [
    "minecraft:air",
    "minecraft:oak_log[axis=x]",
    "minecraft:birch_leaves[distance=1,persistent=true,waterlogged=false]",
    "minecraft:oak_stairs[facing=west,half=bottom,shape=straight,waterlogged=false]",
    "minecraft:stone",
]
# Each script prints a list of position, name and properties.
PRISMARINE = {
    "schem": """require('prismarine-schematic').Schematic.read(Buffer.from(bytes)).then(async (schematic) => {
        const found = await schematic.map((block, at) =>
            [at.minus(schematic.start()).toArray(), `minecraft:${block.name}`, block.getProperties()]);
        console.log(JSON.stringify(found));
    })""",
    "nbt": """const nbt = require('prismarine-nbt');
    nbt.parse(Buffer.from(bytes)).then(({ parsed }) => {
        const { blocks, palette } = nbt.simplify(parsed);
        const found = blocks.map(({ pos, state }) => [pos, palette[state].Name, palette[state].Properties ?? {}]);
        console.log(JSON.stringify(found));
    })""",
}
GAME_STATES = """const blocks = require('minecraft-data')('1.20').blocksArray;
    const values = (block) => block.states.map(({ name, values = ['true', 'false'] }) => [name, values]);
    console.log(JSON.stringify(Object.fromEntries(blocks.map((b) => [b.name, Object.fromEntries(values(b))]))));"""


def state_of(name, properties):
    listed = ",".join(f"{key}={str(value).lower()}" for key, value in sorted(properties.items()))
    return f"{name}[{listed}]" if listed else name


def with_litemapy(path):
    read = Region.from_sponge_nbt if path.suffix == ".schem" else Region.from_structure_nbt
    region, version = read(nbtlib.load(path))
    assert version == 3463
    states = [state_of(region[at].id, dict(region[at].properties())) for at in region.block_positions()]
    return np.reshape(states, (region.width, region.height, region.length))


@pytest.mark.parametrize("suffix", ["schem", "nbt"])
def test_litemapy_finds_every_block(arms, tmp_path, suffix):
    save(arms, tmp_path / f"arms.{suffix}", blocks=BLOCKS)
    assert np.array_equal(with_litemapy(tmp_path / f"arms.{suffix}"), np.array(STATES)[arms.model.data])


@pytest.mark.parametrize("suffix", ["schem", "nbt"])
def test_prismarine_finds_every_block(arms, node, tmp_path, suffix):
    save(arms, tmp_path / f"arms.{suffix}", blocks=BLOCKS)
    found = np.full(arms.model.size, STATES[0], object)
    for position, name, properties in node(PRISMARINE[suffix], tmp_path / f"arms.{suffix}"):
        if suffix == "schem" and "distance" in properties:  # it counts from 0 what the game counts from 1
            properties["distance"] = int(properties["distance"]) - 1
        found[tuple(position)] = state_of(name, properties)
    assert np.array_equal(found, np.array(STATES)[arms.model.data])


def test_a_structure_of_many_passes_leaves_out_air(entity_of, tmp_path, monkeypatch):
    monkeypatch.setattr(_structure, "_BRICKS_PER_PASS", 2)
    data = np.random.default_rng(1).integers(0, 4, (9, 11, 19))
    save(entity_of(data), tmp_path / "mix.nbt", blocks={"r1": "stone", "r2": "air", "r3": "tuff"})
    states = np.char.add("minecraft:", ["air", "stone", "air", "tuff"])
    assert np.array_equal(with_litemapy(tmp_path / "mix.nbt"), states[data])
    assert len(nbtlib.load(tmp_path / "mix.nbt")["blocks"]) == (data % 2).sum()


def test_a_structure_warns_past_the_reach_of_a_structure_block(entity_of, tmp_path):
    save(entity_of(np.ones((1, 48, 1))), tmp_path / "fits.nbt")
    with pytest.warns(vx.VoxolithWarning, match="1x49x1.*/place template"):
        save(entity_of(np.ones((1, 49, 1))), tmp_path / "long.nbt")


def test_every_block_that_we_choose_is_a_whole_state_of_the_game(entity_of, node, tmp_path):
    tables = [*_blocks._BY_SUBSTANCE.values(), _blocks._AUTUMN, _blocks._BLOSSOM, _blocks._GLASSES, _blocks._LIGHTS]
    tables += [_plants._FLOWERS, _plants._MUSHROOMS, _plants._TALL_FORMS.values(), _plants._SOILS.values()]
    names = sorted({name.removeprefix("minecraft:") for table in tables for name in table})
    blocks = {f"r{value}": name for value, name in enumerate(names, 1)}
    save(entity_of([[range(1, len(names) + 1)]]), tmp_path / "all.schem", blocks=blocks)
    game, states = node(GAME_STATES, tmp_path / "all.schem"), nbtlib.load(tmp_path / "all.schem")["Palette"]
    assert len(states) == len(names) + 1
    for state in states:
        name, _, listed = state.removeprefix("minecraft:").rstrip("]").partition("[")
        properties = dict(pair.split("=") for pair in listed.split(",") if pair)
        assert list(properties) == sorted(game[name]), state
        assert all(value in game[name][key] for key, value in properties.items()), state


def test_our_default_states_are_those_of_minecraft_data(node):
    ours = Path(_minecraft.__file__).with_name("default_states.json")
    assert node("require('./default_states.js')", ours) == json.loads(ours.read_text())


@pytest.mark.parametrize(
    ("block", "warning"),
    [("oak_lgo", "no minecraft:oak_lgo.*'oak_log'"), ("oak_log[axes=x]", "no property 'axes'. It has axis")],
)
def test_what_the_game_would_not_know_gets_a_warning(entity_of, tmp_path, block, warning):
    with pytest.warns(vx.VoxolithWarning, match=warning):
        save(entity_of([[[1]]]), tmp_path / "one.nbt", blocks={"r1": block})
