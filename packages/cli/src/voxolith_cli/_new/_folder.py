"""Writing a new folder so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

import voxolith_engine as vx


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Make `folder`, which does not exist yet, with these texts by their paths in it."""
    draft = folder.with_name(f".voxolith-{os.urandom(6).hex()}.part")
    try:
        for path, text in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_text(text, encoding="utf-8", newline="\n")
        draft.rename(folder)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot write {folder}: {error.strerror or error}.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
