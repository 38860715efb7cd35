import io
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_genkit.preview import _studio, contact_sheet, cut_away, frame_size, render, sprite_sheet

ROLES = tuple(vx.Role(name, name, color) for name, color in (("r", (1, 0, 0)), ("g", (0, 1, 0)), ("b", (0, 0, 1))))


def model_of(data):
    return vx.DenseModel(np.asarray(data, np.uint8), ROLES, (0, 0, 0))


def picture(model, **options):
    return np.asarray(render(model, **{"width": 64, "height": 64} | options)).astype(int)


@pytest.fixture
def axes():
    """Three rods from one corner: red along x, green along y, blue along z."""
    data = np.zeros((20, 20, 20))
    data[3:, :3, :3], data[:3, 3:, :3], data[:3, :3, 3:] = 1, 2, 3
    return model_of(data)


def middle_of(pixels, channel):
    """Give the (row, column) of a pure colour."""
    return np.argwhere((pixels[..., channel] > 0) & (pixels[..., :3].sum(axis=2) == pixels[..., channel])).mean(axis=0)


@pytest.mark.parametrize("size", [(1, 1, 1), (300, 4, 9), (5, 200, 5), (70, 60, 80)])
@pytest.mark.parametrize(("yaw", "pitch", "fov"), [(35, 12, 30), (200, 90, 30), (90, -40, 100), (0, 0, 5), (35, 30, 0)])
def test_the_whole_model_just_fits_the_frame(size, yaw, pitch, fov):
    seen = picture(model_of(np.ones(size)), width=96, yaw=yaw, pitch=pitch, fov=fov, transparent=True, samples=4)[
        ..., 3
    ]
    rows, columns = np.nonzero(seen)
    assert 0 < rows.min() <= rows.max() < 63
    assert 0 < columns.min() <= columns.max() < 95
    assert max(np.ptp(rows) / 64, np.ptp(columns) / 96) > 0.8


def test_nothing_is_mirrored(axes):
    front, side = (picture(axes, yaw=yaw, pitch=0, transparent=True) for yaw in (0, 90))
    assert (middle_of(front, 0) > middle_of(front, 1) + 15).all()  # x goes right, and y up
    assert middle_of(side, 2)[1] < middle_of(side, 1)[1] - 15  # from +x, z goes left


def test_rays_find_the_nearest_voxel():
    data = np.random.default_rng(1).integers(1, 4, (8, 8, 80)) * (np.random.default_rng(2).random((8, 8, 80)) < 0.02)
    data[..., 0] = 1
    data[..., 8:70] = 0
    pixels = picture(model_of(data), width=200, height=200, yaw=0, pitch=0, fov=1, transparent=True, samples=1)
    nearest = np.take_along_axis(data, 79 - (data[..., ::-1] != 0).argmax(axis=2)[..., None], 2)[..., 0]
    at = (100 + (np.arange(8) - 3.5) * 21).astype(int)
    assert np.array_equal(pixels[at[::-1]][:, at, :3].argmax(axis=2).T + 1, nearest)


@pytest.mark.parametrize("seed", range(40))
def test_skipping_empty_space_loses_no_voxel(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    size = rng.integers(20, 90, 3)
    model = model_of(rng.integers(1, 4, size) * (rng.random(size) < 0.001))
    camera = {"yaw": rng.uniform(0, 360), "pitch": rng.uniform(-90, 90), "fov": rng.choice([0, 5, 30, 120])}
    options = camera | {"width": 61, "zoom": rng.uniform(0.5, 2), "aim": tuple(rng.random(3)), "transparent": True}
    quick = picture(model, **options)
    monkeypatch.setattr(_studio, "free_depths", lambda *_: np.zeros((64, 64)))
    assert quick[..., 3].any()
    assert np.abs(quick - picture(model, **options)).max() <= 1


@pytest.mark.parametrize("fov", [0, 30])
def test_small_faces_look_as_if_each_ray_had_lit_them(fov, monkeypatch):
    rng = np.random.default_rng(1)
    model = model_of(rng.integers(1, 4, (40, 40, 40)) * (rng.random((40, 40, 40)) < 0.2))
    flat = picture(model, width=128, height=128, fov=fov)
    monkeypatch.setattr(_studio, "_flat_from", lambda _: np.inf)
    assert 0 < np.abs(flat - picture(model, width=128, height=128, fov=fov)).mean() < 1.5


def test_an_orthographic_camera_draws_near_and_far_alike():
    data = np.zeros((20, 8, 200))
    data[:8, :, 0], data[-8:, :, -1] = 1, 2
    pixels = picture(model_of(data), yaw=0, pitch=0, fov=0, transparent=True, samples=1)
    assert np.count_nonzero(pixels[..., 0]) == np.count_nonzero(pixels[..., 1]) > 500


def with_material(data, **settings):
    """Give the blue role a material."""
    roles = [*ROLES[:2], replace(ROLES[2], material=vx.Material(**settings))]
    return vx.DenseModel(np.asarray(data, np.uint8), roles, (0, 0, 0))


def test_glass_shows_and_tints_what_is_inside():
    jar, view = np.pad([[[1]]], 2, constant_values=3), {"yaw": 0, "pitch": 0, "transparent": True}
    pixels = picture(with_material(jar, opacity=0.4), **view)
    assert (pixels[32, 32] > (100, -1, 100, 254)).all()
    assert pixels[32, 12, [0, 3]].tolist() == [0, pytest.approx(0.4 * 255, abs=1)]
    assert not picture(model_of(jar), **view)[..., 0].any()


def test_what_glows_is_bright_in_the_shade():
    view = {"yaw": 0, "pitch": 0, "sun": (0, 0, -1)}
    assert picture(model_of([[[3]]]), **view)[32, 32, 2] < 200
    assert picture(with_material([[[3]]], emission=1), **view)[32, 32].tolist() == [0, 0, 255]


def test_storage_and_threads_change_nothing(axes, monkeypatch):
    sparse = axes.to_sparse()
    backward = vx.SparseModel(sparse.size, sparse.coords[::-1], sparse.bricks[::-1], ROLES, sparse.anchor)
    monkeypatch.setenv("VOXOLITH_THREADS", "1")
    expected = picture(axes)
    monkeypatch.setenv("VOXOLITH_THREADS", "3")
    assert np.array_equal(picture(backward), expected)


def test_transparency_has_soft_edges_with_no_sky_in_them(axes):
    assert (render(axes, width=9, height=5).mode, render(axes, width=9, height=5).size) == ("RGB", (9, 5))
    pixels = picture(axes, transparent=True, flat_color="#ff0000")
    assert np.unique(pixels[..., 3]).tolist() == [0, 63, 127, 191, 255]
    assert not pixels[..., 1:3].any()


def test_a_palette_recolours_by_id(axes):
    all_green = model_of(2 * (axes.data != 0))
    assert np.array_equal(picture(axes, palette={"r": "#00ff00", "b": (0, 1, 0)}), picture(all_green))


@pytest.mark.parametrize("switch", ["shadows", "occlusion"])
def test_shadows_and_occlusion_only_darken(switch, axes):
    darkening = picture(axes, **{switch: False}) - picture(axes)
    assert darkening.min() == 0
    assert darkening.max() > 10


def test_the_sun_lights_the_side_that_faces_it():
    cube = model_of(np.ones((9, 9, 9)))
    left, right = (picture(cube, yaw=45, sun=sun)[36, [20, 44], 0] for sun in ((0, 0, 1), (1, 0, 0)))
    assert left[0] > left[1]
    assert right[1] > right[0]


def test_the_ground_has_squares_of_one_metre():
    data = np.zeros((40, 1, 40))
    data[0, 0, 0] = data[-1, 0, -1] = 1
    options = {"yaw": 0, "pitch": 90, "fov": 1, "samples": 1}
    borders = np.flatnonzero(np.abs(np.diff(picture(model_of(data), **options)[25, :, 1])) > 3)
    assert np.diff(borders) == pytest.approx([0.92 * 64 / 4] * 4, abs=1)
    assert np.ptp(picture(model_of(data), ground=False, **options)[25], axis=0).max() == 0


def test_zooming_in_on_an_aim(axes):
    pixels = picture(axes, yaw=0, pitch=0, zoom=20, aim=(0.8, 0.07, 0.1))
    assert pixels[..., 0].all()
    assert not pixels[..., 1:].any()


@pytest.mark.parametrize("yaw", [0, 45, 180])
@pytest.mark.parametrize("place", [16, 32])
def test_an_eye_just_on_the_top_of_the_box_sees_what_one_just_under_it_does(place, yaw):
    data = np.zeros((48, 12, 48), np.uint8)
    data[:, 0] = 1
    floor, view = vx.DenseModel(data, ROLES, (0, 0, 0), voxels_per_metre=1), {"yaw": yaw, "pitch": 60, "fov": 90}
    on, under = (picture(floor, eye=(place, y, place), transparent=True, **view)[..., 3] for y in (12, 12 - 1e-6))
    assert under.mean() > 128
    assert np.mean(on != under) < 0.01


def test_an_eye_sees_what_perspective_says():
    wall = vx.DenseModel(np.ones((10, 10, 1), np.uint8), ROLES, (5, 0, 1))  # a square metre, on the plane z = 0
    seen = picture(wall, eye=(0.5, 0.5, 1), yaw=0, pitch=0, fov=90, transparent=True)[..., 3] > 127
    assert np.array_equal(np.argwhere(seen)[[0, -1]], [[16, 0], [47, 31]])
    assert not picture(wall, eye=(0, 0.5, -1), yaw=0, pitch=0, transparent=True).any()
    for clash in ({"aim": (0, 0, 0)}, {"fov": 0}):
        with pytest.raises(vx.VoxolithError, match="neither aim nor"):
            picture(wall, eye=(0, 0, 1), **clash)


@pytest.mark.parametrize("size", [(0, 0, 0), (3, 3, 3)])
def test_an_empty_model_shows_nothing(size):
    assert not picture(model_of(np.zeros(size)), transparent=True).any()


@pytest.mark.parametrize("keep", ["low", "high"])
@pytest.mark.parametrize("axis", range(3))
def test_a_cut_away_clears_one_side(axis, keep):
    model = model_of(np.random.default_rng(1).integers(0, 4, (20, 20, 20)))
    expected = model.data * ((np.indices(model.size)[axis] < 11) == (keep == "low"))
    for stored in (model, model.to_sparse()):
        assert np.array_equal(cut_away(stored, "xyz"[axis], 0.55, keep).to_dense(), expected)
        assert np.array_equal(stored.to_dense(), model.data)


def test_a_sheet_lays_pictures_out_in_labelled_rows():
    cells = [(Image.new("RGB", (40, 30), (200 + place, 0, 0)), "long " * 50 * (place == 1)) for place in range(5)]
    sheet = np.asarray(contact_sheet(cells, columns=3, title="Title"))
    corners = [np.argwhere((sheet == (200 + place, 0, 0)).all(axis=2))[0].tolist() for place in range(5)]
    assert corners == [[34, 4], [34, 48], [34, 92], [86, 4], [86, 48]]
    assert sheet.shape == (138, 136, 3)
    has_ink = sheet[..., 1] > 100
    assert has_ink[:34].any()
    assert has_ink[64:86, 48:88].sum() == has_ink[34:].sum() > 0
    assert contact_sheet(cells[:4]).size == (92, 108)


def test_a_sheet_draws_entities_under_their_ids(axes):
    entity, drawn = vx.Entity("rods", "test", axes), render(axes, width=360, height=360)
    assert contact_sheet([entity, (axes, "mine")]) == contact_sheet([(drawn, "rods"), (drawn, "mine")])
    assert contact_sheet(drawn) == contact_sheet([(drawn, "")])


def test_an_entity_stands_for_its_model(axes):
    entity = vx.Entity("rods", "test", axes)
    assert cut_away(entity).digest() == cut_away(axes).digest()
    assert frame_size(entity, 400) == frame_size([axes], 400) == (350, 350)


@pytest.mark.parametrize(
    ("function", "argument", "wish"),
    [
        (render, "oak", "not a str. To draw a preset, generate it first"),
        (cut_away, None, "Only a model or an entity"),
        (sprite_sheet, np.ones((2, 2, 2)), "Only a model or an entity"),
        (frame_size, 5, "Give a list of models or entities"),
        (contact_sheet, "oak", "Give a list of pictures, models or entities"),
        (contact_sheet, ["oak"], "Each cell of a sheet is"),
        (contact_sheet, [], "at least one picture"),
    ],
)
def test_a_function_says_what_it_wants(function, argument, wish):
    with pytest.raises(vx.VoxolithError, match=wish):
        function(argument)


def ink_of(text):
    return contact_sheet([(Image.new("RGB", (60, 1)), text)], title=text).tobytes()


def test_each_european_letter_has_a_shape_of_its_own():
    letters = "oößøåçñłőșžğþðėāħλώждїђ\U0010fffd"  # no font has the last, which shows the box of a missing letter
    assert len(set(map(ink_of, letters))) == len(letters)
    assert ink_of(unicodedata.normalize("NFD", "Größe")) == ink_of("Größe")


def test_an_entity_gives_a_notebook_its_picture(axes):
    with Image.open(io.BytesIO(vx.Entity("rods", "test", axes)._repr_png_())) as shown:
        assert shown.tobytes() == render(axes, width=400, height=400).tobytes()
