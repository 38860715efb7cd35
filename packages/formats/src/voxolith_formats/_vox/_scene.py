"""Walking a `.vox` scene graph: where each visible model is placed, and which objects the artist made."""

from typing import NamedTuple

from .._checks import BadFileError, warn
from ._chunks import Node, Shape, VoxFile, is_hidden
from ._layout import MAX_TILES, MAX_VOXELS, NO_LAYER, Transform

_ROOT = 0
_MAX_VISITS = 10 * MAX_TILES
_FIRST_WINS_FROM_VERSION = 200


class Placement(NamedTuple):
    """A model, and the transform from its middle to the world."""

    model: int
    transform: Transform


class SceneObject(NamedTuple):
    """What the editor shows as one object or group: a transform node, together with the node under it."""

    name: str
    parent: int | None
    """The index of an earlier object."""
    transform: Transform
    model: int | None = None
    layer: int = NO_LAYER
    hidden: bool = False


def find_placements(file: VoxFile) -> list[Placement]:
    """List the visible models that have voxels. Where they overlap, the later in the list is seen."""
    if not file.shapes:
        raise BadFileError("it holds no model")
    nodes = _without_hidden(file)
    _check_graph(nodes, file.shapes)

    placements, pending = [], [(_ROOT, Transform())]
    while pending:
        key, outer = pending.pop()
        node = nodes[key]
        transform = outer if node.transform == Transform() else outer.after(node.transform)
        pending += [(child, transform) for child in _last_drawn_first(node, file)]
        if node.model is not None and len(file.shapes[node.model].voxels):
            placements.append(Placement(node.model, transform))
    if not placements:
        raise BadFileError("it has no visible voxels")
    return placements


def find_objects(file: VoxFile, name: str) -> list[SceneObject]:
    """List all objects, hidden or not, in the same order. Each use of a shared node is an object of its own."""
    nodes = _all_nodes(file)
    try:
        _check_graph(nodes, file.shapes)
    except BadFileError as error:
        warn(f"The hidden objects of {name!r} are left out, because with them {error}.")
        nodes = _without_hidden(file)

    objects: list[SceneObject] = []
    pending: list[tuple[int, int | None]] = [(_ROOT, None)]
    while pending:
        key, parent = pending.pop()
        node = content = nodes[key]
        if node.is_transform and not nodes[node.children[0]].is_transform:
            content = nodes[node.children[0]]
        hidden = node.hidden or content.hidden
        found = SceneObject(node.name or content.name, parent, node.transform, content.model, node.layer, hidden)
        # Every file has a root group, which says nothing unless someone has named or moved it.
        if key != _ROOT or found._replace(layer=NO_LAYER) != SceneObject("", None, Transform()):
            objects.append(found)
            parent = len(objects) - 1
        pending += [(child, parent) for child in _last_drawn_first(content, file)]
    return objects


def _all_nodes(file: VoxFile) -> dict[int, Node]:
    """Give the file's graph. Without one, its models are the frames of an animation, and the first is shown."""
    frames = range(len(file.shapes))
    return file.nodes or {
        _ROOT: Node(hidden=False, children=tuple(frame + 1 for frame in frames)),
        **{
            frame + 1: Node(frame > 0, layer=0, model=frame, name=f"frame {frame + 1}" * (frame > 0))
            for frame in frames
        },
    }


def _without_hidden(file: VoxFile) -> dict[int, Node]:
    layers = {layer for layer, pairs in file.layers.items() if is_hidden(pairs) and file.nodes}
    nodes = _all_nodes(file)
    return {key: Node(hidden=True) if node.hidden or node.layer in layers else node for key, node in nodes.items()}


def _last_drawn_first(node: Node, file: VoxFile) -> tuple[int, ...]:
    return node.children if file.version >= _FIRST_WINS_FROM_VERSION else node.children[::-1]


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
