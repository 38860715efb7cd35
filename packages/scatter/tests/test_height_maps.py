"""A user's heights coming in, and ours going out."""

import json
from pathlib import Path

import imagecodecs
import numpy as np
import OpenEXR
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_scatter import scatter

RAMP = (30_000 + 13 * np.arange(17) + 3 * np.arange(17)[:, None]).astype(np.uint16)


def heights(path, area=(16, 16), **options):
    record = scatter({"ground": {"relief": 1000}}, seed=1, area=area, ground=path, **options).record()
    return np.array(record["ground"]["heights"])


def write(path, pixels):
    if path.endswith(".exr"):
        OpenEXR.File({"type": OpenEXR.scanlineimage}, {"R": pixels}).write(path)
    else:
        encode = {"png": imagecodecs.png_encode, "tif": imagecodecs.tiff_encode}.get(path[-3:].lower(), bytes)
        Path(path).write_bytes(encode(np.ascontiguousarray(pixels)))
    return path


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("grey.png", RAMP),
        ("rgb.PNG", np.dstack([RAMP] * 3)),
        ("alpha.png", np.dstack([RAMP, np.full_like(RAMP, 0xFFFF)])),
        ("grey.tif", RAMP),
        ("rgb.tif", np.dstack([RAMP] * 3)),
        ("metres.tif", np.float32(RAMP / 65.535)),
        ("shares.exr", np.float32(RAMP / 65535)),
        ("metres.exr", np.float32(RAMP / 65.535)),
        ("plain.r16", RAMP.astype("<u2")),
        ("plain.raw", RAMP.astype("<u2")),
    ],
)
def test_every_format_gives_all_its_bits_with_a_pixel_at_each_corner(name, pixels):
    assert np.allclose(heights(write(name, pixels)), RAMP / 65.535, atol=0.001)


@pytest.mark.parametrize(("encoding", "per_metre", "zero"), [("terrarium", 256, 32768), ("mapbox", 10, 10000)])
def test_metres_in_colours_need_their_encoding(encoding, per_metre, zero):
    metres = np.tile(250 + 1.5 * np.arange(17), (17, 1))
    packed = np.rint((metres + zero) * per_metre).astype(int)
    write("map.png", np.dstack([packed >> 16, packed >> 8, packed]).astype(np.uint8))
    assert np.allclose(heights("map.png", encoding=encoding.upper()), metres, atol=0.005)
    with pytest.raises(vx.VoxolithError, match=r"it is in colours.*--encoding"):
        heights("map.png")


@pytest.mark.parametrize(
    ("name", "land", "gap"),
    [("a.png", np.uint8([100, 255]), (255, 0)), ("a.tif", np.float32(40), -9999), ("b.tif", np.float32(40), np.nan)],
)
def test_where_there_is_no_data_the_land_is_lowest(name, land, gap):
    pixels = np.tile(land, (17, 17, 1)).squeeze()
    pixels[:, :5] = gap
    found = heights(write(name, pixels))
    assert found[:, :5].max() < found[:, 5:].min()


def test_metres_as_values_need_their_range():
    write("blocks.png", RAMP - 29_940)
    with pytest.raises(vx.VoxolithError, match=r"from 60 to 316 .* --heights 0,65535"):
        heights("blocks.png")
    assert np.array_equal(heights("blocks.png", heights=(0, 65535)), RAMP - 29_940)


def test_a_map_lies_at_any_origin_and_a_tile_must_lie_on_it():
    where = {"map_size": (16, 16), "map_origin": (-500, 40)}
    part = heights(write("a.png", RAMP), area=(6, 4), origin=(-490, 42), **where)
    assert np.allclose(part, RAMP[2:7, 10:] / 65.535, atol=0.001)
    for options in ({"origin": (-489, 42), **where}, {"origin": (6, 0)}):
        with pytest.raises(vx.VoxolithError, match="does not lie on the pictures"):
            heights("a.png", area=(6, 4), **options)


@pytest.mark.slow
def test_the_largest_map_of_unreal_is_read():
    write("vast.r16", np.broadcast_to(np.linspace(0, 0xFFFF, 8129).astype("<u2"), (8129, 8129)))
    assert np.allclose(heights("vast.r16")[3], np.linspace(0, 1000, 17), atol=0.02)


@pytest.mark.parametrize(
    ("name", "data"), [("a.exr", b"text"), ("a.r16", b"odd bytes"), ("a.tif", b"II*\0"), ("a.r16", b"")]
)
def test_a_damaged_map_is_refused(name, data):
    Path(name).write_bytes(data)
    with pytest.raises(vx.VoxolithError, match=f"Cannot read the height map {name}: "):
        heights(name)


def test_a_world_finds_its_rivers_and_biomes_on_a_real_mountain(world):
    z, x = np.mgrid[:261, :301]
    metres = np.float32(2000 + 0.5 * np.abs(z - 130 + 20 * np.sin(x / 40)) + 0.1 * x)
    record = scatter(world, seed=1, ground=write("alp.tif", metres)).record()
    river = np.array(max(record["rivers"], key=len))
    assert np.median(np.abs(np.array(record["ground"]["heights"]) - metres)) < 0.01
    assert river[0, 0] > 200
    assert river[-1, 0] == 0
    assert min(record["biomes"].values()) > 0.2
    assert "lollipop" in {asset["preset"] for asset in record["assets"].values()}


def test_our_maps_match_the_record_and_read_back_the_same(world):
    landscape = scatter(world, seed=2, area=(200, 150))
    landscape.save(maps="out/maps")
    record, ranges = landscape.record(), json.loads(Path("out/maps/maps.json").read_text())["ranges"]

    def read(name):
        pixels, (low, high) = np.asarray(Image.open(f"out/maps/{name}.png")), ranges[f"{name}.png"]
        return low + (high - low) * (pixels / np.iinfo(pixels.dtype).max)

    ours, water = (np.array(record["ground"][key], float) for key in ("heights", "water_heights"))
    assert np.allclose(heights("out/maps/heights.png", (200, 150)), ours, atol=0.002)
    assert np.allclose(heights("out/maps/heights.r16", (200, 150), heights=ranges["heights.r16"]), ours, atol=0.002)
    assert np.allclose(read("water"), np.nan_to_num(water, nan=ranges["water.png"][0]), atol=0.002)
    assert read("biome-stones").mean() == pytest.approx(record["biomes"]["stones"], abs=0.01)
    assert read("layer-wood-trees").sum() / 100 == pytest.approx(landscape.counts()["wood.trees"], rel=0.03)


def test_a_folder_of_maps_loses_nothing_of_the_users(scene):
    def export(**changes):
        scatter(scene | changes, seed=3, area=(20, 20)).save("land.json", maps="maps")

    Path("maps").mkdir()
    Path("maps/water.png").write_text("mine")
    with pytest.raises(vx.VoxolithError, match=r"water\.png"):
        export()
    assert sorted(path.name for path in Path().rglob("*")) == ["maps", "water.png"]
    Path("maps/water.png").rename("maps/notes.txt")
    export()
    Path("maps/heights.png").write_text("edited")
    Path("maps/layer-beams.png").write_text("edited")
    with pytest.warns(vx.VoxolithWarning, match=r"heights\.png was edited"):
        export(layers={})
    assert {path.name for path in Path("maps").glob("layer*")} == {"layer-beams.png"}
    assert Path("maps/heights.png").read_text() == "edited"
    assert Path("maps/notes.txt").read_text() == "mine"
