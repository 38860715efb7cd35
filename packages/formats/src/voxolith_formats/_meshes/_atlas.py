"""Packing patches onto the pages of a texture."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import voxolith_engine as vx
from voxolith_engine.kernels import kernel

from .._colors import to_bytes
from ._patches import Patches

MAX_PAGE_SIDE = 4096
# Multisampling reads a little past a quad's edge, so each patch's border is repeated once all round it.
_GUTTER = 1
_COMPRESSION = 4  # under half the time of Pillow's default, for 7% more bytes


@dataclass(frozen=True, eq=False)
class Page:
    """A texture of voxel values, indexed `[v, u]`. Its sides are powers of two."""

    values: NDArray[np.uint8]
    roles: Sequence[vx.Role]
    is_cutout: bool
    """Whether the value 0 is clear."""

    @cached_property
    def png(self) -> bytes:
        """The page as an sRGB picture with a palette."""
        picture, file = Image.fromarray(self.values), io.BytesIO()
        colors = [to_bytes(role.color) for role in self.roles]
        # An engine that blurs the texture after all then finds no black in it.
        commonest = int(np.argmax(picture.histogram()[1:]))
        picture.putpalette(b"".join([colors[commonest], *colors]))
        picture.save(file, "PNG", compress_level=_COMPRESSION, transparency=0 if self.is_cutout else None)
        return file.getvalue()


def pack(patches: Patches) -> Iterator[tuple[NDArray[np.uint8], NDArray[np.intp], NDArray[np.uint16]]]:
    """Give each page's values, the patches that are on it, and the box of each: `[n, 2, 2]`, from `(u, v)` to `(u, v)`.

    A patch's rows lie along v. All patches that show one role alone share a single texel of it.
    """
    swatches, swatch_of = np.unique(patches.plain[patches.plain > 0], return_inverse=True)
    textured = np.flatnonzero(patches.plain == 0)
    sizes = np.concatenate([patches.spans[textured], np.ones((len(swatches), 2), np.uint16)]).astype(np.int64)
    texels, areas = np.concatenate([patches.texels, swatches]), sizes.prod(axis=1)
    picture_of = np.empty(len(patches.plain), np.intp)
    picture_of[textured], picture_of[patches.plain > 0] = np.arange(len(textured)), len(textured) + swatch_of

    firsts, corners = areas.cumsum() - areas, np.empty_like(sizes)
    waiting = np.argsort(-sizes[:, 0], kind="stable")
    while len(waiting):
        places, shape = _best_page(sizes[waiting] + 2 * _GUTTER)
        placed, waiting = waiting[: len(places)], waiting[len(places) :]
        corners[placed], values = places + _GUTTER, np.zeros(shape, np.uint8)
        _paste(texels, firsts[placed], sizes[placed], corners[placed], values)
        here = np.flatnonzero(np.isin(picture_of, placed))
        low, size = corners[picture_of[here]], sizes[picture_of[here]]
        yield values, here, np.stack([low, low + size], axis=1)[..., ::-1].astype(np.uint16)


def _best_page(sizes: NDArray[np.int64]) -> tuple[NDArray[np.int64], tuple[int, int]]:
    """Place the first of some boxes, tallest first, on the smallest page that takes the most. Give its shape too."""
    squarest = _power_of_two(max(int(np.sqrt(sizes.prod(axis=1).sum())), int(sizes[:, 1].max())))
    pages = []
    for width in {min(squarest * halves // 2, MAX_PAGE_SIDE) for halves in (1, 2, 4)}:
        if width >= sizes[:, 1].max():
            places, height = _shelve(sizes, width)
            pages.append((places, (_power_of_two(height), width)))
    return min(pages, key=lambda page: (-len(page[0]), page[1][0] * page[1][1], page[1][1]))


def _shelve(sizes: NDArray[np.int64], width: int) -> tuple[NDArray[np.int64], int]:
    """Set boxes side by side on shelves until the page is full. Give their rows and columns, and the height used."""
    edges = np.concatenate([[0], sizes[:, 1].cumsum()])
    places, done, height = np.empty_like(sizes), 0, 0
    while done < len(sizes) and height + sizes[done, 0] <= MAX_PAGE_SIDE:
        end = int(np.searchsorted(edges, edges[done] + width, side="right")) - 1
        places[done:end, 0], places[done:end, 1] = height, edges[done:end] - edges[done]
        done, height = end, height + int(sizes[done, 0])
    return places[:done], height


def _power_of_two(least: int) -> int:
    return 1 << (int(least) - 1).bit_length()


@kernel
def _paste(
    texels: NDArray[np.uint8],
    firsts: NDArray[np.int64],
    sizes: NDArray[np.int64],
    corners: NDArray[np.int64],
    page: NDArray[np.uint8],
) -> None:
    for picture in range(len(firsts)):
        rows, columns = sizes[picture, 0], sizes[picture, 1]
        for row in range(-_GUTTER, rows + _GUTTER):
            first = firsts[picture] + min(max(row, 0), rows - 1) * columns
            for column in range(-_GUTTER, columns + _GUTTER):
                value = texels[first + min(max(column, 0), columns - 1)]
                page[corners[picture, 0] + row, corners[picture, 1] + column] = value
