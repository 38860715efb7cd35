import pickle
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest

import voxolith_engine as vx

ROLES = (vx.Role("stem", "Stem", (0, 0, 0)), vx.Role("leaf.mid", "Leaf", (0, 1, 0)))
REED = """
generator = "test/reed"
tags = ["wet"]
life_unit = 0.02
values = { "shape.height" = 20 }
form = { width = 2, nodes = [{ at = 0.5 }] }
colors = { "leaf.mid" = "#112233" }
minecraft = { plant = "grass" }
seasons.autumn.colors = { "leaf.mid" = "#aa5500" }
"""


@dataclass(frozen=True)
class Node:
    at: Annotated[float, vx.between(0, 0.9)]


@dataclass(frozen=True)
class Form:
    width: int
    """Of the stem, in design units."""
    nodes: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Shape:
    height: int = vx.integer(10, 4, 40, label="Height")


@dataclass(frozen=True)
class Params:
    form: Form
    shape: Shape = Shape()
    season: str = vx.choice("summer", ("summer", "autumn"), label="Season")


def build(params, rng):
    data = np.ones((params.form.width, params.shape.height, 1), np.uint8)
    for node in params.form.nodes:
        data[:, int(node.at * params.shape.height)] = 2
    return vx.Design(vx.DenseModel(data, ROLES, (0, 0, 0)))


@pytest.fixture(autouse=True)
def write(tower, tmp_path, monkeypatch):
    """Register a generator whose presets are species files, and give a way to write more."""

    def write_file(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    monkeypatch.chdir(tmp_path)
    write_file("own/reed.toml", REED)
    write_file("own/giant-reed.toml", 'extends = "reed"\nheight = "life"\nform.width = 3')
    species = vx.load_species(tmp_path / "own", ["reed", "giant reed"], Params, ROLES)
    about = {"name": "Reed", "version": "1.0.0", "description": "", "kind": "grass"}
    vx.register(vx.Generator(id="test/reed", roles=ROLES, species=species, build=build, **about))
    return write_file


def same(first, second):
    return [
        (e.model.digest(), e.model.roles, e.model.voxels_per_metre, e.meta.get("minecraft")) for e in (first, second)
    ]


def leaf_color(name, **request):
    return vx.hex_color(vx.generate(name, **request).model.roles[1].color)


def test_a_packages_species_are_its_presets():
    reed, giant = vx.generate("reed"), vx.generate("giant reed")
    assert (reed.model.size, reed.model.voxels_per_metre, reed.meta["minecraft"]) == (
        (2, 20, 1),
        10,
        {"plant": "grass"},
    )
    assert (giant.model.size, giant.model.voxels_per_metre) == ((3, 20, 1), 50)
    assert (leaf_color("reed"), leaf_color("giant reed", values={"season": "autumn"})) == ("#112233", "#aa5500")


def test_life_fixes_the_unit_so_that_values_still_change_the_height():
    model = vx.generate("reed", height="life", values={"shape.height": 40}).model
    assert model.size[1] / model.voxels_per_metre == 0.8


def test_a_code_rebuilds_a_species_without_its_files(write, tmp_path):
    write("base/wide.toml", 'extends = "reed"\nlife_unit = 0.05\nform.Width = 5\ncolors.stem = "ff0000"')
    write("mine.toml", 'extends = "base/wide.toml"\nname = "Röhricht"\nvalues.shape.height = 8\nheight = "life"')
    entity = vx.generate(tmp_path / "mine.toml", seed=3)
    assert (entity.id, entity.model.size, entity.model.voxels_per_metre) == ("Röhricht", (5, 8, 1), 20)
    assert entity.model.roles == vx.roles_of("mine.toml") == vx.recolor(ROLES, {"stem": "ff0000", "leaf.mid": "112233"})
    (tmp_path / "mine.toml").unlink()
    again = vx.generate(pickle.loads(pickle.dumps(vx.decode(entity.code))))
    first, second = same(entity, again)
    assert (first, entity.code) == (second, again.code)


@pytest.mark.parametrize("name", ["reed", "giant reed", "wide ruin", "own/reed.toml"])
@pytest.mark.parametrize("season", ["summer", "autumn"])
def test_a_written_species_gives_the_same_model(write, name, season):
    values = {} if name == "wide ruin" else {"season": season}
    file = write("whole.toml", vx.species_toml(name))
    first, second = same(*(vx.generate(one, seed=5, values=values) for one in (name, file)))
    assert first == second


def test_a_written_species_explains_its_keys():
    assert "# Of the stem, in design units.\nwidth = 2\n" in vx.species_toml("reed")
    assert '# Height (4 to 40).\n"shape.height" = 20\n' in vx.species_toml("reed")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("colour = 1", "Unknown key 'colour'. Did you mean 'colors'?"),
        ("life_unit = 0", "life_unit: expected a number >= 0.0001"),
        ('height = "tall"', "height: A height is"),
        ('name = "a\\nb"', "one line of plain text"),
        ("values.shape.height = 400", "values: shape.height must be a whole number from 4 to 40"),
        ("values.shape.hight = 9", "values: Unknown parameter 'shape.hight'"),
        ('values = { "shape.height" = 9, "Shape.Height" = 8 }', "values: shape.height is given twice"),
        ('form.width = "wide"', "form.width: expected a whole number, not text"),
        ("form.nodes = [{ at = 2 }]", "form.nodes[0].at: expected a number <= 0.9"),
        ("form.girth = 2", "form: Unknown key 'girth'"),
        ('colors.leaf.mid = "green"', "colors.leaf.mid: 'green' is not a colour"),
        ('colors.bark = "000000"', "colors: Unknown role 'bark'"),
        ("seasons.monsoon.colors = {}", "seasons: Unknown season option 'monsoon'"),
        ("minecraft.plant = 3", "minecraft.plant: expected text"),
        ('generator = "test/reed"', "one of the keys extends"),
        ("oops", "not valid TOML"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_own_file_and_the_key(write, line, complaint):
    write("bad.toml", f'extends = "reed"\n{line}')
    with pytest.raises(vx.VoxolithError) as caught:
        vx.resolve(write("good.toml", 'extends = "bad.toml"'))
    assert str(caught.value).startswith("bad.toml: ")
    assert complaint in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("base", "complaint"),
    [("a.toml", "a.toml > b.toml > a.toml"), ("gone.toml", "there is no file"), ("read", "Did you mean 'reed'")],
)
def test_what_cannot_be_extended(write, base, complaint):
    write("b.toml", f'extends = "{base}"')
    with pytest.raises(vx.VoxolithError, match=f"^b.toml: extends: .*{complaint}"):
        vx.resolve(write("a.toml", 'extends = "b.toml"'))


def test_a_species_in_a_state_is_checked_like_a_file():
    with pytest.raises(vx.VoxolithError, match="Unknown role"):
        vx.generate(vx.State("test/reed", "reed", 1, {}, species={"colors": {"bark": "000000"}}))
