"""Reading `.vox` files as people save them: the visible scene becomes one model, with a role for each colour."""

import math
import os
import warnings
from collections.abc import Sequence
from itertools import product
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import MAX_SIDE, BadFileError, times
from .._store._record import Record, read_record
from ._chunks import VoxFile, parse_vox
from ._layout import RECORD_HEADER
from ._scene import find_placements
from ._voxels import Scene

_MAX_FILE_BYTES = 1 << 31
_MAX_DENSE_CELLS = 256**3

# The palette of a file that has none: a colour cube without its black, then ramps of red, green, blue and grey.
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)
_DEFAULT_COLORS = (
    *map(bytes, list(product(range(0xFF, -1, -0x33), repeat=3))[:-1]),
    *(bytes(level * on for on in lit) for lit in ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)) for level in _RAMP),
)


def read_vox(file: BinaryIO, name: str) -> vx.Entity:
    """Read a file. One that we wrote, and that nobody has changed, gets its roles, box, scale and code back."""
    if (length := os.fstat(file.fileno()).st_size) > _MAX_FILE_BYTES:
        raise BadFileError(f"it has {length:,} bytes, over the limit of {_MAX_FILE_BYTES >> 30} GB")
    vox = parse_vox(file.read())
    scene = Scene(vox.shapes, find_placements(vox))
    if found := _own_record(vox, name):
        return _as_recorded(scene, *found)

    size = [high - low + 1 for low, high in zip(scene.low, scene.high, strict=True)]
    if max(size) > MAX_SIDE:
        raise BadFileError(f"its scene spans {times(size)}, over the limit of {MAX_SIDE:,} voxels a side")
    roles, values = _roles_by_color(vox.palette, scene.indices)
    model = vx.SparseModel(size, *scene.to_bricks(scene.low, values), roles, (size[0] / 2, 0, size[2] / 2))
    return vx.Entity(name, "model", _dense_if_small(model))


def _own_record(vox: VoxFile, name: str) -> tuple[Record, NDArray[np.uint8]] | None:
    """Give our record and the role number of each palette index, if they still describe the file."""
    if vox.record is None:
        return None
    if len(vox.record) < RECORD_HEADER.size:
        raise BadFileError("its record is cut off")
    checksum, values = RECORD_HEADER.unpack_from(vox.record)
    if checksum != vox.checksum:
        warnings.warn(
            f"The file of {name!r} was edited or damaged after Voxolith wrote it, so its roles, scale and share "
            "code no longer apply. It is read by its colours alone.",
            vx.VoxolithWarning,
            stacklevel=4,
        )
        return None
    return read_record(vox.record[RECORD_HEADER.size :]), np.frombuffer(values, np.uint8)


def _as_recorded(scene: Scene, record: Record, values: NDArray[np.uint8]) -> vx.Entity:
    corner = [-math.floor(part) for part in record.anchor]
    spans = zip(corner, scene.low, scene.high, record.size, strict=True)
    fits = all(start <= low and high < start + side for start, low, high, side in spans)
    if not fits or not all(0 < value <= len(record.roles) for value in values[scene.indices]):
        raise BadFileError("its record is damaged: it does not fit the voxels")
    coords, bricks = scene.to_bricks(corner, values)
    model = vx.SparseModel(record.size, coords, bricks, record.roles, record.anchor, record.voxels_per_metre)
    return record.entity(_dense_if_small(model))


def _roles_by_color(palette: bytes, indices: Sequence[int]) -> tuple[list[vx.Role], NDArray[np.uint8]]:
    """Make a role for each colour in use, and give the role number of each palette index."""
    numbers: dict[str, int] = {}
    values = np.zeros(256, np.uint8)
    for index in indices:
        color = palette[4 * index - 4 : 4 * index - 1] or _DEFAULT_COLORS[index - 1]
        values[index] = numbers.setdefault(color.hex(), len(numbers) + 1)
    return [vx.Role(f"color.{digits}", f"#{digits}", vx.rgb(digits)) for digits in numbers], values


def _dense_if_small(model: vx.SparseModel) -> vx.Model:
    if model.voxels_per_metre > vx.NATIVE_SCALE or math.prod(model.size) > _MAX_DENSE_CELLS:
        return model
    return vx.DenseModel(model.to_dense(), model.roles, model.anchor, model.voxels_per_metre)
