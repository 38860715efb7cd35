import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx


def pixels_of(path):
    with Image.open(path) as picture:
        return np.asarray(picture)


def test_the_json_gives_each_frames_box_and_pivot(run):
    status, out, _ = run("sprites keep --seed 3 --directions 2 --pitch 0 --pixels-per-metre 20 -o keep.png")
    assert (status, out.count("wrote")) == (0, 2)
    # The tower is 0.8 m wide and 2 m high, and a frame has a margin of one pixel.
    index = json.loads(Path("keep.json").read_text())
    packed = [{key: frame.pop(key) for key in list(frame)[3:]} for frame in index["frames"]]
    assert packed[1] == {
        "filename": "1",
        "frame": {"x": 18, "y": 0, "w": 18, "h": 42},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 18, "h": 42},
        "sourceSize": {"w": 18, "h": 42},
        "anchor": {"x": 0.5, "y": 41 / 42},
    }
    assert index.pop("meta").items() >= {"image": "keep.png", "size": {"w": 36, "h": 42}}.items()
    assert index == {
        "image": "keep.png",
        "size": [36, 42],
        "id": "keep",
        "code": vx.encode("keep", seed=3),
        "pixels_per_metre": 20,
        "pitch": 0,
        "frames": [
            {"yaw": 0, "box": [0, 0, 18, 42], "pivot": [9, 41]},
            {"yaw": 180, "box": [18, 0, 18, 42], "pivot": [9, 41]},
        ],
    }
    assert np.array_equal(pixels_of("keep.png")[..., 3], np.tile(np.pad(np.full((40, 16), 255), 1), 2))


def test_a_model_file_gives_the_same_sheet_as_its_preset(run):
    run("generate low wall --seed 3 -o wall.vox")
    run("sprites low wall --seed 3 --color shell=#3060c0 -o direct.png")
    run("sprites wall.vox --color shell=#3060c0 -o loaded.png")
    assert np.array_equal(pixels_of("direct.png"), pixels_of("loaded.png"))


def test_a_palette_file_gives_every_pixel_its_colour(run):
    Path("greys.hex").write_text("101010\n808080\nb0b0b0\n")
    run("sprites keep --seed 3 --palette greys.hex -o keep.png")
    pixels = pixels_of("keep.png")
    assert {"808080", "b0b0b0"} <= {bytes(color).hex() for color in pixels[pixels[..., 3] > 0, :3]}
    assert set(np.unique(pixels[..., :3])) <= {0, 0x10, 0x80, 0xB0}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("keep -o a.gif", "suffix must be .png"),
        ("keep --directions 0 -o a.png", "directions must be"),
        ("keep --pixels-per-metre 0 -o a.png", "--pixels-per-metre must be above 0"),
        ("keep --palette gone.gpl -o a.png", "Cannot read the palette gone.gpl"),
        ("keep --palette mine.png -o ./mine.png", "one of the inputs"),
        ("keep -o taken.png", "Cannot write taken.json"),
        ("keep.vox --seed 2 -o a.png", "for a model that is generated"),
    ],
)
def test_a_mistake_is_found_before_anything_is_built(run, on_build, line, complaint):
    Image.new("RGB", (1, 1)).save("mine.png")
    Path("taken.json").mkdir()
    on_build(lambda: pytest.fail("it was built"))
    status, _, err = run(f"sprites {line}")
    assert (status, complaint in err) == (2, True), err
    assert sorted(path.name for path in Path().iterdir()) == ["mine.png", "taken.json"]
