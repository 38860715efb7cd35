"""From a model to its mesh, in the style that was asked for."""

import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._voxels._bricks import by_value
from .._voxels._occlusion import occluded
from .._voxels._outside import Outside, find_outside
from ._atlas import MAX_PAGE_SIDE, Page, pack
from ._mesh import Mesh, Paint, Run, Surface
from ._patches import find_patches
from ._quads import LONGEST_SPAN, Quads, count_faces, quads_by_role
from ._sheets import SHEET_SIDE
from ._wind import Wind

_TOWARD_X = 1


class Style(NamedTuple):
    """How to mesh. The fields are the keywords of `save`."""

    mesh: str = "roles"
    vertex_colors: bool = False
    merge_faces: bool = True
    occlusion: bool = False


def make_mesh(model: vx.Model, name: str, style: Style, wind: Wind | None, admit: Callable[[int], None]) -> Mesh:
    """Mesh a model. A role with a material of its own is always a surface of its own.

    `name` goes to any surface that several roles share. `admit` is told the number of quads as soon as
    that is known, and may refuse it.
    """
    longest = int(min(wind.longest_quad(model.voxels_per_metre) if wind else LONGEST_SPAN, LONGEST_SPAN))
    model = occluded(model) if style.occlusion else model
    surfaces: list[Surface] = []
    for layer, shown in _layers(model.to_sparse()):
        outside = find_outside(layer)
        if not style.merge_faces:
            admit(count_faces(outside))
        plain = shown & by_value([role.material is None for role in model.roles])
        if style.mesh != "roles" and plain.any():
            surfaces += _textured(layer, outside, name, style.mesh, plain, longest, wind)
            shown = shown & ~plain
        if shown.any():
            surfaces += _by_role(layer, outside, name, style, shown, longest)
    admit(sum(surface.count_quads() for surface in surfaces))
    return Mesh(model, surfaces, wind)


def _layers(model: vx.SparseModel) -> Iterator[tuple[vx.SparseModel, NDArray[np.bool_]]]:
    """Give models to mesh, each with the values to show of it. Glass must not hide what lies behind it."""
    is_glass = by_value([role.material is not None and role.material.opacity < 1 for role in model.roles])
    if not is_glass.any():
        yield model, by_value([True] * len(model.roles))
        return
    is_solid = by_value([True] * len(model.roles)) & ~is_glass
    bricks = model.bricks * is_solid[model.bricks]
    if bricks.any():
        yield (
            vx.SparseModel(model.size, model.coords, bricks, model.roles, model.anchor, model.voxels_per_metre),
            is_solid,
        )
    yield model, is_glass


def _by_role(
    model: vx.SparseModel, outside: Outside, name: str, style: Style, shown: NDArray[np.bool_], longest: int
) -> Iterator[Surface]:
    shared: list[Run] = []
    for value, sides in quads_by_role(model, outside, longest if style.merge_faces else 1).items():
        role, runs = model.roles[value - 1], [Run(quads, value) for quads in sides]
        if shown[value] and style.vertex_colors and role.material is None:
            shared += runs
        elif shown[value]:
            yield Surface(Paint(role.id, role.color, role.material), runs)
    if shared:
        yield Surface(Paint(name, has_vertex_colors=True), shared)


def _textured(
    model: vx.SparseModel,
    outside: Outside,
    name: str,
    mesher: str,
    shown: NDArray[np.bool_],
    longest: int,
    wind: Wind | None,
) -> list[Surface]:
    # A quad that began below the wind's floor would carry some of its top's sway down there.
    cut_at = round(wind.floor * model.voxels_per_metre + model.anchor[1]) if wind and wind.sway else 0
    patches = find_patches(model, outside, mesher, shown, longest=min(longest, SHEET_SIDE), cut_at=cut_at)
    surfaces = []
    for values, here, boxes in pack(patches):
        runs = []
        for side in np.unique(patches.sides[here]).tolist():
            facing = patches.sides[here] == side
            quads = Quads(side, patches.voxels[here[facing]], patches.spans[here[facing]])
            runs.append(Run(quads, boxes=boxes[facing]))
        if mesher == "cutout" and not patches.texels.all() and not values.all():
            runs.append(_clear_quad(runs[0].quads.voxels[:1], values))
        surfaces.append(Surface(Paint(name, page=Page(values, model.roles, mesher == "cutout")), runs))
    if len(surfaces) > 1:
        warnings.warn(
            f"The {mesher} mesh of {name!r} needs {len(surfaces)} textures of up to {MAX_PAGE_SIDE} texels a side, "
            "and as many draw calls. A coarser scale needs fewer.",
            vx.VoxolithWarning,
            stacklevel=2,
        )
    return surfaces


def _clear_quad(voxel: NDArray[np.int32], page: NDArray[np.uint8]) -> Run:
    """Give a face that is never seen, and that keeps Godot's importer from compressing a mesh.

    That would round places on the page to 16 bits, and open cracks along every cut-out. It is left off when a tangent
    is not square to its normal. All of this face's corners read one point, so its tangent falls back to x: its normal.
    """
    v, u = np.add(np.unravel_index(page.argmin(), page.shape), 0.5)
    return Run(Quads(_TOWARD_X, voxel, np.ones((1, 2), np.uint16)), boxes=np.array([[(u, v), (u, v)]]))
