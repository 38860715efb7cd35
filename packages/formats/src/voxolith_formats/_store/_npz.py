"""`.npz`, our own lossless store: a record and the model's arrays, which plain NumPy can open."""

import math
import tokenize
import warnings
import zipfile
import zlib
from dataclasses import replace
from itertools import accumulate
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import MAX_MODEL_BYTES, BadFileError, check_budget, check_bytes, highest_value, times
from .._options import Options
from .._vox._extras import without_extras
from .._vox._layout import EXTRAS
from .._voxels._bricks import brick_keys
from ._outline import Outline, read_outline, write_outline
from ._record import MAX_RECORD_BYTES, Record, Size, read_record, write_record

# On bricks, zlib's default level takes several times as long for a file that is little smaller.
_COMPRESSION_LEVEL = 3
_BYTES_PER_READ = 1 << 22
_BRICK_SHAPE = (vx.BRICK,) * 3
_MAX_COORDS_BYTES = MAX_MODEL_BYTES // vx.BRICK**3 * 3 * 4
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError)
# NumPy reads an array's header as Python source, so damage there fails in many ways.
_HEADER_ERRORS = (ValueError, SyntaxError, TypeError, LookupError, MemoryError, tokenize.TokenError)


def write_npz(entity: vx.Entity, file: BinaryIO, _: Options) -> None:
    """Write the entity as it is held: dense with its rig, or in bricks. Its parts are always in bricks."""
    if len(entity.attachments.get(EXTRAS, b"")) > MAX_RECORD_BYTES // 2:  # base64 adds a third, and the rest needs room
        entity = without_extras(entity, ".npz")
    model, assembly = entity.model, entity.assembly if entity.parts else None
    record = write_record(entity, bones=model.rig.bones if model.rig else (), assembly=assembly)
    arrays = {"record": np.array(record), **_arrays_of(model), **(_arrays_of_parts(assembly) if assembly else {})}
    if (largest := max(array.nbytes for array in arrays.values())) > MAX_MODEL_BYTES:
        raise vx.VoxolithError(
            f"This model takes {largest >> 20:,} MB, over the limit of {MAX_MODEL_BYTES >> 20:,} MB for .npz."
        )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                npy.write_array(member, array, allow_pickle=False)


def read_npz(file: BinaryIO, _: str) -> vx.Entity:
    """Read a store, checking each array against the record before taking memory for it."""
    try:
        with zipfile.ZipFile(file) as archive:
            return _read_entity(archive)
    except vx.OverBudgetError:
        raise
    except _ZIP_ERRORS as error:
        raise BadFileError(f"it is cut off, damaged or not a zip archive ({error})") from None


def _arrays_of(model: vx.Model) -> dict[str, NDArray[Any]]:
    if not isinstance(model, vx.DenseModel):
        sparse = model.to_sparse()
        return {"coords": sparse.coords.astype("<i4"), "bricks": sparse.bricks}
    if model.rig is None:
        return {"data": model.data}
    binding = model.rig.binding
    if binding.shape != model.size or binding.dtype != np.uint8 or not 0 < binding.max() <= len(model.rig.bones):
        raise vx.VoxolithError("A rig's binding must be a uint8 array of the model's size, holding its bones.")
    return {"data": model.data, "binding": binding}


def _arrays_of_parts(assembly: vx.Assembly) -> dict[str, NDArray[Any]]:
    outline, models = write_outline(assembly)
    return {
        "outline": np.array(outline),
        "part_coords": np.concatenate([model.coords for model in models]).astype("<i4"),
        "part_bricks": np.concatenate([model.bricks for model in models]),
    }


def _read_entity(archive: zipfile.ZipFile) -> vx.Entity:
    if "record.npy" not in archive.namelist():
        raise BadFileError("it has no 'record' array, so it is not a Voxolith store")
    record = read_record(_read_text(archive, "record"))
    outline = read_outline(_read_text(archive, "outline")) if record.origin else None
    part_bytes = sum(box.bricks for box in outline.models) * vx.BRICK**3 if outline else 0
    read = _read_dense if "data.npy" in archive.namelist() else _read_sparse
    entity = record.entity(read(archive, record, part_bytes))
    if outline and record.origin:
        return replace(entity, assembly=outline.assembly(_read_parts(archive, record, outline), record.origin))
    return entity


def _read_dense(archive: zipfile.ZipFile, record: Record, other_bytes: int) -> vx.Model:
    _check_memory(math.prod(record.size), other_bytes + math.prod(record.size) * bool(record.bones))
    data, rig = _read_array(archive, "data", "u1", record.size), None
    if record.bones:
        rig = vx.Rig(record.rig_bones(), _read_array(archive, "binding", "u1", record.size))
        if rig.binding.max() > len(rig.bones):
            raise BadFileError(f"it binds a voxel to bone {rig.binding.max()} but has only {len(rig.bones)}")
    return _check_values(vx.DenseModel(data, record.model_roles(), record.anchor, record.scale(), rig))


def _read_sparse(archive: zipfile.ZipFile, record: Record, other_bytes: int) -> vx.Model:
    coords = _read_array(archive, "coords", "i4", (None, 3), _MAX_COORDS_BYTES).astype(np.int32)
    _check_coords(coords, record.size)
    _check_memory(len(coords) * vx.BRICK**3, other_bytes)
    bricks = _read_array(archive, "bricks", "u1", (len(coords), *_BRICK_SHAPE))
    return _check_bricks(
        vx.SparseModel(record.size, coords, bricks, record.model_roles(), record.anchor, record.scale())
    )


def _read_parts(archive: zipfile.ZipFile, record: Record, outline: Outline) -> list[vx.Model]:
    """Read the models of the parts, whose bricks follow one another in the same two arrays."""
    starts, roles = [0, *accumulate(box.bricks for box in outline.models)], record.model_roles()
    coords = _read_array(archive, "part_coords", "i4", (starts[-1], 3), _MAX_COORDS_BYTES).astype(np.int32)
    bricks = _read_array(archive, "part_bricks", "u1", (starts[-1], *_BRICK_SHAPE))
    models = []
    for box, own in zip(outline.models, map(slice, starts, starts[1:]), strict=True):
        _check_coords(coords[own], box.size)
        models.append(
            _check_bricks(vx.SparseModel(box.size, coords[own], bricks[own], roles, box.anchor, record.scale()))
        )
    return models


def _check_memory(model_bytes: int, other_bytes: int) -> None:
    check_bytes(max(model_bytes, other_bytes))
    check_budget(model_bytes + other_bytes)


def _check_coords(coords: NDArray[np.int32], size: Size) -> None:
    if (coords < 0).any() or (coords >= -(-np.array(size) // vx.BRICK)).any():
        raise BadFileError(f"one of its bricks lies outside its box of {times(size)}")
    if len(np.unique(brick_keys(coords))) < len(coords):
        raise BadFileError("two of its bricks share a place")


def _check_bricks(model: vx.SparseModel) -> vx.Model:
    for axis, side in enumerate(model.size):
        last = model.bricks[model.coords[:, axis] == side // vx.BRICK]
        if np.moveaxis(last, axis + 1, 0)[side % vx.BRICK :].any():
            raise BadFileError(f"one of its voxels lies outside its box of {times(model.size)}")
    return _check_values(model)


def _check_values(model: vx.Model) -> vx.Model:
    if (highest := highest_value(model)) > len(model.roles):
        raise BadFileError(f"it holds the value {highest} but has only {len(model.roles)} roles")
    return model


def _read_text(archive: zipfile.ZipFile, name: str) -> bytes:
    return _read_array(archive, name, "S", (), MAX_RECORD_BYTES).tobytes()


def _read_array(
    archive: zipfile.ZipFile, name: str, kind: str, shape: tuple[int | None, ...], most_bytes: int | None = None
) -> NDArray[Any]:
    """Read an array whose type's code starts with `kind`. A side given as `None` may have any length."""
    if f"{name}.npy" not in archive.namelist():
        raise BadFileError(f"its {name!r} array is missing")
    if archive.getinfo(f"{name}.npy").compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFileError(f"its {name!r} array is not compressed in a way that NumPy uses")
    with archive.open(f"{name}.npy") as member:
        found, is_fortran, dtype = _read_header(member, name)
        sides_fit = all(side >= 0 and wanted in (None, side) for side, wanted in zip(found, shape, strict=False))
        if not (dtype.str[1:].startswith(kind) and len(found) == len(shape) and sides_fit):
            raise BadFileError(f"its {name!r} array, {dtype} of shape {found}, does not fit its record")
        needed = math.prod(found) * dtype.itemsize
        check_bytes(needed)
        if most_bytes is not None and needed > most_bytes:
            raise BadFileError(f"its {name!r} array is over the limit of {most_bytes >> 20} MB")
        # The buffer grows with the bytes that are really there, whatever the header claims.
        content = bytearray()
        while len(content) <= needed and (part := member.read(_BYTES_PER_READ)):
            content += part
    if len(content) != needed:
        raise BadFileError(f"its {name!r} array is cut off, or longer than it says")
    return np.frombuffer(content, dtype).reshape(found, order="F" if is_fortran else "C")


def _read_header(member: Any, name: str) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Later versions exist for headers far longer than any that these arrays need.
            if npy.read_magic(member) == (1, 0):
                return npy.read_array_header_1_0(member)
    except _HEADER_ERRORS:
        pass
    raise BadFileError(f"the header of its {name!r} array is damaged")
