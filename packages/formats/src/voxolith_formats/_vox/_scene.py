"""Walking a `.vox` scene graph to find where each visible model is placed."""

from typing import NamedTuple

from .._checks import BadFileError
from ._chunks import Node, Shape, Transform, VoxFile
from ._layout import MAX_TILES, MAX_VOXELS

_ROOT = 0
_MAX_VISITS = 10 * MAX_TILES
_FIRST_WINS_FROM_VERSION = 200


class Placement(NamedTuple):
    """A model, and the transform from its middle to the world."""

    model: int
    transform: Transform


def find_placements(file: VoxFile) -> list[Placement]:
    """List the visible models that have voxels. Where they overlap, the later in the list is seen."""
    if not file.shapes:
        raise BadFileError("it holds no model")
    nodes = file.nodes or {_ROOT: Node(hidden=False, model=0)}
    visible = {key: node for key, node in nodes.items() if not (node.hidden or node.layer in file.hidden_layers)}
    nodes = dict.fromkeys(nodes, Node(hidden=True)) | visible
    _check_graph(nodes, file.shapes)

    placements, pending = [], [(_ROOT, Transform())]
    while pending:
        key, outer = pending.pop()
        node = nodes[key]
        transform = outer if node.transform == Transform() else outer.after(node.transform)
        pending += [(child, transform) for child in reversed(node.children)]
        if node.model is not None and len(file.shapes[node.model].voxels):
            placements.append(Placement(node.model, transform))
    if not placements:
        raise BadFileError("it has no visible voxels")
    return placements[::-1] if file.version >= _FIRST_WINS_FROM_VERSION else placements


def _check_graph(nodes: dict[int, Node], shapes: list[Shape]) -> None:
    """Refuse a loop, or a graph whose shared nodes multiply past the limits, looking at each node once."""
    totals: dict[int, tuple[int, ...]] = {}
    entered, pending = set(), [(_ROOT, False)]
    while pending:
        key, is_leaving = pending.pop()
        if is_leaving:
            totals[key] = _add_up(nodes[key], totals, shapes)
        elif key not in nodes:
            raise BadFileError(f"its scene needs node {key}, which is missing")
        elif key not in totals:
            if key in entered:
                raise BadFileError(f"its scene has a cycle: node {key} contains itself")
            entered.add(key)
            pending += [(key, True), *((child, False) for child in set(nodes[key].children))]


def _add_up(node: Node, totals: dict[int, tuple[int, ...]], shapes: list[Shape]) -> tuple[int, ...]:
    """Count the nodes, the models and the voxels that a node places."""
    if node.model is not None and not 0 <= node.model < len(shapes):
        raise BadFileError(f"its scene needs model {node.model}, which is missing")
    own = (1, 0, 0) if node.model is None else (1, 1, len(shapes[node.model].voxels))
    total = tuple(map(sum, zip(own, *(totals[child] for child in node.children), strict=True)))
    for count, limit, what in zip(
        total, (_MAX_VISITS, MAX_TILES, MAX_VOXELS), ("nodes", "models", "voxels"), strict=True
    ):
        if count > limit:
            raise BadFileError(f"its scene places at least {count:,} {what}, over the limit of {limit:,}")
    return total
