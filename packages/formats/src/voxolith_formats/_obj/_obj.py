"""Writing an entity as `.obj` files, in metres with Y up, which share one `.mtl` and one palette texture."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._companions import COLLIDER, MATERIALS, OBJ_HEADING, PALETTE, PALETTE_WIDTH, Companions, level_ending
from .._meshes._atlas import Page
from .._meshes._collider import collider_of
from .._meshes._hull import Hull
from .._meshes._mesh import QUADS_PER_PASS, Mesh, Run
from .._meshes._meshing import Style
from .._meshes._nodes import Node, levels_of, nodes_of, placements_of
from .._names import plain_name
from .._options import Options
from .._weight import quad_limit, warn_if_heavy

_MAX_BYTES, _QUAD_BYTES = 1 << 32, 120
_PALETTE_MATERIAL = "palette"
# In the order of the sides.
_NORMALS = "vn -1 0 0\nvn 1 0 0\nvn 0 -1 0\nvn 0 1 0\nvn 0 0 -1\nvn 0 0 1\n"


def write_obj(entity: vx.Entity, file: BinaryIO, options: Options, companions: Companions) -> None:
    """Write the entity to `file`, and its materials, coarser levels and collider beside that."""
    roles, admit = entity.model.roles, quad_limit(".obj", _QUAD_BYTES, _MAX_BYTES, options)
    values = np.where(np.arange(PALETTE_WIDTH) <= len(roles), np.arange(PALETTE_WIDTH), 0).astype(np.uint8)
    with companions.open(PALETTE) as target:
        target.write(Page(values[None], roles, is_cutout=False).png)
    with companions.open(MATERIALS) as target:
        target.write(_encoded(_materials(roles, companions.path(PALETTE).name)))
    places = "".join(f"vt {(value + 0.5) / PALETTE_WIDTH} 0.5\n" for value in range(1, len(roles) + 1))
    heading = f"{OBJ_HEADING}mtllib {companions.path(MATERIALS).name}\n{_NORMALS}{places}"
    for place, level in enumerate(levels_of(entity, options.lods or 1)):
        objects = list(_objects(nodes_of(level, Style(merge_faces=options.merge_faces), has_wind=False, admit=admit)))
        quads = sum(surface.count_quads() for _, mesh, _ in objects for surface in mesh.surfaces)
        admit(quads)  # the format has no copies, so each is written out
        warn_if_heavy(".obj", entity.id, quads * _QUAD_BYTES, options)
        with companions.open(level_ending(place, ".obj")) if place else nullcontext(file) as target:
            target.write(_encoded(heading))
            _write_objects(target, objects, quads)
    if options.collider and (hulls := collider_of(entity)):
        with companions.open(f"{COLLIDER}.obj") as target:
            target.write(_encoded(OBJ_HEADING + "".join(_pieces(hulls))))


def _materials(roles: Sequence[vx.Role], texture: str) -> str:
    text = f"{OBJ_HEADING}\nnewmtl {_PALETTE_MATERIAL}\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd {texture}\n"
    for value, role in enumerate(roles, 1):
        if material := role.material:
            glow = " ".join(f"{part * material.emission:g}" for part in role.color)
            text += (
                f"\nnewmtl {_material_name(role, value)}\nKd 1 1 1\nKe {glow}\nd {material.opacity:g}\n"
                f"Ni {material.ior:g}\nPm {material.metallic:g}\nPr {material.roughness:g}\nillum 2\nmap_Kd {texture}\n"
            )
    return text


def _material_name(role: vx.Role, value: int) -> str:
    return f"role{value}" if role.material else _PALETTE_MATERIAL


def _objects(nodes: Sequence[Node]) -> Iterator[tuple[str, Mesh, NDArray[np.float64]]]:
    """Give each mesh with its name and its place in the whole, since the format has no tree."""
    for node, placement in zip(nodes, placements_of(nodes), strict=True):
        if isinstance(node.mesh, Mesh):
            yield plain_name(re.sub(r"[^\w.-]+", "_", node.name) or "model"), node.mesh, placement


def _write_objects(file: BinaryIO, objects: Sequence[tuple[str, Mesh, NDArray[np.float64]]], quads: int) -> None:
    vertices, done = 0, 0
    for name, mesh, placement in objects:
        file.write(_encoded(f"o {name}\ns off\n"))
        runs = [run for surface in mesh.surfaces for run in surface.runs]
        runs.sort(key=lambda run: mesh.model.roles[run.value - 1].material is not None)
        material = None
        for run in runs:
            if material != (material := _material_name(mesh.model.roles[run.value - 1], run.value)):
                file.write(_encoded(f"usemtl {material}\n"))
            for start in range(0, len(run.quads.voxels), QUADS_PER_PASS):
                part = slice(start, start + QUADS_PER_PASS)
                text, added = _faces(mesh.model, run, part, placement, vertices)
                file.write(_encoded(text))
                vertices, done = vertices + added, done + len(run.quads.voxels[part])
                vx.report_progress("writing", done, quads)


def _faces(model: vx.Model, run: Run, part: slice, placement: NDArray[np.float64], before: int) -> tuple[str, int]:
    """Give the lines of some quads, and the number of their vertices, which follow `before` others."""
    corners, turn = run.quads.corners(part).reshape(-1, 3), placement[:3, :3]
    keys = np.ravel_multi_index(tuple(corners.T), [side + 1 for side in model.size])
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    points = ((corners[firsts] - model.anchor) / model.voxels_per_metre) @ turn.T + placement[:3, 3]
    normal = turn @ run.quads.normal()
    side = 2 * int(np.abs(normal).argmax()) + int(normal.sum() > 0)
    faces = numbers.reshape(-1, 4)[:, :: -1 if np.linalg.det(turn) < 0 else 1] + before + 1
    text = _lines("v %.7g %.7g %.7g", points) + _lines("f" + f" %d/{run.value}/{side + 1}" * 4, faces)
    return text, len(points)


def _pieces(hulls: Sequence[Hull]) -> Iterator[str]:
    before = 0
    for place, hull in enumerate(hulls):
        yield f"o piece{place}\n" + _lines("v %.7g %.7g %.7g", hull.corners)
        yield _lines("f %d %d %d", hull.triangles + before + 1)
        before += len(hull.corners)


def _lines(pattern: str, rows: NDArray[Any]) -> str:
    return f"{pattern}\n" * len(rows) % tuple(rows.ravel().tolist())


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")  # a file's name need not be text
