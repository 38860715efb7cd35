"""Every wrong request gets one line and status 2, before any work."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

import voxolith_engine as vx

SHARED = [
    ("kep", "Did you mean 'keep'?"),
    ("AQp0ZXN0L3Rvd2VyBTEu", "mistyped or cut off"),
    ("keep --seed -1", "from 0"),
    ("keep --seed 4294967296", "from 0 to 4294967295"),
    ("keep --seed 1.5", "whole number"),
    (f"keep --seed {'9' * 5000}", "whole number"),
    ("keep --set shape.height=41", "from 4 to 40"),
    ("keep --set shape.height=5.5", "whole number"),
    ("keep --set look.wear=nan", "from 0 to 1"),
    ("keep --set look.wear=inf", "from 0 to 1"),
    ("keep --set look.wear=", "from 0 to 1"),
    ("keep --set look.hollow=maybe", "yes or no"),
    ("keep --set look.season=fall", "spring, summer, autumn, winter"),
    ("keep --set height=5", "Did you mean 'shape.height'?"),
    ("keep --set shape.height", "a name, '=' and a value"),
    ("keep --scale 300", "from 0.5 to 100 voxels per metre"),
    ("keep --scale nan", "positive number"),
    ("keep --height tall", "or a number of metres"),
    ("keep --height -2", "or a number of metres"),
    ("missing.toml", "missing.toml"),
    ("keep --scale fine", "expected a number"),
    ("keep --memory-budget 500", "with its unit"),
    ("keep --memory-budget 0GB", "above 0"),
    ("keep --color roof=#000000", "Choose from: shell, core"),
    ("keep --color core=red", "not a colour"),
    ("keep --size 0x5", "from 1 to 8192"),
    ("keep --size big", "800x600"),
    ("keep --pitch 91", "from -90 to 90"),
    ("keep --yaw nan", "yaw must be"),
    ("keep --zoom 0", "zoom must be"),
    ("keep --aim 2,0,0", "aim must lie"),
    ("keep --sun 0,0,0", "must point somewhere"),
    ("keep --sun 1,1", "three numbers"),
    ("keep --cut w", "an axis"),
    ("keep --cut x=2", "from 0 to 1"),
    ("keep --flat-color grey", "not a colour"),
    ("keep --see 1", "unrecognized arguments"),
    ("keep -o gone/a.png", "gone does not exist"),
    ("keep -o a.jpeg", "suffix must be"),
    ("keep -o ''", "suffix must be"),
]
MISTAKES = [
    *((f"{command} -o a.png {line}", complaint) for command in ("generate", "sheet") for line, complaint in SHARED),
    ("grow keep", "invalid choice"),
    ("describe", "NAME"),
    ("describe kep", "Did you mean 'keep'?"),
    ("generate keep -o a.vox --yaw 3", "--yaw is for .png files"),
    ("generate keep -o a.npz --palette teardown", "--palette is for .vox files"),
    ("generate keep -o a.vox --palette doom", "Choose from: teardown"),
    ("generate keep -o a.vox --vertex-colors", "--vertex-colors is for .glb files"),
    ("generate keep -o a.glb --blocks b.toml", "--blocks is for .schem or .nbt or .mts files"),
    ("generate keep -o a.schem --blocks gone.toml", "gone.toml"),
    ("sheet keep", "-o"),
    ("sheet keep -o a.vox", "suffix must be .png"),
    ("sheet keep kep -o a.png", "Did you mean 'keep'?"),
    ("sheet keep -o a.png --seeds 6-1", "rising ranges"),
    ("sheet keep -o a.png --seeds 1-4000000000", "4,000,000,000 pictures"),
    ("sheet keep -o a.png --seeds 1-9 --size 4000x4000", "144,000,000 pixels"),
    ("sheet keep -o a.png --vary look.wear=0,1,2", "from 0 to 1, not '2'"),
    ("sheet keep -o a.png --vary look.wear=0,1 --set Look.Wear=1", "look.wear is varied"),
    ("sheet keep -o a.png --scale 10,300", "no scale 300"),
    ("sheet keep -o a.png --columns 0", "--columns must be"),
]


@pytest.mark.parametrize(("line", "complaint"), MISTAKES, ids=[line[:70] for line, _ in MISTAKES])
def test_a_mistake(run, on_build, line, complaint):
    on_build(lambda: pytest.fail("the work began"))
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert complaint in err
    assert err.startswith("voxolith: ")
    assert err.count("\n") == 1
    assert not any(Path().iterdir())


def test_a_read_only_folder(run, on_build, monkeypatch):
    on_build(lambda: pytest.fail("the work began"))
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # permissions would not stop the root user
    assert run("generate keep -o a.vox") == (2, "", "voxolith: Cannot write a.vox: the folder . is read-only.\n")


def test_no_command_shows_the_help(run):
    status, _, err = run("")
    assert status == 2
    assert "generate" in err


def test_a_generator_whose_code_does_not_import(run, tower):
    vx.register(replace(tower, build="gone:build"))
    status, _, err = run("generate keep")
    assert status == 2
    assert "gone:build could not be loaded: ModuleNotFoundError" in err


@pytest.mark.parametrize("line", ["generate keep -o a", "convert -o a.vox a", "generate a", "generate keep --a"])
def test_what_a_user_typed_moves_no_cursor_and_adds_no_line(run, line):
    *words, last = line.split()
    _, out, err = run(" ".join(words), f"{last}\x1b[2J\nwrote x.vox")
    assert ("[2J" in out + err, "\x1b" in out + err, "\nwrote x" in out + err) == (True, False, False)
