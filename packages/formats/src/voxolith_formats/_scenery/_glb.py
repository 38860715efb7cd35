"""Scenery as core glTF: a node for each copy, all sharing their prop's mesh."""

from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

from .._gltf._document import Document
from .._meshes._nodes import Node
from ._meshes import mesh_of
from ._props import TURNS, Scenery

_MAX_BINARY_BYTES = 3 << 30  # lengths are 32 bits, and the nodes need room


def write_glb(scenery: Scenery, file: BinaryIO) -> None:
    """Write a root, a group for each prop, and the copies under that."""
    nodes, props = [Node(scenery.name, extras=scenery.meta)], scenery.placed()
    for done, prop in enumerate(props):
        vx.report_progress("meshing models", done, len(props))
        mesh, group = mesh_of(prop, 0, has_occlusion=scenery.occlusion), len(nodes)
        facts = {"code": prop.levels[0].code, "sway": mesh.wind and mesh.wind.sway}
        nodes.append(Node(prop.name, parent=0, extras={key: value for key, value in facts.items() if value}))
        matrices = np.tile(np.eye(4), (len(prop.turns), 1, 1))
        matrices[:, :3, :3], matrices[:, :3, 3] = TURNS[prop.turns], prop.positions
        nodes += [Node(f"{prop.name}-{place}", mesh, group, matrix) for place, matrix in enumerate(matrices)]
    document = Document(nodes, dict(scenery.meta))
    if document.length > _MAX_BINARY_BYTES:
        raise vx.VoxolithError(f"The meshes of {scenery.name!r} are too large for a .glb. Choose coarser scales.")
    document.write(file)
