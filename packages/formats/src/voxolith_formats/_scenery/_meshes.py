"""The meshes of props, each made once however many files show it."""

from weakref import WeakKeyDictionary

from .._meshes._mesh import Mesh
from .._meshes._meshing import Style, make_mesh
from .._meshes._wind import wind_in_landscape
from ._props import Prop

_made: WeakKeyDictionary[Prop, dict[tuple[int, bool], Mesh]] = WeakKeyDictionary()


def mesh_of(prop: Prop, level: int, *, has_occlusion: bool) -> Mesh:
    """Give the mesh of one of a prop's levels. A plant's has wind."""
    meshes = _made.setdefault(prop, {})
    if (level, has_occlusion) not in meshes:
        entity, is_ground = prop.levels[level], prop.kind == "ground"
        wind = None if is_ground else wind_in_landscape(entity)
        style = Style("cutout", occlusion=has_occlusion and not is_ground)
        meshes[level, has_occlusion] = make_mesh(entity.model, prop.name, style, wind, lambda _: None)
    return meshes[level, has_occlusion]


def count_triangles(mesh: Mesh) -> int:
    """Count a mesh's triangles."""
    return 2 * sum(surface.count_quads() for surface in mesh.surfaces)
