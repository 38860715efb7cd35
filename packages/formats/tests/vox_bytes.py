"""Putting .vox files together a chunk at a time, with none of the product's code."""

import struct


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def chunk(name, *parts):
    return name + ints(len(b"".join(parts)), 0) + b"".join(parts)


def pairs(**items):
    texts = [str(text).encode() for item in items.items() for text in item]
    return ints(len(items)) + b"".join(ints(len(text)) + text for text in texts)


def model(size, *voxels):
    return chunk(b"SIZE", ints(*size)) + chunk(b"XYZI", ints(len(voxels)), *map(bytes, voxels))


def transform(node, child, *later_frames, layer=-1, hidden=0, name="", **frame):
    head = ints(child, -1, layer, 1 + len(later_frames))
    return chunk(b"nTRN", ints(node), pairs(_hidden=hidden, _name=name), head, pairs(**frame), *later_frames)


def group(node, *children):
    return chunk(b"nGRP", ints(node), pairs(), ints(len(children), *children))


def shape(node, *models):
    return chunk(b"nSHP", ints(node), pairs(), ints(len(models)), *(ints(each) + pairs() for each in models))


def layer(number, **settings):
    return chunk(b"LAYR", ints(number), pairs(**settings), ints(-1))


def material(index, **settings):
    return chunk(b"MATL", ints(index), pairs(**settings))


def row_of(*indices):
    return model((len(indices), 1, 1), *((x, 0, 0, index) for x, index in enumerate(indices)))


def vox(*chunks, version=150):
    return b"VOX " + ints(version) + b"MAIN" + ints(0, len(b"".join(chunks))) + b"".join(chunks)


REDS = chunk(b"RGBA", *(bytes([index % 256, 0, 0, 255]) for index in range(1, 257)))
DOT = model((1, 1, 1), (0, 0, 0, 1))
