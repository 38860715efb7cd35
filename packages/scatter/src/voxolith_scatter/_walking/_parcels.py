"""A world's data, cut into the parcels that a runtime loads as it needs them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats.worlds import album_of, parcel_of

from .._contents import Contents
from .._outputs._ground_maps import ground_maps
from .._outputs._record import works_of
from .._tile import Tile
from ._cast import Member, cast_of

_FORMAT = 1
_CELL, _BLOCK = 64, 512  # metres along a side of a parcel of placements, and of one of portraits

Parcels = Iterator[tuple[str, bytes]]


def parcels_of(contents: Contents) -> Parcels:
    """Give each parcel's name and contents."""
    tile, ground, cast = contents.tile, ground_maps(contents, has_surroundings=True), list(cast_of(contents))
    far = [member for member in cast if member.prepared.portraits]
    yield "land", parcel_of(ground.facts(tile[:2]), ground.textures())
    yield "album", parcel_of({}, {"album": album_of([one.prepared.portraits for one in far if one.prepared.portraits])})
    facts = {
        "format": _FORMAT,
        "scene": contents.scene.name,
        **contents.provenance,
        "cell": _CELL,
        "block": _BLOCK,
        "biomes": list(contents.terrain.biomes) or [contents.scene.name],
        "sky": asdict(contents.scene.sky),
        "assets": [_facts_of(member) for member in cast],
        **works_of(contents),
    }
    yield "index", parcel_of(facts, {})
    for member in cast:
        yield from ((f"models/{member.id}-{level}", data) for level, data in enumerate(member.prepared.levels))
    yield from _cells(cast, tile)
    yield from _blocks(far, tile)


def _facts_of(member: Member) -> dict[str, Any]:
    asset, prepared = member.asset, member.prepared
    hulls = [
        {"corners": hull.corners.astype(float).round(3).tolist(), "triangles": hull.triangles.tolist()}
        for hull in prepared.hulls
    ]
    return {
        "id": member.id,
        "code": asset.code,
        "height": asset.height,
        "reach": asset.reach,
        "voxels_per_metre": asset.scale,
        "wind": prepared.wind[:4],
        "bands": [band._asdict() for band in member.distances.bands],
        "has_portrait": bool(prepared.portraits),
        "hulls": hulls,
    }


def _cells(cast: Sequence[Member], tile: Tile) -> Parcels:
    """In each, an asset's placements lie together and in order of x, for a runtime to search."""
    squares = [_by_square(member.places, tile, _CELL) for member in cast]
    for done, name in enumerate(names := _names(tile, _CELL)):
        vx.report_progress("packing placements", done, len(names))
        own = [(number, cast[number], one[done]) for number, one in enumerate(squares) if len(one[done])]
        places = _joined([member.places[rows] for _, member, rows in own], 3)
        poses = _joined([member.poses[rows] for _, member, rows in own], 3)
        counts = [(number, len(rows)) for number, _, rows in own]
        yield f"cells/{name}", parcel_of({"counts": counts}, {"places": places, "poses": poses})


def _blocks(far: Sequence[Member], tile: Tile) -> Parcels:
    squares = [_by_square(member.places, tile, _BLOCK) for member in far]
    for place, name in enumerate(_names(tile, _BLOCK)):
        rows = [_portrait_rows(number, far[number], one[place]) for number, one in enumerate(squares)]
        yield f"blocks/{name}", parcel_of({}, {"rows": _joined(rows, 7)})


def _portrait_rows(number: int, member: Member, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """Give each one's place; its number in the album, times four, plus its turns; and its size, middle and distance."""
    assert member.prepared.portraits
    _, middle, size = member.prepared.portraits
    alike = np.tile((size, middle, member.distances.end), (len(rows), 1))
    return np.column_stack([member.places[rows], 4 * number + member.poses[rows, 1], alike]).astype(np.float32)


def _names(tile: Tile, side: int) -> list[str]:
    return [f"{(piece.x - tile.x) // side}_{(piece.z - tile.z) // side}" for piece in tile.chunks(side)]


def _by_square(places: NDArray[np.float32], tile: Tile, side: int) -> list[NDArray[np.intp]]:
    """Give the rows that lie in each of a tile's chunks."""
    columns, rows = -(-tile.width // side), -(-tile.depth // side)
    squares = (places[:, 0] - tile.x) // side * rows + (places[:, 2] - tile.z) // side
    order = np.lexsort((places[:, 0], squares))
    return [order[start:end] for start, end in pairwise(np.searchsorted(squares[order], np.arange(columns * rows + 1)))]


def _joined(arrays: Sequence[NDArray[np.float32]], width: int) -> NDArray[np.float32]:
    return np.concatenate([np.empty((0, width), np.float32), *arrays])
