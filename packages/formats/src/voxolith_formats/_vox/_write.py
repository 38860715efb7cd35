"""Writing MagicaVoxel's `.vox`: tiles, the scene graph that places them, the palette, and then our record."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

from .._artist_palette import is_teardown
from .._checks import times, warn
from .._options import Options
from .._store._record import write_record
from ._extras import read_extras, scene_chunks
from ._graph import Graph
from ._indices import plain_indices, teardown_indices
from ._layout import (
    ATTACHMENT,
    EXTRAS,
    MAX_TILES,
    MAX_VOXELS,
    RECORD_CHUNK,
    RECORD_HEADER,
    SEAL_CHUNK,
    VERSION,
    file_header,
    pack_chunk,
)
from ._palette import layer_chunks, palette_chunks, read_attachment
from ._tiles import Tile, tile_chunks

_WORLD_REACH = 1000


def write_vox(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write the file a few thousand bricks at a time."""
    graph = Graph(entity)
    _check_size(entity.model, graph)
    indices, owners = (teardown_indices if is_teardown(options.palette) else plain_indices)(entity.model)
    roles = {index: entity.model.roles[number - 1] for index, number in owners.items()}
    kept, extras = read_attachment(entity, roles), read_extras(entity)
    if extras.frames > 1:  # its version decides which of two models is seen where they overlap
        version, tiles, scene = extras.version, [], [*scene_chunks(extras, [0, *indices]), *layer_chunks(kept.layers)]
    else:
        version, tiles, scene = VERSION, graph.tiles, list(graph.chunks(kept.layers))
    ending = [*scene, *palette_chunks(roles, kept), *extras.unknown]
    record = _record(entity, graph)

    file.write(file_header(sum(tile.length for tile in tiles) + sum(map(len, ending)), version))
    checksum = 0
    for part in chain(_models(tiles, indices), ending, extras.trailing):
        file.write(part)
        checksum = zlib.crc32(part, checksum)
    record = RECORD_HEADER.pack(checksum, bytes(owners.get(index, 0) for index in range(256))) + record
    file.write(pack_chunk(RECORD_CHUNK, record) + pack_chunk(SEAL_CHUNK, zlib.crc32(record).to_bytes(4, "little")))


def _check_size(model: vx.Model, graph: Graph) -> None:
    placed = [graph.tiles[found.model].voxels for found in graph.objects if found.model is not None]
    if sum(placed) > MAX_VOXELS or len(placed) > MAX_TILES:
        raise vx.VoxolithError(
            f"This model has {sum(placed):,} voxels in {len(placed):,} tiles, and a .vox file is limited to "
            f"{MAX_VOXELS:,} in {MAX_TILES:,}. Choose a coarser scale, or save it as .npz."
        )
    if max(np.abs(graph.origin).max(), np.abs(np.subtract(model.size, graph.origin)).max()) > _WORLD_REACH:
        warn(
            f"This model is {times(model.size)}, and MagicaVoxel's world ends about {_WORLD_REACH:,} voxels from "
            "its middle. The file is complete, but the editor may cut it off."
        )


def _record(entity: vx.Entity, graph: Graph) -> bytes:
    """Leave out of the record what the file holds anyway: the parts, and the content of our attachments."""
    attachments = {name: b"" if name in (ATTACHMENT, EXTRAS) else data for name, data in entity.attachments.items()}
    return write_record(replace(entity, attachments=attachments), assembly=graph.assembly)


def _models(tiles: Sequence[Tile], indices: Sequence[int]) -> Iterator[bytes]:
    for done, tile in enumerate(tiles, 1):
        yield from tile_chunks(tile, indices)
        vx.report_progress("writing", done, len(tiles))
