"""An animation, and chunks that we do not know: a .vox keeps them, and other formats say that they do not."""

from dataclasses import replace

import pytest

import voxolith_engine as vx
from packages.formats.tests.vox_bytes import REDS, chunk, group, ints, pairs, row_of, shape, transform, vox
from voxolith_formats import FORMATS, load, save

FRAMES = [row_of(2), row_of(3, 3), row_of(4, 4, 4)]
NODES = [transform(0, 1), group(1, 2), transform(2, 3, pairs(_f=5, _t="9 0 0"), _f=0), shape(3, 0, 1, 2)]
TIMELINE, STRANGE = chunk(b"META", pairs(_anim_range="0 30")), b"ABCD" + ints(2, 12) + b"hi" + chunk(b"EFGH")
ANIMATIONS = {
    "graph": vox(*FRAMES, *NODES, REDS, TIMELINE, STRANGE, version=200),
    "old": vox(chunk(b"PACK", ints(3)), *FRAMES, REDS, TIMELINE, STRANGE),
}


@pytest.fixture
def opened(tmp_path):
    def read(data):
        (tmp_path / "given.vox").write_bytes(data)
        return load(tmp_path / "given.vox")

    return read


@pytest.fixture
def written(tmp_path):
    return lambda entity, **options: save(entity, tmp_path / "out.vox", **options)[0].read_bytes()


@pytest.mark.parametrize("through", [".vox", ".npz"])
@pytest.mark.parametrize("kind", ANIMATIONS)
def test_every_frame_and_chunk_comes_back(opened, written, tmp_path, kind, through):
    given = opened(ANIMATIONS[kind])
    stored = load(save(given, tmp_path / f"stored{through}")[0])
    data = written(stored)
    assert data[:8] == ANIMATIONS[kind][:8]
    assert b"".join(FRAMES + NODES if kind == "graph" else [chunk(b"PACK", ints(3)), *FRAMES]) in data
    assert (data.count(TIMELINE), data.count(STRANGE)) == (1, 1)
    assert stored.model.digest() == given.model.digest()


def test_later_frames_follow_new_colours_and_indices(opened, written):
    data = written(opened(ANIMATIONS["graph"]).with_colors({"color.040000": "#00ff00"}), palette="teardown")
    assert row_of(27, 27, 27) in data
    assert data.partition(b"RGBA")[2][8 + 4 * 26 :][:3] == b"\0\xff\0"


def test_a_strange_chunk_stays_on_its_side_of_mains_end(opened, written):
    data = written(opened(vox(row_of(1), STRANGE) + chunk(b"LAST", b"word")))
    end = 20 + int.from_bytes(data[16:20], "little")
    assert data[:end].endswith(STRANGE)
    assert data[end:].startswith(chunk(b"LAST", b"word"))
    assert written(opened(data)) == data


@pytest.mark.parametrize("suffix", [suffix for suffix, known in FORMATS.items() if not known.read])
def test_other_formats_say_what_they_leave_out(opened, tmp_path, suffix):
    with pytest.warns(vx.VoxolithWarning, match="all but the first of its 3 frames .* the chunk 'ABCD'"):
        save(opened(ANIMATIONS["graph"]), tmp_path / f"a{suffix}")


def test_a_store_says_so_if_they_do_not_fit(opened, tmp_path):
    with pytest.warns(vx.VoxolithWarning, match="The .npz of 'given' leaves out the chunk 'HUGE'"):
        save(opened(vox(row_of(1), chunk(b"HUGE", bytes(13 << 20)))), tmp_path / "a.npz")
    assert load(tmp_path / "a.npz").model.count() == 1


def test_changed_voxels_end_an_animation_with_a_warning(opened, written):
    given = opened(ANIMATIONS["graph"])
    changed = replace(given, model=vx.DenseModel(given.model.to_dense().repeat(2, 1), given.model.roles, (0, 0, 0)))
    with pytest.warns(vx.VoxolithWarning, match="animation of 3 frames is left out"):
        data = written(changed)
    assert (data.count(b"XYZI"), data.count(STRANGE), opened(data).model.count()) == (1, 1, 2)
