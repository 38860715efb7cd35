"""Scenery as a MagicaVoxel scene: a group for each prop, whose objects share one model."""

from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

from .._options import Options
from .._vox import _write
from .._vox._layout import MAX_TILES
from ._grid import box_around, draw, stamps_of
from ._props import TURNS, Scenery


def write_vox(scenery: Scenery, file: BinaryIO) -> None:
    """Write the scene with the middle of its land at the middle of the editor's world."""
    props = scenery.placed()
    if (count := sum(len(prop.turns) for prop in props)) > MAX_TILES:
        raise vx.VoxolithError(
            f"{scenery.name!r} places {count:,} models, and a .vox is limited to {MAX_TILES:,}. Choose a smaller area."
        )
    stamps = stamps_of(props)
    whole = draw(scenery, stamps)
    anchor, layer = box_around(stamps)[0] + whole.anchor, vx.Layer(0)
    parts: list[vx.Part] = []
    for prop, stamp in zip(props, stamps, strict=True):
        group = len(parts)
        parts.append(vx.Part(prop.name, layer=layer))
        for (x, y, z), turn in zip((stamp.places - anchor).tolist(), stamp.turns, strict=True):
            first, second, third = map(tuple, TURNS[turn].tolist())
            parts.append(vx.Part(prop.name, stamp.model, group, (x, y, z), (first, second, third), layer))
    x, y, z = np.array(whole.anchor, int).tolist()
    sparse = whole.to_sparse()
    assembly = vx.Assembly(tuple(parts), (layer,), (x, y, z), sparse.digest())
    _write.write_vox(vx.Entity(scenery.name, "scenery", sparse, scenery.meta, assembly=assembly), file, Options())
