import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_genkit.preview import sprite_sheet

ROLES = tuple(vx.Role(name, name, color) for name, color in (("r", (1, 0, 0)), ("g", (0, 1, 0)), ("b", (0, 0, 1))))


def model_of(data, anchor=(0, 0, 0), scale=10):
    return vx.DenseModel(np.asarray(data, np.uint8), ROLES, anchor, scale)


def frames_of(sheet):
    boxes = (frame.box for frame in sheet.frames)
    return [np.asarray(sheet.image)[top : top + height, left : left + width] for left, top, width, height in boxes]


def values_in(frame):
    """Give the role that each pixel shows, or 0."""
    return (frame[..., :3].argmax(axis=2) + 1) * (frame[..., 3] > 0)


@pytest.fixture
def rubble():
    rng = np.random.default_rng(1)
    return model_of(rng.integers(1, 4, (9, 7, 12)) * (rng.random((9, 7, 12)) < 0.15), (4, 0, 5))


@pytest.mark.parametrize("pixels_per_voxel", [1, 3])
def test_side_views_show_the_nearest_voxels_round_the_pivot(rubble, pixels_per_voxel):
    sheet = sprite_sheet(rubble, directions=4, pitch=0, pixels_per_metre=10 * pixels_per_voxel)
    assert [frame.yaw for frame in sheet.frames] == [0, 90, 180, 270]
    for turns, (frame, pixels, left) in enumerate(zip(sheet.frames, frames_of(sheet), (4, 7, 5, 5), strict=True)):
        facing = np.rot90(rubble.data, turns, (0, 2))[..., ::-1]
        nearest = np.take_along_axis(facing, (facing != 0).argmax(axis=2)[..., None], 2)[..., 0].T[::-1]
        expected = nearest.repeat(pixels_per_voxel, 0).repeat(pixels_per_voxel, 1)
        (x, y), found = frame.pivot, values_in(pixels)
        assert np.array_equal(
            found[y - len(expected) : y, x - left * pixels_per_voxel :][:, : expected.shape[1]], expected
        )
        assert np.count_nonzero(found) == np.count_nonzero(expected)


@pytest.mark.parametrize("pixels_per_metre", [4, 10, 23.5])
def test_frames_are_crisp_and_alike_with_a_clear_margin(rubble, pixels_per_metre):
    sheet = sprite_sheet(rubble, pixels_per_metre=pixels_per_metre)
    frames = np.array(frames_of(sheet))
    assert (len(frames), len({frame.pivot for frame in sheet.frames})) == (8, 1)
    assert np.unique(frames[..., 3]).tolist() == [0, 255]
    assert not frames[:, [0, -1], :, 3].any()
    assert not frames[:, :, [0, -1], 3].any()


def test_clear_pixels_have_a_neighbours_colour_and_none_is_black(rubble):
    frames = np.array(frames_of(sprite_sheet(rubble, pixels_per_metre=30)))
    clear = frames[..., 3] == 0
    neighbours = np.array([np.roll(frames, way, axis) for axis in (1, 2) for way in (1, -1)])
    is_shown = neighbours[..., 3] > 0
    is_lent = is_shown & (neighbours[..., :3] == frames[..., :3]).all(axis=-1)
    assert is_lent.any(axis=0)[clear & is_shown.any(axis=0)].all()
    assert frames[clear].any(axis=1).all()


@pytest.mark.parametrize("scale", [2.5, 10, 50])
def test_a_metre_takes_the_same_pixels_at_any_scale(scale):
    side = int(2 * scale)
    sheet = sprite_sheet(model_of(np.ones((side,) * 3), scale=scale), directions=1, pitch=0, pixels_per_metre=8)
    assert np.count_nonzero(np.asarray(sheet.image)[..., 3]) == 16 * 16


def test_what_is_under_the_ground_is_left_out():
    (frame,) = frames_of(sprite_sheet(model_of([[[3], [3], [1]]], (0, 2, 0)), directions=1, pitch=0))
    assert values_in(frame).tolist() == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_every_pixel_takes_a_colour_of_the_palette(rubble):
    palette = ["ac3232", "45283c", "6abe30", "4b692f", "306082"]
    pixels = np.asarray(sprite_sheet(rubble, palette=palette).image)
    shown = {bytes(color).hex() for color in pixels[pixels[..., 3] > 0, :3]}
    assert {"ac3232", "6abe30", "306082"} <= shown <= set(palette)
    assert np.array_equal(pixels[..., 3], np.asarray(sprite_sheet(rubble).image)[..., 3])


def test_a_mapping_recolours_roles(rubble):
    pixels = np.asarray(sprite_sheet(rubble, palette={"r": "#00ff00", "b": "#00ff00"}).image)
    assert np.unique(values_in(pixels)).tolist() == [0, 2]


def test_columns_change_only_where_frames_lie(rubble):
    row, grid = sprite_sheet(rubble), sprite_sheet(rubble, columns=3)
    _, _, width, height = grid.frames[0].box
    assert (row.image.size, grid.image.size) == ((8 * width, height), (3 * width, 3 * height))
    assert np.array_equal(frames_of(row), frames_of(grid))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"directions": 0}, "directions must be"),
        ({"pixels_per_metre": 1e5}, "over the limit"),
        ({"pixels_per_metre": 0.01}, "Nothing of this model fills a pixel"),
        ({"palette": "mine.gpl"}, "read_palette"),
    ],
)
def test_what_cannot_be_drawn_is_refused(rubble, options, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        sprite_sheet(rubble, **options)
