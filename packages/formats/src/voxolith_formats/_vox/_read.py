"""Reading `.vox` files as people save them: the visible scene becomes one model, and its objects become parts."""

import math
import os
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import MAX_SIDE, BadFileError, check_budget, times, warn
from .._store._record import Record, read_record
from ._assembly import assemble, part_boxes
from ._chunks import VoxFile, parse_vox
from ._extras import frame_indices, make_extras
from ._layout import ATTACHMENT, EXTRAS, RECORD_HEADER
from ._palette import make_attachment, read_roles
from ._scene import find_objects, find_placements
from ._voxels import Box, Scene, fill_boxes

_MAX_FILE_BYTES = 1 << 31
_MAX_DENSE_CELLS = 256**3


def read_vox(file: BinaryIO, name: str) -> vx.Entity:
    """Read a file. One that we wrote, and that nobody has changed, gets its roles, box, scale and code back."""
    vox = parse_vox(_read_whole(file))
    scene = Scene(vox.shapes, find_placements(vox))
    found = _own_record(vox, name)
    return _as_recorded(vox, scene, *found) if found else _as_drawn(vox, scene, name)


def _read_whole(file: BinaryIO) -> bytes:
    start = file.tell()
    if (length := file.seek(0, os.SEEK_END) - start) > _MAX_FILE_BYTES:
        raise BadFileError(f"it has {length:,} bytes, over the limit of {_MAX_FILE_BYTES >> 30} GB")
    check_budget(length)
    file.seek(start)
    return file.read()


def _own_record(vox: VoxFile, name: str) -> tuple[Record, NDArray[np.uint8]] | None:
    """Give our record and the role number of each palette index, if they still describe the file."""
    if vox.record is None and vox.seal is None:
        return None
    record = vox.record or b""
    if (vox.needs_seal or vox.seal is not None) and vox.seal != zlib.crc32(record).to_bytes(4, "little"):
        raise BadFileError(
            "its record of roles, scale and share code is damaged. To keep just the voxels, save the file again "
            "in a voxel editor"
        )
    if len(record) >= RECORD_HEADER.size:
        checksum, values = RECORD_HEADER.unpack_from(record)
        if checksum == vox.checksum:
            return read_record(record[RECORD_HEADER.size :]), np.frombuffer(values, np.uint8)
    warn(
        f"The file of {name!r} was edited or damaged after Voxolith wrote it, so its roles, scale and share "
        "code no longer apply. It is read as any other program's would be."
    )
    return None


def _as_drawn(vox: VoxFile, scene: Scene, name: str) -> vx.Entity:
    size = [high - low + 1 for low, high in zip(scene.low, scene.high, strict=True)]
    if max(size) > MAX_SIDE:
        raise BadFileError(f"its scene spans {times(size)}, over the limit of {MAX_SIDE:,} voxels a side")
    objects = find_objects(vox, name)
    boxes = part_boxes(vox, objects, name)
    roles, values = read_roles(vox, scene.indices, _indices_in(vox, list(boxes.values())))
    box = Box(scene, scene.low, size, (size[0] / 2, 0, size[2] / 2))
    whole, *models = fill_boxes([box, *boxes.values()], roles, values, vx.NATIVE_SCALE)
    assembly = assemble(vox, objects, dict(zip(boxes, models, strict=True)), whole, box.corner)
    attachments = make_attachment(vox) | make_extras(vox, values, name)
    return vx.Entity(name, "model", _dense_if_small(whole), assembly=assembly, attachments=attachments)


def _as_recorded(vox: VoxFile, scene: Scene, record: Record, values: NDArray[np.uint8]) -> vx.Entity:
    objects = find_objects(vox, record.id) if record.origin else []
    boxes = part_boxes(vox, objects, record.id)
    corner = [-math.floor(part) for part in record.origin or record.anchor] if vox.nodes else scene.low
    box = Box(scene, corner, record.size, record.anchor)
    spans = zip(box.corner, scene.low, scene.high, box.size, strict=True)
    fits = all(start <= low and high < start + side for start, low, high, side in spans)
    used = values[_indices_in(vox, [box, *boxes.values()])]
    if not fits or not all(0 < value <= len(record.roles) for value in used):
        raise BadFileError("its record is damaged: it does not fit the voxels")
    roles = _with_indices(record.model_roles(), values)
    whole, *models = fill_boxes([box, *boxes.values()], roles, values, record.scale())
    entity = record.entity(_dense_if_small(whole))
    if objects:
        entity = replace(
            entity, assembly=assemble(vox, objects, dict(zip(boxes, models, strict=True)), whole, box.corner)
        )
    # The record only names what the file itself holds.
    held = make_attachment(vox) if ATTACHMENT in entity.attachments else {}
    others = {name: data for name, data in entity.attachments.items() if name != EXTRAS}
    return replace(entity, attachments=others | held | make_extras(vox, values, record.id))


def _indices_in(vox: VoxFile, boxes: Sequence[Box]) -> list[int]:
    return sorted({index for box in boxes for index in box.scene.indices}.union(frame_indices(vox)))


def _with_indices(roles: Sequence[vx.Role], values: NDArray[np.uint8]) -> list[vx.Role]:
    """Note where each role lies in this file's palette, unless that is simply at its number."""
    indices = {number: index for index, number in enumerate(values.tolist()) if index}
    return [
        role if role.index is None and indices.get(number) == number else replace(role, index=indices.get(number))
        for number, role in enumerate(roles, 1)
    ]


def _dense_if_small(model: vx.SparseModel) -> vx.Model:
    if model.voxels_per_metre > vx.NATIVE_SCALE or math.prod(model.size) > _MAX_DENSE_CELLS:
        return model
    try:
        check_budget(math.prod(model.size))
    except vx.OverBudgetError:
        return model
    return vx.DenseModel(model.to_dense(), model.roles, model.anchor, model.voxels_per_metre)
