import json
from pathlib import Path

import numpy as np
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


def test_scale_says_how_large_the_voxels_are(run):
    result = json.loads(run("convert keep.npz --scale 2.5 -o big.vox --json").out)
    assert (result["size"], result["size_in_metres"]) == ([8, 20, 8], [3.2, 8, 3.2])
    assert load("big.vox").model.voxels_per_metre == 2.5


@pytest.mark.parametrize("suffix", [".vox", ".npz"])
def test_reading_keeps_to_the_memory_budget(run, suffix):
    run(f"generate keep --scale 50 -o fine{suffix}")
    status, _, err = run(f"convert fine{suffix} --memory-budget 50KB -o copy.npz")
    assert (status, "over the memory budget" in err, Path("copy.npz").exists()) == (2, True, False)
    assert run(f"convert fine{suffix} --memory-budget 1MB -o copy.npz").status == 0


def test_a_palette_reaches_files_and_pictures(run):
    Path("blue.gpl").write_text("GIMP Palette\n0 0 255 Blue\n")
    run("convert keep.npz --palette blue.gpl -o blue.vox -o blue.png --size 20x20 --transparent")
    assert {role.color for role in load("blue.vox").model.roles} == {(0, 0, 1)}
    with Image.open("blue.png") as picture:
        assert [highest > 0 for _, highest in picture.getextrema()] == [False, False, True, True]


def test_fov_0_keeps_upright_edges_upright(run):
    run("convert keep.npz --fov 0 --yaw 0 --pitch 40 --samples 1 --transparent --size 40x40 -o flat.png")
    with Image.open("flat.png") as picture:
        widths = np.count_nonzero(np.asarray(picture)[..., 3], axis=1)
    assert np.ptp(widths[widths > 0][3:]) == 0


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("convert keep.npz", "-o"),
        ("convert gone.npz -o a.vox", "Cannot read gone.npz"),
        ("convert keep.fbx -o a.vox", "suffix must be one of"),
        ("convert cut.npz -o a.vox", "Cannot read cut.npz"),
        ("convert keep.npz -o a.vox -o a.fbx", "Cannot write a.fbx"),
        ("convert keep.npz -o a.vox --color cor=#000000", "Did you mean 'core'?"),
        ("convert keep.npz -o a.vox --scale 0", "A file's scale is from"),
        ("convert keep.npz -o a.vox -o ./keep.npz", "one of the inputs"),
    ],
)
def test_a_mistake_changes_no_file(run, line, complaint):
    Path("cut.npz").write_bytes(Path("keep.npz").read_bytes()[:100])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = run(line)
    assert status == 2
    assert complaint in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
