"""Heights, any scale and species files, in each command that takes a name."""

import json
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_cli._plan import plan_sheet

SPECIES = """extends = "keep"
name = "red keep"
tags = ["ruin"]
life_unit = 0.5
values = { "shape.height" = 10 }
colors = { shell = "#a03020" }
"""


@pytest.fixture(autouse=True)
def species(tower):
    Path("red.toml").write_text(SPECIES)


@pytest.mark.parametrize(
    ("words", "scale", "metres"),
    [
        ("keep", 10, 2),
        ("keep --scale 2.5", 2.5, 2),
        ("keep --height 0.5", 40, 0.5),
        ("keep --height 8 --scale 5", 5, 8),
        ("red.toml --height LIFE", 2, 5),
    ],
)
def test_generate_tells_the_true_size(run, words, scale, metres):
    result = json.loads(run(f"generate {words} --seed 1 --json").out)
    assert (result["voxels_per_metre"], result["size_in_metres"][1]) == (scale, metres)
    assert f" x {metres} x " in run(f"generate {words} --seed 1").out.partition("per metre")[2]


def test_a_species_code_needs_no_file(run):
    made = json.loads(run("generate red.toml --height 3 --json").out)
    Path("red.toml").unlink()
    assert json.loads(run("generate --json", made["code"]).out) == made
    assert (made["id"], made["height"], made["roles"][0]["color"]) == ("red keep", 3, "#a03020")


def test_describe_shows_a_species_own_facts(run):
    described = json.loads(run("describe red.toml --height life --json").out)
    assert described["species"] == {"name": "red keep", "description": "", "tags": ["ruin"], "life_unit": 0.5}
    assert (described["seed"], described["height"], described["roles"][0]["color"]) == (None, "life", "#a03020")
    lines = [" ".join(line.split()) for line in run("describe red.toml").out.splitlines()]
    assert {"species red keep", "tags ruin", "shell #a03020 Shell"} <= set(lines)


def test_describe_writes_a_species_that_gives_the_same_voxels(run):
    Path("copy.toml").write_text(run("describe low wall --set look.wear=0.2 --height 3 --toml").out)
    wanted = vx.generate("low wall", seed=5, values={"look.wear": 0.2}, height=3).model
    made = vx.generate("copy.toml", seed=5).model
    assert (made.digest(), made.voxels_per_metre) == (wanted.digest(), wanted.voxels_per_metre)
    assert run("describe keep --toml --json").status == 2


def test_list_tells_of_each_species(run):
    (listed,) = json.loads(run("list --json").out)
    assert [(one["name"], one["life_unit"]) for one in listed["species"]] == [("keep", 0.1), ("low wall", 0.1)]


def test_a_sheet_names_species_and_heights(run):
    plan = plan_sheet(["keep", "red.toml"], None, [], [], [2.5, 20], "3")
    assert plan.title == "seed 1, 3 m tall"
    assert [cell.label for cell in plan.cells[1:3]] == ["keep, 20 voxels per metre", "red keep, 2.5 voxels per metre"]
    assert run("sheet keep red.toml --height life --size 9x9 -o s.png").status == 0


@pytest.mark.parametrize(("words", "height"), [("red.toml", "life"), ("red.toml --height 2", 2), ("code", 3)])
def test_a_game_is_life_size_unless_a_height_is_given(run, words, height):
    words = words.replace("code", vx.encode("keep", height=3))
    assert json.loads(run(f"generate {words} --game --json -o a.glb").out)["height"] == height
