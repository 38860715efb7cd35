import json
from dataclasses import replace

import pytest

import voxolith_engine as vx
from voxolith_engine import _discovery


def test_list(run):
    assert run("list") == (0, "test/tower 1.0.0: A square tower.\n    keep, low wall\n", "")


def test_list_as_json(run):
    (listed,) = json.loads(run("list --json").out)
    assert (listed["id"], listed["presets"], listed["scales"]) == ("test/tower", ["keep", "low wall"], [10, 20, 50])


@pytest.fixture
def tagged(run, monkeypatch):
    tower = vx.generators()["test/tower"]
    tags = {"keep": ("stone", "hill top"), "low wall": ("stone", "farm")}
    tower = replace(tower, species={name: replace(tower.species_of(name), tags=tags[name]) for name in tags})
    monkeypatch.setattr(_discovery, "_registered", {tower.id: tower})


def test_list_shows_tags(run, tagged):
    assert run("list").out.splitlines()[1:] == [
        "    keep      stone, hill top",
        "    low wall  stone, farm",
        "",
        "For --tag: farm(1), hill top(1), stone(2)",
    ]


@pytest.mark.parametrize(
    ("options", "presets"),
    [
        ("--tag stone", ["keep", "low wall"]),
        ("--tag Hill-Top", ["keep"]),
        ("--tag stone --tag farm", ["low wall"]),
        ("--tag stone,farm", ["low wall"]),
    ],
)
def test_list_by_tag(run, tagged, options, presets):
    (listed,) = json.loads(run(f"list --json {options}").out)
    assert listed["presets"] == presets
    assert len(listed["species"]) == len(presets)


def test_tags_that_find_nothing(run, tagged):
    assert run("list --tag farm --tag hill_top") == (0, "", "No preset has all of those tags.\n")
    status, out, err = run("list --tag stoen")
    assert (status, out) == (2, "")
    assert "Unknown tag 'stoen'. Did you mean 'stone'?" in err


def test_list_says_when_there_is_nothing(run, monkeypatch):
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({}, {}, {}))
    status, out, err = run("list --json")
    assert (status, json.loads(out)) == (0, [])
    assert "No generator is installed" in err


def test_describe_shows_the_presets_own_values(run):
    lines = [" ".join(line.split()) for line in run("describe Low Wall").out.splitlines()]
    assert "preset low wall" in lines
    assert "shape.height 6 4 to 40 Height: in voxels" in lines
    assert "look.hollow no yes or no Hollow" in lines
    assert "look.season summer a choice Season (spring, summer, autumn, winter)" in lines
    assert any(line.startswith("life size 0.1 m") for line in lines)
    assert "core #ff0000 Core" in lines
    assert not any(line.startswith("seed") for line in lines)


def test_describe_opens_a_share_code(run):
    described = json.loads(run("describe --json", vx.encode("low wall", seed=7, values={"look.wear": 0.123})).out)
    assert (described["preset"], described["seed"]) == ("low wall", 7)
    wear = described["params"][3]
    assert [wear[key] for key in ("path", "value", "min", "max", "step")] == ["look.wear", 0.123, 0, 1, 0.1]
