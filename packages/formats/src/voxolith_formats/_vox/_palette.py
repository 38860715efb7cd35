"""A `.vox` file's 255 palette entries: the roles that they become, and the chunks that roles become."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._colors import to_bytes
from ._chunks import VoxFile, parse_attachment
from ._layout import ATTACHMENT, Pairs, clipped, file_header, pack_chunk, pack_ints, pack_pairs, pack_string
from ._materials import read_material, write_material

_ENTRIES = 256  # entry i colours index i + 1, and the last colours nothing
_INDICES_PER_ROW = 8
_MAX_NOTE_BYTES = 254  # a longer one overruns a buffer in opengametools' reader
_UNUSED_COLOR = b"\x4b\x4b\x4b\xff"

# The palette of a file that has none: a colour cube without its black, then ramps of red, green, blue and grey.
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)
_DEFAULT_COLORS = (
    *map(bytes, list(product(range(0xFF, -1, -0x33), repeat=3))[:-1]),
    *(bytes(level * on for on in lit) for lit in ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)) for level in _RAMP),
)
_DEFAULT_PALETTE = b"".join(color + b"\xff" for color in _DEFAULT_COLORS) + _UNUSED_COLOR


def read_roles(vox: VoxFile, visible: Sequence[int], hidden: Sequence[int]) -> tuple[list[vx.Role], NDArray[np.uint8]]:
    """Make a role for each palette index in use, and give the role number of each index.

    A role is named after its colour. The first visible index of each colour comes first, with the plain name.
    """
    palette = _whole_palette(vox)
    colors = {index: palette[4 * index - 4 : 4 * index - 1].hex() for index in (*visible, *hidden)}
    firsts = {color: index for index, color in reversed(colors.items())}
    roles, values = list[vx.Role](), np.zeros(256, np.uint8)
    for index in sorted(colors, key=lambda index: firsts[colors[index]] != index):
        color, material = colors[index], read_material(vox.materials.get(index, {}))
        twin = "" if firsts[color] == index else f"-{index}"
        roles.append(vx.Role(f"color.{color}{twin}", f"#{color}{twin}", vx.rgb(color), index=index, material=material))
        values[index] = len(roles)
    return roles, values


def make_attachment(vox: VoxFile) -> dict[str, bytes]:
    """Keep what no role holds: unused entries, every setting of each material, and the editor's own settings."""
    chunks = [*layer_chunks(vox.layers), *palette_chunks({}, vox)]
    return {ATTACHMENT: file_header(sum(map(len, chunks))) + b"".join(chunks)}


def read_attachment(entity: vx.Entity, roles: Mapping[int, vx.Role]) -> VoxFile:
    """Give what was kept of the file that an entity came from, or else a blank palette labelled with `roles`."""
    if ATTACHMENT not in entity.attachments:
        return VoxFile(palette=_UNUSED_COLOR * _ENTRIES, settings=[(b"NOTE", _notes(roles, entity.code))])
    return parse_attachment(entity, ATTACHMENT)


def layer_chunks(layers: Mapping[int, Pairs]) -> list[bytes]:
    """Give a chunk for each layer's settings."""
    return [pack_chunk(b"LAYR", pack_ints(layer), pack_pairs(pairs), pack_ints(-1)) for layer, pairs in layers.items()]


def palette_chunks(roles: Mapping[int, vx.Role], kept: VoxFile) -> Iterator[bytes]:
    """Give the colours, materials and settings that were kept, changed where the role of an index differs."""
    palette, materials = bytearray(_whole_palette(kept)), dict(kept.materials)
    for index, role in roles.items():
        palette[4 * index - 4 : 4 * index - 1] = to_bytes(role.color)
        if role.material != read_material(materials.get(index, {})):
            materials[index] = write_material(role.material)
    yield pack_chunk(b"RGBA", bytes(palette))
    yield from (pack_chunk(b"MATL", pack_ints(index), pack_pairs(materials[index])) for index in sorted(materials))
    yield from (pack_chunk(name, content) for name, content in kept.settings)


def _whole_palette(vox: VoxFile) -> bytes:
    return vox.palette + _DEFAULT_PALETTE[len(vox.palette) :]


def _notes(roles: Mapping[int, vx.Role], code: str | None) -> bytes:
    """Name each row of the palette after its roles, and the last free row after the share code, if that fits."""
    rows = []
    for first in range(1, 1 + _ENTRIES, _INDICES_PER_ROW):
        rows.append(", ".join(roles[index].name for index in range(first, first + _INDICES_PER_ROW) if index in roles))
    rows.reverse()  # the last note names indices 1 to 8
    if code and "" in rows and code == clipped(code, _MAX_NOTE_BYTES):
        rows[rows.index("")] = code
    return pack_ints(len(rows)) + b"".join(pack_string(clipped(row, _MAX_NOTE_BYTES).encode()) for row in rows)
