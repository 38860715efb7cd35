"""The record: all that is known of an entity but its voxels, as versioned JSON. `.npz` and `.vox` carry it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeVar, get_args

import numpy as np

import voxolith_engine as vx

from .._checks import MAX_SIDE, BadFileError, times

# Keys may be added within a version, and readers ignore those they do not know. Every past version stays readable.
VERSION = 1
MAX_RECORD_BYTES = 1 << 24
_MAX_BONES = 255

_T = TypeVar("_T")


@dataclass(frozen=True)
class Record:
    """A record that has been read and checked."""

    id: str
    kind: str
    code: str | None
    meta: dict[str, Any]
    stats: dict[str, Any]
    size: tuple[int, ...]
    anchor: vx.Vec3
    voxels_per_metre: int
    roles: tuple[vx.Role, ...]
    bones: tuple[vx.Bone, ...]

    def entity(self, model: vx.Model) -> vx.Entity:
        """Join the record to its voxels."""
        return vx.Entity(self.id, self.kind, model, self.meta, self.stats, self.code)


def write_record(entity: vx.Entity, bones: tuple[vx.Bone, ...] = ()) -> bytes:
    """Describe an entity as ASCII JSON."""
    model = entity.model
    fields = {
        "version": VERSION,
        "id": entity.id,
        "kind": entity.kind,
        "code": entity.code,
        "meta": entity.meta,
        "stats": entity.stats,
        "size": model.size,
        "anchor": model.anchor,
        "voxels_per_metre": model.voxels_per_metre,
        "roles": [asdict(role) for role in model.roles],
        "bones": [asdict(bone) for bone in bones],
    }
    try:
        text = json.dumps(fields, default=_plain).encode()
        read_record(text)  # never write what could not be read back
    except (TypeError, ValueError, BadFileError) as error:
        raise vx.VoxolithError(f"The entity {entity.id!r} cannot be stored: {error}.") from None
    return text


def read_record(text: bytes) -> Record:
    """Read a record, trusting nothing in it."""
    if len(text) > MAX_RECORD_BYTES:
        raise BadFileError(f"its record is over the limit of {MAX_RECORD_BYTES >> 20} MB")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise BadFileError("its record is not valid JSON") from None
    version = _field(fields, "version", int)
    if not 1 <= version <= VERSION:
        raise BadFileError(f"it has format version {version}, and this release reads up to {VERSION}")
    return Record(
        id=_field(fields, "id", str),
        kind=_field(fields, "kind", str),
        code=None if fields.get("code") is None else _field(fields, "code", str),
        meta=_field(fields, "meta", dict),
        stats=_field(fields, "stats", dict),
        size=_size(fields),
        anchor=_triple(fields, "anchor", -MAX_SIDE, MAX_SIDE),
        voxels_per_metre=_scale(fields),
        roles=tuple(_role(role) for role in _items(fields, "roles", vx.MAX_ROLES)),
        bones=tuple(_bone(bone, place) for place, bone in enumerate(_items(fields, "bones", _MAX_BONES))),
    )


def _plain(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON cannot hold the {type(value).__name__} in its meta or stats")


def _invalid(key: str) -> BadFileError:
    return BadFileError(f"its record has no valid {key!r}")


def _field(fields: object, key: str, kind: type[_T]) -> _T:
    value = fields.get(key) if isinstance(fields, dict) else None
    if not isinstance(value, kind):
        raise _invalid(key)
    return value


def _items(fields: object, key: str, most: int) -> list[Any]:
    items = _field(fields, key, list)
    if len(items) > most:
        raise BadFileError(f"it has {len(items):,} {key}, over the limit of {most}")
    return items


def _triple(fields: object, key: str, low: float, high: float) -> vx.Vec3:
    parts = _field(fields, key, list)
    if len(parts) != 3 or not all(isinstance(part, (int, float)) and low <= part <= high for part in parts):
        raise _invalid(key)
    return float(parts[0]), float(parts[1]), float(parts[2])


def _size(fields: object) -> tuple[int, ...]:
    size = _field(fields, "size", list)
    if len(size) != 3 or not all(type(side) is int and side > 0 for side in size):
        raise _invalid("size")
    if max(size) > MAX_SIDE:
        raise BadFileError(f"its size, {times(size)}, is over the limit of {MAX_SIDE:,} voxels a side")
    return tuple(size)


def _scale(fields: dict[str, Any]) -> int:
    scale: int = fields.get("voxels_per_metre", 0)
    if not isinstance(scale, (int, float)) or not 0 < scale <= MAX_SIDE:
        raise _invalid("voxels_per_metre")
    return scale


def _role(fields: object) -> vx.Role:
    substance: Any = _field(fields, "substance", str)
    return vx.Role(
        _field(fields, "id", str),
        _field(fields, "name", str),
        _triple(fields, "color", 0, 1),
        substance if substance in get_args(vx.Substance) else "other",  # a later release may know more
        _field(fields, "loose", bool),
    )


def _bone(fields: Any, place: int) -> vx.Bone:
    name = _field(fields, "id", str)
    parent = None if fields.get("parent") is None else _field(fields, "parent", int)
    if parent is not None and not 0 <= parent < place:
        raise BadFileError(f"the parent of its bone {name!r} is not an earlier bone")
    head, tail = (_triple(fields, end, -MAX_SIDE, MAX_SIDE) for end in ("head", "tail"))
    return vx.Bone(name, parent, head, tail)
