"""What the `.vox` reader and writer share: chunks, axes and our own chunk.

Both spaces are right-handed, so going between them is a turn and never a swap, which would mirror:

    ours   y                theirs   z  y
           |                         | /
           +-- x                     +-- x        (x, y, z) -> (x, -z, y)
          /
         z
"""

import math
import struct
from collections.abc import Sequence

import voxolith_engine as vx

MAGIC = b"VOX "
CHUNK_HEADER = struct.Struct("<4sii")
"""A chunk's id, the length of its content and the length of its children."""
RECORD_CHUNK = b"VXLT"
"""Ours, and last in the file: `RECORD_HEADER`, then the entity's record. Other readers skip it."""
RECORD_HEADER = struct.Struct("<I256s")
"""The CRC-32 of the chunks before this one, then the role number that each palette index stands for."""
MAX_VOXELS = 250_000_000
"""The most voxels in a scene, counting a model each time that it is placed. They make a file of 1 GB."""
MAX_TILES = 50_000
"""The most models that a scene may place."""


def world_corner(corner: Sequence[int], size: Sequence[int], anchor: vx.Vec3) -> tuple[int, int, int]:
    """Give the lowest corner, in their world, of a box of our voxels. The anchor's voxel is at the origin."""
    x, y, z = (low - math.floor(part) for low, part in zip(corner, anchor, strict=True))
    return x, -(z + size[2]), y
