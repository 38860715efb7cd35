"""The record: all that is known of an entity but its voxels, as versioned JSON. `.npz` and `.vox` carry it."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, TypeVar, get_args

import numpy as np
from msgspec import Meta

import voxolith_engine as vx

from .._checks import MAX_SIDE, BadFileError, times

# Keys may be added within a version, and readers ignore those they do not know. Every past version stays readable.
VERSION = 1
MAX_RECORD_BYTES = 1 << 24
_MAX_BONES = 255
_FARTHEST = 1 << 40  # voxels: a .vox scene may lie far from its origin

_T = TypeVar("_T")
_Share = Annotated[float, Meta(ge=0, le=1)]
_Place = Annotated[float, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
_Offset = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
_Distance = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]
_Side = Annotated[int, Meta(gt=0)]

Count = Annotated[int, Meta(ge=0)]
Point = tuple[_Place, _Place, _Place]
Position = tuple[_Distance, _Distance, _Distance]
Origin = tuple[_Offset, _Offset, _Offset]
Size = tuple[_Side, _Side, _Side]


@dataclass(frozen=True)
class _Versioned:
    version: int


@dataclass(frozen=True)
class _Role:
    id: str
    name: str
    color: tuple[_Share, _Share, _Share]
    substance: str
    loose: bool
    index: Annotated[int, Meta(ge=1, le=vx.MAX_ROLES)] | None = None
    material: vx.Material | None = None

    def role(self) -> vx.Role:
        # A later release may know more substances.
        substance: Any = self.substance if self.substance in get_args(vx.Substance) else "other"
        return vx.Role(self.id, self.name, self.color, substance, self.loose, index=self.index, material=self.material)


@dataclass(frozen=True)
class _Bone:
    id: str
    head: Point
    tail: Point
    parent: Count | None = None


@dataclass(frozen=True)
class _Limb:
    start: Position
    end: Position
    start_radius: _Distance
    end_radius: _Distance
    level: int


@dataclass(frozen=True)
class Record:
    """A record that has been read and checked."""

    id: str
    kind: str
    meta: dict[str, Any]
    stats: dict[str, Any]
    size: Size
    anchor: Point
    voxels_per_metre: Annotated[float, Meta(gt=0, le=MAX_SIDE)]
    roles: Annotated[tuple[_Role, ...], Meta(max_length=vx.MAX_ROLES)]
    bones: Annotated[tuple[_Bone, ...], Meta(max_length=_MAX_BONES)]
    code: str | None = None
    limbs: tuple[_Limb, ...] = ()
    attachments: dict[str, bytes] = field(default_factory=dict)
    origin: Origin | None = None
    """The assembly's, if the entity has parts. Each format stores those in its own way."""

    def scale(self) -> float:
        """Give the voxels per metre as a model holds them: an int, if they are whole."""
        return int(self.voxels_per_metre) if self.voxels_per_metre.is_integer() else self.voxels_per_metre

    def model_roles(self) -> tuple[vx.Role, ...]:
        """Give the model's roles."""
        return tuple(role.role() for role in self.roles)

    def rig_bones(self) -> tuple[vx.Bone, ...]:
        """Give the bones of the model's rig."""
        return tuple(vx.Bone(**vars(bone)) for bone in self.bones)

    def entity(self, model: vx.Model) -> vx.Entity:
        """Join the record to its voxels."""
        limbs = tuple(vx.Limb(**vars(limb)) for limb in self.limbs)
        return vx.Entity(
            self.id, self.kind, model, self.meta, self.stats, self.code, limbs=limbs, attachments=self.attachments
        )


def write_record(entity: vx.Entity, *, bones: Sequence[vx.Bone] = (), assembly: vx.Assembly | None = None) -> bytes:
    """Describe an entity as ASCII JSON. `bones` and `assembly` are given if the file holds the rest of them."""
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
        "roles": [{key: value for key, value in asdict(role).items() if value is not None} for role in model.roles],
        "bones": [asdict(bone) for bone in bones],
        "limbs": [limb._asdict() for limb in entity.limbs],
        "attachments": {name: base64.b64encode(data).decode() for name, data in entity.attachments.items()},
        "origin": assembly.origin if assembly else None,
    }
    try:
        text = to_json(fields)
        read_record(text)  # never write what could not be read back
    except (TypeError, ValueError, BadFileError) as error:
        raise vx.VoxolithError(f"The entity {entity.id!r} cannot be stored: {error}.") from None
    return text


def read_record(text: bytes) -> Record:
    """Read a record, trusting nothing in it."""
    fields = from_json(text, "record")
    if not 1 <= (version := convert(fields, _Versioned, "record").version) <= VERSION:
        raise BadFileError(f"it has format version {version}, and this release reads up to {VERSION}")
    record = convert(fields, Record, "record")
    check_size(record.size)
    for place, bone in enumerate(record.bones):
        if bone.parent is not None and bone.parent >= place:
            raise BadFileError(f"the parent of its bone {bone.id!r} is not an earlier bone")
    return record


def check_size(size: Size) -> None:
    """Refuse a box that is too long."""
    if max(size) > MAX_SIDE:
        raise BadFileError(f"its size, {times(size)}, is over the limit of {MAX_SIDE:,} voxels a side")


def to_json(fields: object) -> bytes:
    """Write a table, with NumPy's numbers as plain ones."""
    return json.dumps(fields, default=_plain).encode()


def from_json(text: bytes, what: str) -> object:
    """Parse the table that messages call `what`."""
    if len(text) > MAX_RECORD_BYTES:
        raise BadFileError(f"its {what} is over the limit of {MAX_RECORD_BYTES >> 20} MB")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise BadFileError(f"its {what} is not valid JSON") from None


def convert(fields: object, schema: type[_T], what: str) -> _T:
    """Hold a table to its schema."""
    try:
        return vx.read_table(fields, schema, ignore_unknown=True)
    except vx.VoxolithError as error:
        raise BadFileError(f"its {what} is not valid ({str(error).rstrip('.')})") from None


def _plain(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON cannot hold the {type(value).__name__} in its meta or stats")
