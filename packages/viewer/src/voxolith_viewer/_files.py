"""An entity as the bytes of a file: the mesh that the page shows, and what it offers to download."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import voxolith_engine as vx
import voxolith_formats as formats

from ._worker import Listener

_MAX_MESH_BYTES = 64 << 20  # about 1.3 million triangles
# A model with more bricks is all but sure to pass that, and finding out would take seconds.
_MAX_MESH_BRICKS = 50_000
_MAX_DOWNLOAD_BYTES = 512 << 20  # the server and the browser each hold a download in memory
_LONGEST_STEM = 80


class _TooLargeError(Exception):
    """Stops the writing of a file that has passed its limit."""


def mesh_of(entity: vx.Entity, listener: Listener) -> bytes | None:
    """Mesh an entity as binary glTF, or give `None` if that is too much for a browser."""
    if isinstance(entity.model, vx.SparseModel) and len(entity.model.bricks) > _MAX_MESH_BRICKS:
        return None
    return _contents(entity, ".glb", _MAX_MESH_BYTES, listener)


def download_of(entity: vx.Entity, suffix: str, listener: Listener) -> bytes:
    """Give the file that `save` writes for a suffix."""
    contents = _contents(entity, suffix, _MAX_DOWNLOAD_BYTES, listener)
    if contents is None:
        raise vx.VoxolithError(
            f"This {suffix} file would be over the {_MAX_DOWNLOAD_BYTES >> 20} MB that the page can download. "
            "Choose a coarser scale, or write it with voxolith generate and the share code."
        )
    return contents


def file_name(entity: vx.Entity, suffix: str, *, is_generated: bool) -> str:
    """Name a download after its model, its seed and a scale that is not the native one."""
    words = [entity.id]
    if is_generated:  # a file's own name is left as it is
        scale = entity.model.voxels_per_metre
        words += [str(entity.meta.get("seed", "")), "" if scale == vx.NATIVE_SCALE else f"{scale:.4g}vpm"]
    return ("-".join(re.findall(r"\w+", " ".join(words)))[:_LONGEST_STEM] or "model") + suffix


def _contents(entity: vx.Entity, suffix: str, limit: int, listener: Listener) -> bytes | None:
    def watch(progress: vx.Progress) -> None:
        # The mesh's writer counts in bytes, so its first report tells the size of the whole.
        if suffix == ".glb" and progress.stage == "writing" and progress.total > limit:
            raise _TooLargeError
        listener(progress)

    with TemporaryDirectory(prefix="voxolith-") as folder, vx.watch_progress(watch):
        path = Path(folder, f"model{suffix}")
        try:
            formats.save(entity, path)
        except _TooLargeError:
            return None
        return path.read_bytes() if path.stat().st_size <= limit else None
