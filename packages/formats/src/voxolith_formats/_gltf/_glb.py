"""Writing an entity as `.glb` files: one for each level of detail, and one for its collider."""

from contextlib import nullcontext
from typing import BinaryIO

import voxolith_engine as vx

from .._companions import COLLIDER, Companions, level_ending
from .._meshes._collider import collider_of
from .._meshes._meshing import Style
from .._meshes._nodes import Node, levels_of, nodes_of
from .._meshes._wind import is_plant
from .._options import Options
from .._weight import quad_limit, warn_if_heavy
from ._document import Document

_MAX_BINARY_BYTES = (1 << 32) - (1 << 24)  # lengths are 32 bits, and the JSON needs some room
_QUAD_BYTES, _COLOR_BYTES, _UV_BYTES, _WIND_BYTES = 120, 48, 32, 16


def write_glb(entity: vx.Entity, file: BinaryIO, options: Options, companions: Companions) -> None:
    """Write the entity to `file`, and its coarser levels and its collider beside that."""
    style = Style(options.mesh or "roles", options.vertex_colors, options.merge_faces, bool(options.occlusion))
    has_wind = options.game and is_plant(entity) if options.wind is None else options.wind
    extra = _COLOR_BYTES * style.vertex_colors + _UV_BYTES * (style.mesh != "roles") + _WIND_BYTES * has_wind
    admit = quad_limit(".glb", _QUAD_BYTES + extra, _MAX_BINARY_BYTES, options)
    for place, level in enumerate(levels_of(entity, options.lods or 1)):
        nodes = nodes_of(level, style, has_wind=has_wind, admit=admit)
        ending = level_ending(place, ".glb") if place else None
        # Importers tend to keep a node's extras, and scripts to look at the root's.
        document = Document(nodes, nodes[0].extras, ending)
        if document.length > _MAX_BINARY_BYTES:
            raise vx.VoxolithError("With its textures, this mesh is over the 4 GB of a .glb. Choose a coarser scale.")
        warn_if_heavy(".glb", entity.id, document.length, options)
        with companions.open(ending) if ending else nullcontext(file) as target:
            document.write(target)
    if options.collider and (hulls := collider_of(entity)):
        pieces = [Node(f"piece{place}", hull) for place, hull in enumerate(hulls)]
        with companions.open(ending := f"{COLLIDER}.glb") as target:
            Document(pieces, {}, ending).write(target)
