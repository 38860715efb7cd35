import json
from pathlib import Path

import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import load


@pytest.fixture(autouse=True)
def stored(run):
    run("generate keep --seed 3 -o keep.npz")


def test_it_writes_what_generate_would_have(run):
    run("generate keep --seed 3 -o direct.png --size 30x40")
    status, out, _ = run("convert keep.npz -o later.npz -o later.png --size 30x40")
    assert status == 0
    assert f"code    {vx.encode('keep', seed=3)}" in out
    assert load("later.npz").model.digest() == vx.generate("keep", seed=3).model.digest()
    with Image.open("later.png") as later, Image.open("direct.png") as direct:
        assert later.tobytes() == direct.tobytes()


def test_color(run):
    result = json.loads(run("convert keep.npz --color core=#0000ff -o blue.npz --json").out)
    assert result["roles"][1]["color"] == "#0000ff"
    assert load("blue.npz").model.roles[1].color == (0, 0, 1)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("convert keep.npz", "-o"),
        ("convert gone.npz -o a.vox", "Cannot read gone.npz"),
        ("convert keep.fbx -o a.vox", "suffix must be one of"),
        ("convert cut.npz -o a.vox", "Cannot read cut.npz"),
        ("convert keep.npz -o a.vox -o a.fbx", "Cannot write a.fbx"),
        ("convert keep.npz -o a.vox --color cor=#000000", "Did you mean 'core'?"),
        ("convert keep.npz -o a.vox -o ./keep.npz", "the file being converted"),
    ],
)
def test_a_mistake_changes_no_file(run, line, complaint):
    Path("cut.npz").write_bytes(Path("keep.npz").read_bytes()[:100])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = run(line)
    assert status == 2
    assert complaint in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
