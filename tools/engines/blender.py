"""Import files into Blender, print what arrives, and draw each from near and from far, beside the file.

It runs alone, with a Python that has `bpy`: `python tools/engines/blender.py oak.glb oak.obj`.
"""

import argparse
import math
from pathlib import Path

import bpy  # type: ignore[import-not-found]
from mathutils import Vector  # type: ignore[import-not-found]

_DISTANCES = {"near": 0.5, "far": 1.3}  # in diagonals of the model's box
_PIXELS, _SAMPLES = 400, 8


def main() -> None:
    """Do each file in a scene of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help=".glb or .obj")
    parser.add_argument("--bounces", type=int, default=128, help="Cycles's transparent bounces; its own default is 8")
    arguments = parser.parse_args()
    for path in arguments.files:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        (bpy.ops.wm.obj_import if path.suffix == ".obj" else bpy.ops.import_scene.gltf)(filepath=str(path))
        low, high = _report(path)
        _prepare(arguments.bounces)
        for view, distance in _DISTANCES.items():
            _draw((low + high) / 2, distance * (high - low).length, path.with_name(f"{path.name}.{view}.png"))


def _report(path: Path) -> tuple[Vector, Vector]:
    """Print what the scene holds, and give the corners of its box."""
    things = [thing for thing in bpy.context.scene.objects if thing.type == "MESH"]
    corners = [thing.matrix_world @ Vector(corner) for thing in things for corner in thing.bound_box]
    low, high = (Vector(map(end, zip(*corners, strict=True))) for end in (min, max))
    triangles = sum(len(thing.data.loop_triangles) for thing in things)
    maps = len(things[0].data.uv_layers)
    print(f"{path.name}: {len(things)} objects, {triangles} triangles, {maps} UV maps, {high - low} metres")
    return low, high


def _prepare(bounces: int) -> None:
    scene = bpy.context.scene
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.render.resolution_x = scene.render.resolution_y = _PIXELS
    scene.cycles.samples, scene.cycles.transparent_max_bounces, scene.cycles.use_denoising = _SAMPLES, bounces, False
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.5, 0.65, 0.8, 1)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(40), 0, math.radians(30)))
    bpy.context.object.data.energy = 2.5
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object


def _draw(target: Vector, distance: float, picture: Path) -> None:
    scene, way = bpy.context.scene, Vector((0.5, -0.8, 0.25)).normalized()
    scene.camera.location, scene.camera.rotation_euler = target + way * distance, way.to_track_quat("Z", "Y").to_euler()
    scene.render.filepath = str(picture.resolve())
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main()
