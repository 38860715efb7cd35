"""What the stage shows of a model: a light mesh, if a browser can bear one, and some facts."""

import io
from typing import Any, NamedTuple

import numpy as np

import voxolith_engine as vx
import voxolith_formats as formats

from ._files import count_triangles
from ._formats import SHOWN
from ._notes import taking_notes

_MAX_MESH_BYTES = 128 << 20
# Beyond this, a mesh takes tens of seconds, and its textures hundreds of megabytes on the graphics card.
_MAX_MESH_BRICKS = 100_000


class Scene(NamedTuple):
    """Without a mesh, the page asks for rendered pictures."""

    facts: dict[str, Any]
    mesh: bytes = b""


def scene_of_entity(entity: vx.Entity) -> Scene:
    """Mesh an entity as a game would have it: with wind, if it is a plant."""
    model, counts = entity.model, entity.model.role_counts()
    if not any(counts.values()):
        raise vx.VoxolithError("This model has no voxels, so there is nothing to show.")
    low, high = _box_of(model)
    mesh = _mesh_of(entity)
    metres = " × ".join(f"{side:.3g}" for side in high - low)  # noqa: RUF001
    lines = [f"{metres} m", f"{sum(counts.values()):,} voxels in " + " × ".join(map(str, model.size))]  # noqa: RUF001
    facts = {
        "box": [low.tolist(), high.tolist()],
        "lines": [*lines, f"{count_triangles('.glb', mesh):,} triangles"] if mesh else lines,
        "roles": [role for role, count in counts.items() if count],
        "actual": {"scale": f"{model.voxels_per_metre:.4g}", "height": f"{high[1] - low[1]:.3g}"},
    }
    return Scene(facts, mesh)


def _box_of(model: vx.Model) -> tuple[Any, Any]:
    """Give a model's lowest and highest corner, in metres from its anchor."""
    low = -np.array(model.anchor) / model.voxels_per_metre
    return low, low + np.array(model.size) / model.voxels_per_metre


def _mesh_of(entity: vx.Entity) -> bytes:
    if isinstance(entity.model, vx.SparseModel) and len(entity.model.bricks) > _MAX_MESH_BRICKS:
        return b""
    file = io.BytesIO()
    with taking_notes():  # the writer's advice is about files for games
        formats.save(entity, file, format="glb", **SHOWN)
    return file.getvalue() if file.tell() <= _MAX_MESH_BYTES else b""
