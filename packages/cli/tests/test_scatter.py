import json
from pathlib import Path

import pytest

from voxolith_scatter import biome_toml

SCENE = '[layers.towers]\nspecies = ["keep"]\ndensity = 1\nscale = 10'


def test_a_scene_file_gives_a_tile_and_a_summary(run):
    Path("my town.toml").write_text(SCENE)
    status, out, err = run("scatter 'my town.toml' --seed 7 --area 20X10 --origin -20,0 --ground Flat -o town.json")
    assert (status, err) == (0, "")
    record = json.loads(Path("town.json").read_text())
    assert (record["origin"], record["area"]) == ([-20, 0], [20, 10])
    assert {one["position"][0] // 20 for one in record["placements"]} == {-1}
    count = len(record["placements"])
    placed = f"placed {count} towers {count}"
    assert " ".join(out.split()) == f"scene my town, seed 7 area 20x10 m from -20,0 {placed} wrote town.json"


def test_a_biome_is_printed(run):
    assert run("scatter Boreal forest --toml").out == biome_toml("boreal-forest")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("medow -o a.json", "Did you mean 'meadow'?"),
        ("meadow --area 100 -o a.json", "two whole numbers, as in 100x50"),
        ("meadow --area 900x900 -o a.glb", "over the limit of 250,000 square metres"),
        ("valley --map-size 4001x500 -o a.json", "each from 100 to 4,000"),
        ("valley --origin 990,0 --area 20x20 -o a.json", "does not lie within the world"),
        ("valley --yaw 10 -o a.json", "--yaw is for a picture"),
        ("valley --pitch 100 -o a.png", "pitch"),
        ("meadow -o a.json -o a.obj", "its suffix must be one of"),
        ("meadow --toml -o a.json", "leave out -o"),
        ("missing.toml -o a.json", "In missing.toml: Cannot read the file"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(run, line, cause):
    status, out, err = run(f"scatter {line}")
    assert (status, out, err.count("\n"), list(Path().iterdir())) == (2, "", 1, [])
    assert cause in err
