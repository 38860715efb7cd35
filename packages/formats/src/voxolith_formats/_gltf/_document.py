"""A binary glTF file of any number of nodes, in metres, with Y up. Its buffer is written a part at a time."""

import json
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._companions import glb_generator
from .._meshes._atlas import Page
from .._meshes._hull import Hull
from .._meshes._mesh import QUADS_PER_PASS, TRIANGLES_OF_QUAD, WHITE, Attribute, Mesh, Paint, Surface
from .._meshes._nodes import Node
from .._names import plain_name
from ._materials import describe_material

# 65,535 itself is forbidden as a 16-bit index: it restarts a strip.
_MAX_SHORT_VERTICES = 65_535
_COMPONENT_TYPES = {"<u2": 5123, "<u4": 5125, "<f4": 5126}
_VERTEX_BUFFER, _INDEX_BUFFER = 34962, 34963
_SAMPLER = {"magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33071}  # nearest, and clamped
_ATTRIBUTES: dict[Attribute, tuple[str, int]] = {
    "position": ("POSITION", 3),
    "normal": ("NORMAL", 3),
    "color": ("COLOR_0", 3),
    "uv": ("TEXCOORD_0", 2),
    "wind": ("TEXCOORD_1", 2),
}
_BLANK = Page(np.ones((1, 1), np.uint8), [vx.Role("white", "White", WHITE)], is_cutout=False)
# Godot makes a static body of a node whose name ends so, and does not draw it.
_HULL_ENDING = "-convcolonly"


class Document:
    """The description of some nodes, and the promise of the bytes that it refers to. A companion has an `ending`."""

    def __init__(self, nodes: Sequence[Node], extras: Mapping[str, object], ending: str | None = None) -> None:
        self.length = 0
        """The bytes in its buffer."""
        self._contents: list[Iterable[NDArray[Any]]] = []
        names = ("meshes", "materials", "textures", "images", "samplers", "accessors", "bufferViews")
        self._lists: dict[str, list[dict[str, Any]]] = {name: [] for name in names}
        self._places: dict[Mesh | Hull | Page | tuple[Paint, bool], int] = {}
        self._add_quad_indices([node.mesh for node in nodes if isinstance(node.mesh, Mesh)])
        described = [self._node(node) for node in nodes]
        for place, node in enumerate(nodes):
            if node.parent is not None:
                described[node.parent].setdefault("children", []).append(place)
        extensions = sorted({name for material in self._lists["materials"] for name in material.get("extensions", ())})
        optional = {"extensionsUsed": extensions, "extras": extras, **self._lists}
        self._json = {
            "asset": {"version": "2.0", "generator": glb_generator(ending)},
            "scene": 0,
            "scenes": [{"nodes": [place for place, node in enumerate(nodes) if node.parent is None]}],
            "nodes": described,
            **{name: entries for name, entries in optional.items() if entries},
            "buffers": [{"byteLength": self.length}],
        }

    def write(self, file: BinaryIO) -> None:
        """Write the file. This can be done once."""
        text = json.dumps(self._json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + self.length))
        file.write(struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", self.length, b"BIN\0"))
        written = 0
        for arrays in self._contents:
            for array in arrays:
                written += file.write(np.ascontiguousarray(array).data)
                vx.report_progress("writing", written, self.length)
            written += file.write(bytes(-written % 4))

    def _add(self, kind: str, entry: dict[str, Any]) -> int:
        self._lists[kind].append(entry)
        return len(self._lists[kind]) - 1

    def _view(self, length: int, arrays: Iterable[NDArray[Any]], target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": self.length, "byteLength": length}
        self.length += length + -length % 4
        self._contents.append(arrays)
        return self._add("bufferViews", view | ({"target": target} if target else {}))

    def _accessor(self, view: int, dtype: str, count: int, width: int, **details: object) -> int:
        layout = {
            "componentType": _COMPONENT_TYPES[dtype],
            "count": count,
            "type": f"VEC{width}" if width > 1 else "SCALAR",
        }
        return self._add("accessors", {"bufferView": view, **layout, **details})

    def _add_quad_indices(self, meshes: Sequence[Mesh]) -> None:
        """Quads share no vertices, so every surface's indices are the start of one list, which is stored once."""
        most = max((surface.count_quads() for mesh in dict.fromkeys(meshes) for surface in mesh.surfaces), default=0)
        self._index_type = "<u2" if 4 * most <= _MAX_SHORT_VERTICES else "<u4"
        if most:
            length = most * len(TRIANGLES_OF_QUAD) * np.dtype(self._index_type).itemsize
            self._index_view = self._view(length, _quad_indices(most, self._index_type), _INDEX_BUFFER)

    def _node(self, node: Node) -> dict[str, Any]:
        name = plain_name(node.name)
        described: dict[str, Any] = {"name": name + _HULL_ENDING if isinstance(node.mesh, Hull) else name}
        if node.mesh:
            described["mesh"] = self._mesh(node.mesh, name)
        if not np.array_equal(node.matrix, np.eye(4)):
            described["matrix"] = node.matrix.T.ravel().tolist()
        extras = {**node.extras, **({} if name == node.name else {"name": node.name})}
        return described | ({"extras": extras} if extras else {})

    def _mesh(self, mesh: Mesh | Hull, name: str) -> int:
        if mesh not in self._places:
            primitives = (
                [self._hull(mesh)] if isinstance(mesh, Hull) else [self._surface(mesh, s) for s in mesh.surfaces]
            )
            self._places[mesh] = self._add("meshes", {"name": name, "primitives": primitives})
        return self._places[mesh]

    def _hull(self, hull: Hull) -> dict[str, Any]:
        corners, triangles = hull.corners, hull.triangles.astype("<u2")
        box = {"min": corners.min(axis=0).tolist(), "max": corners.max(axis=0).tolist()}
        positions = self._accessor(self._view(corners.nbytes, [corners], _VERTEX_BUFFER), "<f4", len(corners), 3, **box)
        indices = self._accessor(self._view(triangles.nbytes, [triangles], _INDEX_BUFFER), "<u2", triangles.size, 1)
        return {"attributes": {"POSITION": positions}, "indices": indices}

    def _surface(self, mesh: Mesh, surface: Surface) -> dict[str, Any]:
        found = {_ATTRIBUTES[name][0]: self._attribute(mesh, surface, name) for name in mesh.attributes_of(surface)}
        if "TEXCOORD_1" in found:  # sets of coordinates are numbered without gaps
            found.setdefault("TEXCOORD_0", found["TEXCOORD_1"])
        indices = self._accessor(self._index_view, self._index_type, len(TRIANGLES_OF_QUAD) * surface.count_quads(), 1)
        return {"attributes": found, "indices": indices, "material": self._material(surface.paint, bool(mesh.wind))}

    def _attribute(self, mesh: Mesh, surface: Surface, name: Attribute) -> int:
        count, width, page = 4 * surface.count_quads(), _ATTRIBUTES[name][1], surface.paint.page
        # Shorts miss a texel's edge by up to a thirtieth of it, which would be a crack along a cut-out.
        is_short = name == "wind" or (name == "uv" and page is not None and not page.is_cutout)
        dtype, values = "<u2" if is_short else "<f4", mesh.values_of(surface, name)
        arrays = (np.rint(part * 65_535).astype(dtype) for part in values) if is_short else values
        details: dict[str, object] = {"normalized": True} if is_short else {}
        if name == "position":
            details["min"], details["max"] = mesh.bounds_of(surface).tolist()
        view = self._view(count * width * np.dtype(dtype).itemsize, arrays, _VERTEX_BUFFER)
        return self._accessor(view, dtype, count, width, **details)

    def _material(self, paint: Paint, has_wind: bool) -> int:
        key = paint._replace(color=(paint.color[0], paint.color[1], paint.color[2])), has_wind
        if key not in self._places:
            texture = self._texture(paint.page) if paint.page else None
            blank = self._texture(_BLANK) if has_wind else None
            self._places[key] = self._add("materials", describe_material(paint, texture, blank))
        return self._places[key]

    def _texture(self, page: Page) -> int:
        if page not in self._places:
            self._lists["samplers"] = [_SAMPLER]
            view = self._view(len(page.png), [np.frombuffer(page.png, np.uint8)])
            image = self._add("images", {"bufferView": view, "mimeType": "image/png"})
            self._places[page] = self._add("textures", {"sampler": 0, "source": image})
        return self._places[page]


def _quad_indices(quads: int, dtype: str) -> Iterator[NDArray[Any]]:
    for start in range(0, quads, QUADS_PER_PASS):
        firsts = 4 * np.arange(start, min(start + QUADS_PER_PASS, quads))
        yield (firsts[:, None] + TRIANGLES_OF_QUAD).astype(dtype)
