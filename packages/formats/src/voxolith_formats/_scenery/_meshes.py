"""The meshes and the colliders of props."""

from dataclasses import replace

from .._meshes._collider import collider_of
from .._meshes._mesh import Mesh
from .._meshes._meshing import Style, make_mesh
from .._meshes._wind import wind_in_landscape
from ._props import Prop


def meshed(prop: Prop, *, has_occlusion: bool) -> Prop:
    """Do all the slow work that a `.tscn` needs for a prop, none of which depends on where it stands."""
    if prop.meshes:
        return prop
    levels = (level for level, entity in enumerate(prop.levels) if entity.model.count())
    meshes = [mesh for level in levels if (mesh := mesh_of(prop, level, has_occlusion=has_occlusion)).surfaces]
    for surface in (surface for mesh in meshes for surface in mesh.surfaces):
        if surface.paint.page:
            _ = surface.paint.page.png  # which the page then keeps
    collider = prop.collider or (collider_of(prop.levels[0]) if prop.kind == "obstacle" else ())
    return replace(prop, meshes=meshes, collider=collider)


def mesh_of(prop: Prop, level: int, *, has_occlusion: bool) -> Mesh:
    """Give the mesh of one of a prop's levels. A plant's has wind."""
    entity, is_ground = prop.levels[level], prop.kind == "ground"
    style = Style("cutout", occlusion=has_occlusion and not is_ground)
    return make_mesh(entity.model, prop.name, style, None if is_ground else wind_in_landscape(entity), lambda _: None)


def count_triangles(mesh: Mesh) -> int:
    """Count a mesh's triangles."""
    return 2 * sum(surface.count_quads() for surface in mesh.surfaces)
