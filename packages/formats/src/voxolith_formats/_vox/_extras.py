"""What only a `.vox` can hold: an animation, and chunks that we do not know.

An entity keeps them as an attachment, which is itself a `.vox` file. If there is an animation, that has the whole
scene as the artist's file had it, but with role numbers in place of palette indices.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

import voxolith_engine as vx

from .._checks import warn
from ._chunks import VoxFile, parse_attachment
from ._layout import EXTRAS, file_header, pack_chunk, pack_ints

_LONGEST_SIDE = 256
_MOST_NAMES = 5


def frame_indices(vox: VoxFile) -> list[int]:
    """List the palette indices of every frame of an animation. Each needs a role, to be recoloured with the rest."""
    return sorted({i for shape in vox.shapes if vox.frames > 1 for i in np.unique(shape.voxels[:, 3]).tolist()})


def make_extras(vox: VoxFile, values: ArrayLike, name: str) -> dict[str, bytes]:
    """Give the attachment, if a file needs one. `values` has the role number of each palette index."""
    scene = list(scene_chunks(vox, values)) if vox.frames > 1 else []
    if scene and any(shape.voxels[:, :3].max(initial=0) >= _LONGEST_SIDE for shape in vox.shapes):
        warn(f"The animation of {name!r} is left out, as its models are over {_LONGEST_SIDE} voxels long.")
        scene = []
    inside = b"".join([*scene, *vox.unknown])
    contents = inside + b"".join(vox.trailing)
    return {EXTRAS: file_header(len(inside), vox.version) + contents} if contents else {}


def read_extras(entity: vx.Entity) -> VoxFile:
    """Give the extras that can be written with an entity. An animation goes when the voxels change."""
    extras = parse_attachment(entity, EXTRAS)
    if extras.frames > 1 and not entity.parts:
        warn(f"The voxels of {entity.id!r} have changed, so its animation of {extras.frames} frames is left out.")
        return VoxFile(unknown=extras.unknown, trailing=extras.trailing)
    return extras


def scene_chunks(vox: VoxFile, values: ArrayLike) -> Iterator[bytes]:
    """Give a file's models and nodes again, with `values[i]` in place of each voxel's index `i`."""
    if not vox.nodes:
        yield pack_chunk(b"PACK", pack_ints(len(vox.shapes)))
    for size, voxels in vox.shapes:
        rows = np.column_stack([voxels[:, :3], np.take(values, voxels[:, 3], mode="clip")]).astype(np.uint8)
        yield pack_chunk(b"SIZE", pack_ints(*size)) + pack_chunk(b"XYZI", pack_ints(len(rows)), rows.tobytes())
    yield from vox.node_chunks


def without_extras(entity: vx.Entity, suffix: str) -> vx.Entity:
    """Give an entity without its animation and unknown chunks, and warn that a file of `suffix` leaves them out."""
    if EXTRAS not in entity.attachments:
        return entity
    extras = parse_attachment(entity, EXTRAS)
    lost = [f"all but the first of its {extras.frames} frames of animation"] * (extras.frames > 1)
    lost += _named([*extras.unknown, *extras.trailing])
    warn(f"The {suffix} of {entity.id!r} leaves out {', and '.join(lost)}. A .vox keeps them.")
    return replace(entity, attachments={name: data for name, data in entity.attachments.items() if name != EXTRAS})


def _named(chunks: Sequence[bytes]) -> list[str]:
    names = [ascii(name.decode("latin-1")) for name in dict.fromkeys(chunk[:4] for chunk in chunks)]
    listed = ", ".join(names[:_MOST_NAMES] + ["..."] * (len(names) > _MOST_NAMES))
    return [f"the chunk{'s' * (len(names) > 1)} {listed}, which we do not know"] if names else []
