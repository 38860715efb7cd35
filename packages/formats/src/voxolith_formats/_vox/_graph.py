"""The scene graph that we write: an entity's parts as objects, or else its tiles round the anchor."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import voxolith_engine as vx

from ._layout import (
    NO_LAYER,
    TO_OUR_AXES,
    TO_THEIR_AXES,
    Pairs,
    Transform,
    clipped,
    pack_chunk,
    pack_ints,
    pack_pairs,
    pivot_of,
)
from ._palette import layer_chunks
from ._scene import SceneObject
from ._tiles import Tile, cut_into_tiles

_MAX_NAME_BYTES = 60  # some readers keep a node's name in a small, fixed buffer


class Graph:
    """The objects of a file, with transforms in our axes, and the tiles that they show."""

    def __init__(self, entity: vx.Entity) -> None:
        self.objects: list[SceneObject] = []
        self.tiles: list[Tile] = []
        self._tiles_of: dict[vx.Model | None, range] = {None: range(0)}
        model, parts = entity.model, entity.parts
        self.assembly = entity.assembly if parts else None
        self.origin = self.assembly.origin if self.assembly else tuple(map(math.floor, model.anchor))
        if parts:
            self._add_parts(parts, np.subtract(model.anchor, self.origin).tolist())
        else:
            name = clipped(entity.id, _MAX_NAME_BYTES)
            self._add_tiles(SceneObject(name, None, Transform(), layer=0), self._cut(model), self.origin)

    def chunks(self, kept_layers: Mapping[int, Pairs]) -> Iterator[bytes]:
        """Give the root and its group, two nodes for each object, and the layers with the settings that were kept."""
        children: dict[int | None, list[int]] = {}
        for place, found in enumerate(self.objects):
            children.setdefault(found.parent, []).append(2 + 2 * place)
        yield pack_chunk(b"nTRN", pack_ints(0), pack_pairs({}), pack_ints(1, -1, NO_LAYER, 1), pack_pairs({}))
        yield _group(1, children[None])
        for place, found in enumerate(self.objects):
            node = 2 + 2 * place
            links = pack_ints(node + 1, -1, found.layer, 1)
            yield pack_chunk(b"nTRN", pack_ints(node), pack_pairs(_label(found)), links, _frame(found.transform))
            yield _group(node + 1, children.get(place, [])) if found.model is None else _shape(node + 1, found.model)
        layers = self.assembly.layers if self.assembly else [vx.Layer(0)]
        yield from layer_chunks({one.number: {**kept_layers.get(one.number, {}), **_label(one)} for one in layers})

    def _add_parts(self, parts: Sequence[vx.Part], anchor: Sequence[float]) -> None:
        parents, places = {part.parent for part in parts}, list[int]()
        for number, part in enumerate(parts):
            position = np.add(part.position, anchor if part.parent is None else 0)
            turn = np.array(part.rotation)
            axes, signs = np.abs(turn).argmax(axis=1).tolist(), turn.sum(axis=1).tolist()
            transform = Transform(tuple(axes), tuple(signs), tuple(map(round, position.tolist())))
            parent = None if part.parent is None else places[part.parent]
            layer = part.layer.number if part.layer else NO_LAYER
            found = SceneObject(part.name, parent, transform, None, layer, part.hidden)
            tiles, pivot = self._cut(part.model), part.model.anchor if part.model else ()
            places.append(len(self.objects))
            # An object shows one tile and nothing else. Some readers fail on an empty model, but not on an empty group.
            if len(tiles) != 1 or number in parents:
                self.objects.append(found)
                found = found._replace(parent=places[-1], transform=Transform(), hidden=False)
            self._add_tiles(found, tiles, pivot)

    def _cut(self, model: vx.Model | None) -> range:
        """Give the numbers of a model's tiles. Its copies share them."""
        if model and model not in self._tiles_of:
            first = len(self.tiles)
            self.tiles += cut_into_tiles(model.to_sparse())
            self._tiles_of[model] = range(first, len(self.tiles))
        return self._tiles_of[model]

    def _add_tiles(self, pattern: SceneObject, tiles: range, pivot: Sequence[float]) -> None:
        """Add an object for each tile of a model, so that the model's `pivot` lies where `pattern` does."""
        for number in tiles:
            tile = self.tiles[number]
            shift = tuple(map(round, (np.add(tile.corner, pivot_of(tile.size)) - pivot).tolist()))
            self.objects.append(
                pattern._replace(model=number, transform=pattern.transform.after(Transform(shift=shift)))
            )


def _label(thing: SceneObject | vx.Layer) -> Pairs:
    return {b"_name": thing.name.encode(errors="replace"), b"_hidden": b"1" * thing.hidden}


def _frame(ours: Transform) -> bytes:
    axes, signs, shift = TO_THEIR_AXES.after(ours).after(TO_OUR_AXES)
    rotation = axes[0] | axes[1] << 2 | sum(16 << row for row, sign in enumerate(signs) if sign < 0)
    is_turned = Transform(axes, signs) != Transform()
    return pack_pairs({b"_r": b"%d" % rotation * is_turned, b"_t": b"%d %d %d" % shift})


def _group(node: int, children: Sequence[int]) -> bytes:
    return pack_chunk(b"nGRP", pack_ints(node), pack_pairs({}), pack_ints(len(children), *children))


def _shape(node: int, tile: int) -> bytes:
    return pack_chunk(b"nSHP", pack_ints(node), pack_pairs({}), pack_ints(1, tile), pack_pairs({}))
