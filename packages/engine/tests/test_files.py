import errno
import os
import stat
from pathlib import Path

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


def test_files_in_a_set_wait_for_its_end(old):
    with vx.write_together():
        write(old)
        write(old.with_name("other.vox"))
        assert (old.read_bytes(), old.with_name("other.vox").exists()) == (b"old", False)
    assert contents(old.parent) == {"model.vox": b"new", "other.vox": b"new"}


@pytest.mark.parametrize("error", [PermissionError(errno.EACCES, "Locked"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing", ["model.vox", "large.vox", "fresh.vox", "moved.vox"])
def test_a_set_is_put_back_if_any_file_cannot_take_its_place(old, monkeypatch, tmp_path_factory, failing, error):
    def replace(path, target):
        if target.name == failing:
            raise error
        os.replace(path, target)  # noqa: PTH105

    def change_all():
        with vx.write_together() as files:
            for name in ("model.vox", "large.vox", "fresh.vox"):
                write(old.with_name(name))
            files.move(made, old.with_name("moved.vox"))
            files.remove(old.with_name("stale.vox"), lambda _: True)

    (made := tmp_path_factory.mktemp("scratch") / "made").write_bytes(b"made")
    old.with_name("large.vox").write_bytes(b"larger")
    old.with_name("stale.vox").write_bytes(b"s")
    before = contents(old.parent)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises((vx.VoxolithError, KeyboardInterrupt)):
        change_all()
    assert contents(old.parent) == before


def test_what_cannot_be_put_back_is_kept_and_named(old, monkeypatch):
    def replace_once(path, target):
        if old.read_bytes() == b"new":
            raise PermissionError(errno.EACCES, "Locked")
        os.replace(path, target)  # noqa: PTH105

    def write_both():
        with vx.write_together():
            write(old)
            write(old.with_name("large.vox"))

    old.with_name("large.vox").write_bytes(b"larger")
    monkeypatch.setattr(Path, "replace", replace_once)
    with pytest.raises(vx.VoxolithError, match="whose old contents are in") as caught:
        write_both()
    assert old.with_name(str(caught.value).split()[-1].rstrip(".")).read_bytes() == b"old"


def test_a_failure_that_is_caught_drops_only_its_own_files(old):
    with vx.write_together():
        write(old)
        with pytest.raises(ZeroDivisionError):
            write(old.with_name("other.vox"), lambda: 1 / 0)
    assert contents(old.parent) == {"model.vox": b"new"}


def test_one_file_is_not_written_twice(old):
    with vx.write_together():
        write(old)
        with pytest.raises(vx.VoxolithError, match="they are one file"):
            write(old.parent / ".." / old.parent.name / old.name)
    assert contents(old.parent) == {"model.vox": b"new"}


def test_an_input_is_neither_written_nor_removed_until_its_block_ends(old):
    with vx.protect_inputs() as inputs:
        with vx.protect_inputs():
            vx.note_input(old)
        with pytest.raises(vx.VoxolithError, match="one of the inputs"):
            write(old)
        with vx.write_together() as files:
            files.remove(old, lambda _: True)
    assert (inputs, old.read_bytes()) == ({old.resolve()}, b"old")
    write(old)
    assert old.read_bytes() == b"new"


@posix_only
def test_a_link_that_is_written_through_is_not_removed_as_stale(old):
    link = old.with_name("link.vox")
    link.symlink_to(old)
    with vx.write_together() as files:
        files.remove(link, lambda _: True)
        write(link)
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")
