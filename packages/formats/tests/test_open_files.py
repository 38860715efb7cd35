"""Open files in place of paths, and what `load` can be told."""

import io
from dataclasses import replace
from types import SimpleNamespace

import pytest

import voxolith_engine as vx
from voxolith_formats import READ_SUFFIXES, load, save


@pytest.mark.parametrize("format", ["vox", ".GLB", "schem"])
def test_a_stream_that_can_only_write_gets_the_bytes_of_a_file(arms, tmp_path, format):
    parts, path = [], tmp_path / f"a.{format}"
    save(arms, SimpleNamespace(write=parts.append), format=format)
    save(arms, path)
    assert b"".join(parts) == path.read_bytes()


@pytest.mark.parametrize("suffix", READ_SUFFIXES)
def test_a_stream_is_read_from_where_it_stands_and_left_open(arms, suffix):
    stream = io.BytesIO()
    stream.write(b"a header")
    save(arms, stream, format=suffix)
    stream.seek(8)
    entity = load(SimpleNamespace(read=stream.read), format=suffix)
    assert (entity.model.digest(), entity.code, stream.closed) == (arms.model.digest(), arms.code, False)


def test_the_format_comes_from_the_name_unless_it_is_given(arms, tmp_path):
    with (tmp_path / "a.vox").open("wb") as file:
        save(arms, file)
    save(arms, tmp_path / "upload.bin", format="vox")
    assert (tmp_path / "upload.bin").read_bytes() == (tmp_path / "a.vox").read_bytes()
    with (tmp_path / "a.vox").open("rb") as file:
        assert load(file).model.digest() == load(tmp_path / "upload.bin", format="vox").model.digest()


def test_a_save_that_fails_writes_nothing_to_a_stream(arms):
    def interrupt(progress):
        if progress.stage == "writing":
            raise KeyboardInterrupt

    stream = io.BytesIO()
    with pytest.raises(KeyboardInterrupt), vx.watch_progress(interrupt):
        save(arms, stream, format="glb")
    assert stream.getvalue() == b""


def test_a_stream_that_cannot_serve_is_refused_with_the_reason(arms, tmp_path):
    closed = io.BytesIO()
    closed.close()
    for stream, format, cause in [
        (io.BytesIO(), None, "give its format: one of vox"),
        (io.BytesIO(), "voxx", "Did you mean 'vox'"),
        (io.StringIO(), "vox", "open as text"),
        (closed, "vox", "closed"),
        (b"VOX ", "vox", "nor an open file"),
    ]:
        with pytest.raises(vx.VoxolithError, match=cause):
            save(arms, stream, format=format)
        with pytest.raises(vx.VoxolithError, match=cause):
            load(stream, format=format)
    with (tmp_path / "a.vox").open("wb") as file, pytest.raises(vx.VoxolithError, match="mode 'rb'"):
        load(file)
    with pytest.raises(vx.VoxolithError, match="Cannot read the open file"):
        load(io.BytesIO(b"junk"), format="vox")


def test_a_scale_gives_the_same_voxels_another_size(arms, tmp_path):
    save(replace(arms, meta={}), tmp_path / "a.npz")
    entity = load(tmp_path / "a.npz", voxels_per_metre=16.0)
    assert (entity.model.digest(), repr(entity.model.voxels_per_metre)) == (arms.model.digest(), "16")
    assert (entity.meta["unit"], entity.code) == (1 / 16, None)
    assert load(tmp_path / "a.npz", voxels_per_metre=10).code == arms.code


@pytest.mark.parametrize("scale", [0, -1, float("nan"), float("inf"), "10", True])
def test_a_scale_that_is_no_size_is_refused(tmp_path, scale):
    with pytest.raises(vx.VoxolithError, match="voxels per metre"):
        load(tmp_path / "a.vox", voxels_per_metre=scale)
