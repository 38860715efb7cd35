"""Scenery as one Godot scene: a MultiMesh for each batch of copies, and static bodies."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._godot._resources import Resources, box, lighting_of
from .._godot._text import Raw, Scene, metadata, numbers
from .._shaders import runtime_files, whole_shader
from ._batches import Batch, batches_of
from ._ground import Ground
from ._meshes import count_triangles, meshed
from ._props import TURNS, Prop, Scenery

# A level takes over this many of its voxels from a batch's edge, where one is ten pixels wide in Godot's default
# view of 75 degrees, on 1080 lines. Most copies lie well behind that edge.
_VOXELS_AWAY = 72
_GROUND_VOXELS_AWAY = 240  # its steps move from level to level, and plants stand on them
_COVER_HEIGHTS_AWAY = 150  # where a plant is five pixels tall
_ROOM_TO_SWAY = 3  # sways, so that a stronger wind is not culled
_IMAGE_FORMATS = {
    ("uint8", 1): "Red8",
    ("uint8", 2): "RedGreen",
    ("uint8", 4): "RGBA8",
    ("float32", 1): "RFloat",
    ("float32", 4): "RGBAFloat",
}
_SWARD = 0.7  # of its reach in a world, whose plants are lighter
_TRANSFORM_3D, _NO_SHADOW = 1, 0


def write_tscn(scenery: Scenery, file: BinaryIO) -> None:
    """Write a scene that needs no other file."""
    scene, props = Scene(), scenery.placed()
    resources, root = Resources(scene), scene.add_node(scenery.name, "Node3D", None, metadata(scenery.meta))
    for done, prop in enumerate(props):
        vx.report_progress("meshing models", done, len(props))
        _PropWriter(scene, resources, meshed(prop, has_occlusion=scenery.occlusion)).add(root)
    if scenery.ground:
        _add_ground(scene, root, scenery.ground, scenery.origin)
    if scenery.heights is not None:
        _add_floor(scene, root, scenery, scenery.heights)
    scene.write(file)


class _PropWriter:
    def __init__(self, scene: Scene, resources: Resources, prop: Prop) -> None:
        self._scene, self._resources, self._prop, self._meshes = scene, resources, prop, prop.meshes
        corners = np.concatenate([mesh.bounds_of(surface) for mesh in self._meshes for surface in mesh.surfaces])
        room = np.array([1, 0, 1]) * _ROOM_TO_SWAY * max(mesh.wind.sway if mesh.wind else 0 for mesh in self._meshes)
        self._height = float(corners[:, 1].max())
        own = np.stack([corners.min(axis=0) - room, corners.max(axis=0) + room])
        self._corners = np.einsum("nij,cj->nci", TURNS[prop.turns], own) + prop.positions[:, None]

    def add(self, root: str) -> None:
        """Add a node for the prop, with its batches and its body."""
        prop, code = self._prop, self._prop.levels[0].code
        group = self._scene.add_node(prop.name, "Node3D", root, metadata({"code": code} if code else {}))
        for batch in batches_of(prop.positions, [count_triangles(mesh) for mesh in self._meshes]):
            self._add_batch(batch, group, is_coarsest=True)
        if shapes := list(map(self._resources.shape, prop.collider)):
            body = self._scene.add_node("Body", "StaticBody3D", group, {})
            for copy, (turn, position) in enumerate(zip(prop.turns, prop.positions, strict=True)):
                transform = numbers("Transform3D", [*TURNS[turn].ravel().tolist(), *position.tolist()])
                for piece, shape in enumerate(shapes):
                    properties = {"transform": transform, "shape": shape}
                    self._scene.add_node(f"Copy{copy}Piece{piece}", "CollisionShape3D", body, properties)

    def _add_batch(self, batch: Batch, parent: str, *, is_coarsest: bool) -> None:
        corners = self._corners[batch.copies].reshape(-1, 3)
        low, high = corners.min(axis=0), corners.max(axis=0)
        radius = float(np.max((high - low)[::2])) / 2  # Godot measures to the middle of the box
        properties: dict[str, object] = {"multimesh": self._multimesh(batch), "custom_aabb": box(low, high)}
        properties |= lighting_of(self._meshes[batch.level])
        voxels_away = _GROUND_VOXELS_AWAY if self._prop.kind == "ground" else _VOXELS_AWAY
        nearest = voxels_away / self._meshes[batch.level].model.voxels_per_metre if batch.finer else 0
        if batch.finer:
            properties["visibility_range_begin"] = radius + nearest
        if not is_coarsest:  # it shows exactly when its parent is too near to
            properties["visibility_parent"] = Raw('NodePath("..")')
        if self._prop.kind == "cover":
            properties["cast_shadow"] = _NO_SHADOW
            if is_coarsest:
                properties["visibility_range_end"] = radius + max(_COVER_HEIGHTS_AWAY * self._height, 2 * nearest)
        path = self._scene.add_node(f"Level{batch.level}", "MultiMeshInstance3D", parent, properties)
        for finer in batch.finer:
            self._add_batch(finer, path, is_coarsest=False)

    def _multimesh(self, batch: Batch) -> Raw:
        rows = np.dstack([TURNS[self._prop.turns[batch.copies]], self._prop.positions[batch.copies]])
        properties = {
            "transform_format": _TRANSFORM_3D,
            "instance_count": len(rows),
            "mesh": self._resources.mesh(self._meshes[batch.level]),
            "buffer": numbers("PackedFloat32Array", rows.ravel().tolist()),
        }
        return self._scene.add_resource("MultiMesh", properties)


def _add_ground(scene: Scene, root: str, ground: Ground, origin: tuple[int, int]) -> None:
    """Add the very node that draws a world's ground, with its script and its shaders inside the scene."""
    source = dict(runtime_files("godot"))["ground.gd"].decode()
    properties: dict[str, object] = {"script": scene.add_resource("GDScript", {"script/source": source})}
    for name in ("land", "sward", "debris", "water"):
        properties[f"{name}_shader"] = scene.add_resource("Shader", {"code": whole_shader(f"{name}.gdshader")})
    images = {name: _image(scene, values) for name, values in ground.textures().items()}
    scene.add_node(
        "Ground", "Node3D", root, properties | {"images": images, "facts": ground.facts(origin), "sward": _SWARD}
    )


def _image(scene: Scene, values: NDArray[Any]) -> Raw:
    height, width, channels = np.atleast_3d(values).shape
    kind = _IMAGE_FORMATS[values.dtype.name, channels]
    data = {"data": values.tobytes(), "format": kind, "height": height, "mipmaps": False, "width": width}
    return scene.add_resource("Image", {"data": data})


def _add_floor(scene: Scene, root: str, scenery: Scenery, heights: NDArray[np.floating]) -> None:
    """Add a smooth surface to walk on. A player would catch on every step of the voxels."""
    data = numbers("PackedFloat32Array", heights.T.ravel().tolist())
    properties = {"map_width": heights.shape[0], "map_depth": heights.shape[1], "map_data": data}
    shape = scene.add_resource("HeightMapShape3D", properties)
    x, z = np.add(scenery.origin, np.divide(scenery.area, 2)).tolist()
    body = scene.add_node("Floor", "StaticBody3D", root, {"position": numbers("Vector3", (x, 0, z))})
    scene.add_node("Heights", "CollisionShape3D", body, {"shape": shape})
