"""Writing binary glTF: one mesh in metres, Y up, with its origin at the anchor."""

import json
import struct
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

import voxolith_engine as vx

from .._colors import to_linear
from .._options import Options
from ._mesh import Quads, mesh

_MAX_BINARY_BYTES = (1 << 32) - (1 << 24)  # lengths are 32 bits, and the JSON needs some room
_HEAVY_BYTES = 1 << 29
_QUADS_PER_PASS = 1 << 15
_VERTEX_BYTES = 12  # in each attribute: three floats
_TRIANGLES_OF_QUAD = np.array([0, 1, 2, 0, 2, 3])
# 65,535 itself is forbidden as a 16-bit index: it restarts a strip.
_MAX_SHORT_VERTICES = 65_535

_FLOAT, _COMPONENT_TYPES = 5126, {2: 5123, 4: 5125}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963

_Primitive = list[tuple[vx.Role, Quads]]


def write_glb(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write the JSON, and then the buffer a part at a time."""
    attributes = ("POSITION", "NORMAL", "COLOR_0") if options.vertex_colors else ("POSITION", "NORMAL")
    primitives = _make_primitives(entity.model, options, len(attributes))
    document = _describe(entity, primitives, attributes)
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    length, written = document["buffers"][0]["byteLength"], 0
    if length > _HEAVY_BYTES:
        warnings.warn(
            f"The .glb of {entity.id!r} will take {length / 2**30:.1f} GB, which few programs can open. "
            "Choose a coarser scale.",
            vx.VoxolithWarning,
            stacklevel=3,
        )

    file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + length))
    file.write(struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", length, b"BIN\0"))
    for array in _binary(entity.model, primitives, attributes):
        written += file.write(array.data)
        vx.report_progress("writing", written, length)


def _make_primitives(model: vx.Model, options: Options, attributes: int) -> list[_Primitive]:
    quad_bytes = 4 * attributes * _VERTEX_BYTES + len(_TRIANGLES_OF_QUAD) * 4
    by_value, count = mesh(model, merge=options.merge_faces, most_quads=_MAX_BINARY_BYTES // quad_bytes)
    if not by_value:
        raise vx.VoxolithError(
            f"This mesh has {count:,} faces and would take about {count * quad_bytes / 2**30:.1f} GB, over the 4 GB "
            f"that a .glb can hold. Choose a coarser scale{'' if options.merge_faces else ', or merge the faces'}."
        )
    by_role = [[(model.roles[value - 1], quads) for quads in sides] for value, sides in by_value.items()]
    return [[part for primitive in by_role for part in primitive]] if options.vertex_colors else by_role


def _describe(entity: vx.Entity, primitives: Sequence[_Primitive], attributes: Sequence[str]) -> dict[str, Any]:
    views: list[dict[str, int]] = []
    accessors: list[dict[str, Any]] = []
    index_type, most_quads = _index_layout(primitives)

    def add_view(length: int, target: int) -> int:
        offset = views[-1]["byteOffset"] + views[-1]["byteLength"] if views else 0
        views.append({"buffer": 0, "byteOffset": offset, "byteLength": length, "target": target})
        return len(views) - 1

    def add_accessor(view: int, component_type: int, count: int, shape: str) -> int:
        accessors.append({"bufferView": view, "componentType": component_type, "count": count, "type": shape})
        return len(accessors) - 1

    # Quads share no vertices, so every primitive's indices are the start of one list, which is stored once.
    index_view = add_view(most_quads * len(_TRIANGLES_OF_QUAD) * index_type.itemsize, _INDEX_BUFFER)
    described = []
    for place, primitive in enumerate(primitives):
        count = _count_quads(primitive)
        found = {
            name: add_accessor(add_view(4 * count * _VERTEX_BYTES, _VERTEX_BUFFER), _FLOAT, 4 * count, "VEC3")
            for name in attributes
        }
        bounds = _to_metres(np.concatenate([quads.bounds() for _, quads in primitive]), entity.model)
        accessors[found["POSITION"]].update(min=bounds.min(axis=0).tolist(), max=bounds.max(axis=0).tolist())
        indices = add_accessor(index_view, _COMPONENT_TYPES[index_type.itemsize], 6 * count, "SCALAR")
        described.append({"attributes": found, "indices": indices, "material": place})

    extras = {"code": entity.code, "voxels_per_metre": float(entity.model.voxels_per_metre)}
    extras = {key: value for key, value in extras.items() if value is not None}
    return {
        "asset": {"version": "2.0", "generator": "Voxolith"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        # Importers tend to keep a node's extras, and scripts to look at the root's.
        "nodes": [{"name": entity.id, "mesh": 0, "extras": extras}],
        "extras": extras,
        "meshes": [{"name": entity.id, "primitives": described}],
        "materials": [
            _material(entity.id, (1, 1, 1)) if "COLOR_0" in attributes else _material(role.id, role.color)
            for (role, _), *_ in primitives
        ],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": sum(view["byteLength"] for view in views)}],
    }


def _material(name: str, color: vx.Color) -> dict[str, Any]:
    # Left unsaid, a material would be a metal.
    surface = {"baseColorFactor": [*to_linear(color), 1.0], "metallicFactor": 0.0, "roughnessFactor": 1.0}
    return {"name": name, "pbrMetallicRoughness": surface}


def _binary(model: vx.Model, primitives: Sequence[_Primitive], attributes: Sequence[str]) -> Iterator[NDArray[Any]]:
    """Give the buffer's contents in the order of its views."""
    index_type, most_quads = _index_layout(primitives)
    for start in range(0, most_quads, _QUADS_PER_PASS):
        firsts = 4 * np.arange(start, min(start + _QUADS_PER_PASS, most_quads))
        yield (firsts[:, None] + _TRIANGLES_OF_QUAD).astype(index_type)
    for primitive in primitives:
        for name in attributes:
            for role, quads in primitive:
                yield from _attribute(name, role, quads, model)


def _attribute(name: str, role: vx.Role, quads: Quads, model: vx.Model) -> Iterator[NDArray[np.float32]]:
    starts = range(0, len(quads.voxels), _QUADS_PER_PASS)
    if name == "POSITION":
        yield from (_to_metres(quads.corners(slice(start, start + _QUADS_PER_PASS)), model) for start in starts)
    else:
        vector = np.array(quads.normal() if name == "NORMAL" else to_linear(role.color), "<f4")
        repeated = np.tile(vector, (4 * min(len(quads.voxels), _QUADS_PER_PASS), 1))
        yield from (repeated[: 4 * (len(quads.voxels) - start)] for start in starts)


def _to_metres(points: ArrayLike, model: vx.Model) -> NDArray[np.float32]:
    metres = np.array(points, "<f4").reshape(-1, 3)
    for axis, anchor in enumerate(model.anchor):  # broadcasting over rows of three is several times slower
        metres[:, axis] -= np.float32(anchor)
    metres /= np.float32(model.voxels_per_metre)
    return metres


def _index_layout(primitives: Sequence[_Primitive]) -> tuple[np.dtype[Any], int]:
    """Give the type of the indices, and the number of quads in the largest primitive."""
    most_quads = max(map(_count_quads, primitives))
    return np.dtype("<u2" if 4 * most_quads <= _MAX_SHORT_VERTICES else "<u4"), most_quads


def _count_quads(primitive: _Primitive) -> int:
    return sum(len(quads.voxels) for _, quads in primitive)
