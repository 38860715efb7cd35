import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import load, save


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture).astype(int)


def red_share(path):
    red, green, _ = np.moveaxis(pixels(path), 2, 0)
    return np.mean(red > 2 * green + 30)


def test_it_prints_seed_size_and_code(run):
    entity = vx.generate("keep", seed=42)
    assert run("generate keep --seed 42").out.splitlines() == [
        "model   keep (test/tower 1.0.0)",
        "seed    42",
        "size    8 x 20 x 8 at 10 voxels per metre (0.8 x 2 x 0.8 m)",
        f"voxels  {entity.model.count():,}",
        f"code    {entity.code}",
    ]


def test_without_a_seed_it_draws_one_that_the_code_keeps(run):
    first, second = (json.loads(run("generate keep --json").out) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert json.loads(run("generate --json", first["code"]).out) == first


def test_json_holds_values_stats_and_files(run):
    result = json.loads(run("generate keep --seed 1 --set look.wear=1 --scale 20 --json -o a.npz").out)
    assert result["stats"] == {"chips": 20}
    assert result["values"]["look.wear"] == 1
    assert (result["size"], result["files"]) == ([16, 40, 16], ["a.npz"])
    assert [role["voxels"] for role in result["roles"]] == [8 * (8 * 20 * 8 - 6 * 18 * 6 - 20), 0]
    assert result["digest"] == load("a.npz").model.digest()


@pytest.mark.parametrize("name", ["'Low Wall'", "low wall", "low-wall", "LOW_WALL", "test/tower:low-wall"])
def test_what_people_ordinarily_type(run, name):
    line = f"generate {name} --set look.season=Autumn --set look.hollow=yes --set shape.half_width=3 --json"
    result = json.loads(run(line).out)
    assert result["preset"] == "low wall"
    assert list(result["values"].values()) == [6, 3, "autumn", 0.5, True]


def test_a_pasted_code_may_be_broken_and_overridden(run):
    code = vx.encode("keep", seed=5, values={"shape.height": 9})
    result = json.loads(run("generate --json --seed 6", f"{code[:10]}\n{code[10:20]}", code[20:]).out)
    assert (result["seed"], result["size"][1]) == (6, 9)


def test_each_output_takes_the_format_of_its_suffix(run):
    status, out, err = run("generate keep -o a.vox -o 'my tower.PNG' -o a.npz -o a.vox")
    assert (status, err) == (0, "")
    assert out.splitlines()[-3:] == ["wrote   a.vox", "wrote   my tower.PNG", "wrote   a.npz"]
    starts = {path.name: path.read_bytes()[:4] for path in Path().iterdir()}
    assert starts == {"a.vox": b"VOX ", "my tower.PNG": b"\x89PNG", "a.npz": b"PK\x03\x04"}


@pytest.mark.parametrize(
    ("option", "suffix", "keywords"),
    [
        ("--palette Teardown", "vox", {"palette": "teardown"}),
        ("--vertex-colors", "glb", {"vertex_colors": True}),
        ("--no-merge-faces", "glb", {"merge_faces": False}),
        ("--blocks table.toml", "schem", {"blocks": {"shell": "minecraft:bricks"}}),
    ],
)
def test_a_formats_option_reaches_that_format_alone(run, option, suffix, keywords):
    Path("table.toml").write_text('shell = "minecraft:bricks"')
    assert run(f"generate keep --seed 1 -o a.{suffix} -o a.npz {option}").status == 0
    save(vx.generate("keep", seed=1), f"with.{suffix}", **keywords)
    save(vx.generate("keep", seed=1), f"without.{suffix}")
    assert Path(f"a.{suffix}").read_bytes() == Path(f"with.{suffix}").read_bytes()
    assert Path(f"a.{suffix}").read_bytes() != Path(f"without.{suffix}").read_bytes()


def test_solid_fills_the_shell_now_or_later(run):
    filled = json.loads(run("generate keep --seed 1 --set look.wear=0 --scale 20 --solid --json").out)
    assert filled["voxels"] == 16 * 40 * 16
    run("generate keep --seed 1 --set look.wear=0 --scale 20 -o shell.vox")
    assert load("shell.vox").model.count() < filled["voxels"]
    assert json.loads(run("convert shell.vox --solid -o solid.npz --json").out)["digest"] == filled["digest"]
    assert "memory budget" in run("convert shell.vox --solid -o solid.npz --memory-budget 1KB").err


def test_a_coarse_scale(run):
    assert json.loads(run("generate keep --scale 1 --json").out)["size"][1] == 2
    assert " at 1 voxel per metre " in run("generate keep --scale 1").out


def test_color_restyles_the_same_voxels(run):
    run("generate keep --seed 1 --color shell=#ff0000 -o a.npz -o a.png")
    model = load("a.npz").model
    assert model.roles[0].color == (1, 0, 0)
    assert model.digest() == vx.generate("keep", seed=1).model.digest()
    assert red_share("a.png") > 0.1


def test_the_frame_suits_the_model(run):
    run("generate keep --samples 1 -o tall.png")
    run("generate low wall --samples 1 -o wide.png")
    assert (pixels("tall.png").shape, pixels("wide.png").shape) == ((640, 480, 3), (480, 640, 3))


def test_a_cut_shows_the_inside(run):
    run("generate keep --size 40x60 -o whole.png")
    run("generate keep --size 40x60 --cut z -o front.png")
    run("generate keep --size 40x60 --cut z=0.5,high -o back.png")
    assert red_share("whole.png") == red_share("back.png") == 0
    assert red_share("front.png") > 0.05


@pytest.mark.parametrize(
    "option",
    [
        "--yaw -20",
        "--pitch 40",
        "--fov 70",
        "--zoom 2",
        "--aim 0.5,1,0.5",
        "--eye -1,2,9",
        "--sun -1,1,-1",
        "--flat-color 0000ff",
        "--samples 1",
        "--no-ground",
        "--no-shadows",
        "--no-occlusion",
    ],
)
def test_each_picture_option_changes_the_picture(run, option):
    hollow = "generate keep --seed 1 --set look.hollow=yes --cut z --size 48x64"  # it has inside corners to darken
    run(f"{hollow} -o plain.png")
    assert run(f"{hollow} -o other.png {option}").status == 0
    assert not np.array_equal(pixels("plain.png"), pixels("other.png"))


def test_a_transparent_picture(run):
    run("generate keep --size 30x40 --transparent -o a.png")
    assert (pixels("a.png")[0, 0, 3], pixels("a.png")[20, 15, 3]) == (0, 255)


def test_the_memory_budget(run):
    status, _, err = run("generate keep --scale 50 --memory-budget 0.1MB -o a.vox")
    assert status == 2
    assert "at least 0.2 MB" in err
    assert not any(Path().iterdir())
    assert run("generate keep --scale 50 --memory-budget '1 mb' -o a.vox").status == 0


def test_a_warning_is_one_plain_line(run, tower, on_build):
    code = vx.encode("keep", seed=1)
    vx.register(replace(tower, version="2.0.0"))
    status, _, err = run("generate", code)
    assert status == 0
    assert err.startswith("warning: This share code is from test/tower 1.0.0, and 2.0.0 is installed: ")
    assert err.count("\n") == 1
    on_build(lambda: warnings.warn("two\nlines", stacklevel=1))
    assert run("generate keep").err == "warning: two lines\n"
