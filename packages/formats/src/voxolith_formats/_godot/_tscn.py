"""Writing an entity as one Godot scene: its levels of detail with their distances, its wind and its collider."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._meshes._collider import collider_of
from .._meshes._mesh import Mesh
from .._meshes._meshing import Style
from .._meshes._nodes import Node, levels_of, nodes_of, placements_of
from .._meshes._wind import is_plant
from .._options import Options
from .._weight import quad_limit, warn_if_heavy
from ._resources import Resources, box, lighting_of
from ._text import Scene, metadata, numbers

_MAX_BYTES, _QUAD_BYTES = 1 << 30, 224
# A level takes over this many of its voxels from the camera, where one is three pixels wide in Godot's default
# view of 75 degrees, on 1080 lines.
_VOXELS_AWAY = 235
# The room that the box of a swaying mesh leaves round it, in sways, so that a stronger wind is not culled.
_ROOM_TO_SWAY = 3


def write_tscn(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write a scene that needs no other file."""
    admit = quad_limit(".tscn", _QUAD_BYTES, _MAX_BYTES, options)
    style = Style(options.mesh or "cutout", occlusion=bool(options.occlusion))
    has_wind = is_plant(entity) if options.wind is None else options.wind
    levels = [nodes_of(level, style, has_wind=has_wind, admit=admit) for level in levels_of(entity, options.lods or 1)]
    meshes = {node.mesh for nodes in levels for node in nodes if isinstance(node.mesh, Mesh)}
    quads = sum(surface.count_quads() for mesh in meshes for surface in mesh.surfaces)
    admit(quads)
    warn_if_heavy(".tscn", entity.id, quads * _QUAD_BYTES, options)

    scene = Scene()
    resources = Resources(scene)
    root = scene.add_node(entity.id, "Node3D", None, metadata(levels[0][0].extras))
    _add_levels(scene, resources, root, levels, entity.model.voxels_per_metre)
    if options.collider and (hulls := collider_of(entity)):
        body = scene.add_node("Body", "StaticBody3D", root, {})
        for place, hull in enumerate(hulls):
            scene.add_node(f"Piece{place}", "CollisionShape3D", body, {"shape": resources.shape(hull)})
    scene.write(file)


def _add_levels(scene: Scene, resources: Resources, root: str, levels: Sequence[Sequence[Node]], scale: float) -> None:
    # Godot measures the distance to the middle of each mesh's box. Unless all have one box, two levels
    # show at once at some distances, and none at others.
    corners = np.concatenate([_corners_of(nodes) for nodes in levels])
    shared_box = np.stack([corners.min(axis=0), corners.max(axis=0)])
    distances = [0.0, *(_VOXELS_AWAY * 2**level / scale for level in range(1, len(levels))), 0.0]  # 0 is no limit
    for level, nodes in enumerate(levels):
        paths: list[str] = []
        for node, placement in zip(nodes, placements_of(nodes), strict=True):
            properties = {} if node.parent is None else {"transform": _transform(node.matrix), **metadata(node.extras)}
            if isinstance(node.mesh, Mesh):
                properties |= {"mesh": resources.mesh(node.mesh), **lighting_of(node.mesh)}
                own = _moved(shared_box, np.linalg.inv(placement))
                if len(levels) > 1 or node.mesh.wind:
                    properties["custom_aabb"] = box(own.min(axis=0), own.max(axis=0))
                properties["visibility_range_begin"], properties["visibility_range_end"] = distances[level : level + 2]
            name, parent = (f"Level{level}", root) if node.parent is None else (node.name, paths[node.parent])
            paths.append(scene.add_node(name, "MeshInstance3D" if node.mesh else "Node3D", parent, properties))


def _corners_of(nodes: Sequence[Node]) -> NDArray[np.float64]:
    """Give points that enclose all of a level, however it sways."""
    found = []
    for node, placement in zip(nodes, placements_of(nodes), strict=True):
        if isinstance(mesh := node.mesh, Mesh):
            room = np.array([1, 0, 1]) * _ROOM_TO_SWAY * (mesh.wind.sway if mesh.wind else 0)
            bounds = _moved(np.concatenate([mesh.bounds_of(surface) for surface in mesh.surfaces]), placement)
            found += [bounds - room, bounds + room]
    return np.concatenate(found)


def _moved(points: NDArray[np.floating], matrix: NDArray[np.floating]) -> NDArray[np.float64]:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def _transform(matrix: NDArray[np.float64]) -> object:
    return numbers("Transform3D", [*matrix[:3, :3].ravel().tolist(), *matrix[:3, 3].tolist()])
