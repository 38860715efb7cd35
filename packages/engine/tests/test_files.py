import errno
import os
import stat

import pytest

import voxolith_engine as vx

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "model.vox"
    path.write_bytes(b"old")
    return path


def write(path, then=lambda: None):
    with vx.write_whole(path) as file:
        file.write(b"new")
        file.flush()
        then()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    meanwhile = []
    write(str(old), lambda: meanwhile.append(old.read_bytes()))
    assert meanwhile == [b"old"]
    assert contents(old.parent) == {"model.vox": b"new"}


@pytest.mark.parametrize(
    ("error", "seen", "message"),
    [
        (KeyboardInterrupt("stop"), KeyboardInterrupt, "stop"),
        (RuntimeError("bug"), RuntimeError, "bug"),
        (OSError(errno.ENOSPC, "No space left on device"), vx.VoxolithError, "Cannot write .*vox: No space left"),
    ],
)
@pytest.mark.parametrize("name", ["model.vox", "another.vox"])
def test_a_failure_leaves_the_folder_as_it_was(old, name, error, seen, message):
    def fail():
        raise error

    with pytest.raises(seen, match=message):
        write(old.with_name(name), fail)
    assert contents(old.parent) == {"model.vox": b"old"}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        (".", "it is a folder"),
        ("gone/a.vox", "does not exist"),
        ("model.vox/a.vox", "does not exist"),
        pytest.param("a" * 300, "Cannot write", id="too long", marks=posix_only),
        ("a\0b.vox", "not the path of a file"),
    ],
)
def test_an_impossible_path_is_refused_beforehand(old, name, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        vx.check_writable(f"{old.parent}/{name}")


@pytest.mark.parametrize("path", [None, 3, b"a.vox"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(vx.VoxolithError, match="not the path of a file"):
        vx.check_writable(path)


@pytest.mark.parametrize(("locked", "complaint"), [("model.vox", "it is read-only"), ("", "folder .* is read-only")])
def test_read_only(old, monkeypatch, locked, complaint):
    monkeypatch.setattr(os, "access", lambda path, mode: path != old.parent / locked)  # root ignores real permissions
    with pytest.raises(vx.VoxolithError, match=complaint):
        write(old)
    assert old.read_bytes() == b"old"


@posix_only
def test_a_private_file_stays_private(old):
    old.chmod(0o600)
    write(old)
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@posix_only
def test_a_link_is_written_through(old):
    link = old.with_name("link.vox")
    link.symlink_to(old)
    write(link)
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


@posix_only
@pytest.mark.parametrize(("target", "complaint"), [("link.vox", "Cannot write"), ("gone/a.vox", "does not exist")])
def test_a_link_to_nowhere_is_refused_beforehand(tmp_path, target, complaint):
    (tmp_path / "link.vox").symlink_to(target)
    with pytest.raises(vx.VoxolithError, match=complaint):
        vx.check_writable(tmp_path / "link.vox")


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.vox")
    with pytest.raises(vx.VoxolithError, match="not an ordinary file"):
        write(tmp_path / "pipe.vox")
    assert (tmp_path / "pipe.vox").is_fifo()
