"""An entity as a tree of named nodes, and as levels of detail."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._parts import visible_parts
from ._hull import Hull
from ._mesh import Mesh
from ._meshing import Style, make_mesh
from ._wind import wind_of


@dataclass(frozen=True, eq=False)
class Node:
    """A named place in a scene. Nodes that share a mesh are copies of it."""

    name: str
    mesh: Mesh | Hull | None = None
    parent: int | None = None
    """The index of an earlier node."""
    matrix: NDArray[np.float64] = field(default_factory=lambda: np.eye(4))
    """From its own metres to its parent's."""
    extras: Mapping[str, object] = field(default_factory=dict)


def levels_of(entity: vx.Entity, count: int) -> Iterator[vx.Entity]:
    """Give the entity, and then coarser ones, each at half the scale of the last."""
    yield entity
    try:
        yield from vx.rescale_each(entity, [entity.model.voxels_per_metre / 2**level for level in range(1, count)])
    except vx.VoxolithError as error:
        raise vx.VoxolithError(f"Cannot make {count} levels of detail of {entity.id!r}. {error}") from None


def nodes_of(entity: vx.Entity, style: Style, *, has_wind: bool, admit: Callable[[int], None]) -> list[Node]:
    """Mesh an entity. The first node is its root, which holds the mesh unless the entity has parts."""
    wind = wind_of(entity.model) if has_wind else None
    facts = {"code": entity.code, "voxels_per_metre": float(entity.model.voxels_per_metre), "sway": wind and wind.sway}
    root = Node(entity.id, extras={key: value for key, value in facts.items() if value is not None})
    parts = visible_parts(entity)
    if not parts:
        return [replace(root, mesh=make_mesh(entity.model, entity.id, style, wind, admit))]
    models = dict.fromkeys(part.model for part in parts if part.model)
    style = style._replace(occlusion=False)  # a part may move, and its copies share a mesh
    meshes = {model: make_mesh(model, entity.id, style, wind, admit) for model in models}
    nodes = [root, *(_node_of(part, meshes, entity.model.voxels_per_metre) for part in parts)]
    if wind:  # it differs from place to place, so copies can no longer share a mesh
        nodes = [
            replace(node, mesh=replace(node.mesh, placement=placement)) if isinstance(node.mesh, Mesh) else node
            for node, placement in zip(nodes, placements_of(nodes), strict=True)
        ]
    drawn = {node.mesh for node in nodes if isinstance(node.mesh, Mesh)}
    admit(sum(surface.count_quads() for mesh in drawn for surface in mesh.surfaces))
    return nodes


def placements_of(nodes: Sequence[Node]) -> list[NDArray[np.float64]]:
    """Give each node's matrix from its own metres to those of the whole."""
    placements: list[NDArray[np.float64]] = []
    for node in nodes:
        placements.append(node.matrix if node.parent is None else placements[node.parent] @ node.matrix)
    return placements


def _node_of(part: vx.Part, meshes: Mapping[vx.Model, Mesh], scale: float) -> Node:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = part.rotation, np.divide(part.position, scale)
    name = part.name or ("part" if part.model else "group")
    extras = {"layer": part.layer.name} if part.layer and part.layer.name else {}
    return Node(
        name, meshes[part.model] if part.model else None, 0 if part.parent is None else part.parent + 1, matrix, extras
    )
