"""Filling a folder whose files the user did not name. Only what we wrote, and nobody changed, is ever replaced."""

import hashlib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

import voxolith_engine as vx

_LEDGER = ".voxolith.json"

Files = Iterable[tuple[str, bytes]]
"""Paths within a folder, with `/`, and their contents."""


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be filled, before any work is spent on its files."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise vx.VoxolithError(f"Cannot write in {folder}: {existing} is a file.")
    vx.check_writable(existing / _LEDGER)


@contextmanager
def making_folders() -> Iterator[list[Path]]:
    """Give a list for `write_folder` to note new folders in. If the `with` block fails, they go again."""
    made: list[Path] = []
    try:
        yield made
    except BaseException:
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise


def write_folder(folder: Path, contents: Files, made: list[Path], ledger_name: str = _LEDGER) -> None:
    """Bring a folder up to date. A file of ours that was edited stays, with a warning.

    Each kind of output has a ledger of its own, so that several can share a folder.
    """
    ledger = _read_ledger(folder, ledger_name)
    written: dict[str, str] = {}
    with vx.write_together() as files:
        for name, data in contents:
            path, written[name] = folder / name, _digest(data)
            _make_folders(path.parent, made)
            found = _digest_of(path)
            if found not in (None, written[name], ledger.get(name)) and name in ledger:
                vx.check_writable(path)
                written[name] = ledger[name]
                warnings.warn(
                    f"{path} was edited, so it stays. Delete it for a new one.", vx.VoxolithWarning, stacklevel=2
                )
            elif found != written[name]:
                with files.open(path, is_ours=lambda _, name=name: name in ledger) as file:  # type: ignore[misc]
                    file.write(data)
        for name in ledger.keys() - written.keys():
            files.remove(folder / name, lambda path, name=name: _digest_of(path) == ledger[name])  # type: ignore[misc]
        with files.open(folder / ledger_name) as file:
            file.write(msgspec.json.format(msgspec.json.encode(written)) + b"\n")


def _read_ledger(folder: Path, ledger_name: str) -> dict[str, str]:
    """Give the digest of each file as we wrote it. Without a ledger, no file is known to be ours."""
    with suppress(OSError, msgspec.MsgspecError):
        ledger = msgspec.json.decode((folder / ledger_name).read_bytes(), type=dict[str, str])
        inside = folder.resolve()
        return {name: digest for name, digest in ledger.items() if (folder / name).resolve().is_relative_to(inside)}
    return {}


def _make_folders(folder: Path, made: list[Path]) -> None:
    for path in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
        try:
            path.mkdir()
        except OSError as error:
            raise vx.VoxolithError(f"Cannot make the folder {path}: {error.strerror or error}.") from None
        made.append(path)


def _digest_of(path: Path) -> str | None:
    with suppress(OSError):
        return _digest(path.read_bytes())
    return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]  # Git may have changed the ends of the lines
