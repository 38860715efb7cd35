"""Drawing models for the manual, alone and in sheets."""

from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image

import voxolith_engine as vx
from voxolith_genkit.preview import contact_sheet, render

SEED = 42
Size = tuple[int, int]
Cell = tuple[Image.Image, str]
# Below this many voxels a pixel, the next finer scale is drawn.
_VOXELS_PER_PIXEL = 0.6
_FACTORS = (1, 2, 5)  # voxels to a design unit


def shoot(
    name: str, size: Size, values: Mapping[str, object] | None = None, scale: float | None = None, **camera: Any
) -> Image.Image:
    """Draw a preset, by default at the scale whose voxels come out about as large as pixels."""
    state = vx.resolve(name, seed=SEED, values=values)
    entity = vx.generate(state, voxels_per_metre=scale or _fitting_scale(state, max(size)))
    return render(entity, width=size[0], height=size[1], **camera)


def frame_for(names: Sequence[str], width: int) -> Size:
    """Give a frame of some width, upright for tall models and lying for flat ones."""
    sizes = [vx.generate(name, seed=SEED).model.size for name in names]
    tallness = sum(y / max(x, z) for x, y, z in sizes) / len(sizes)
    return width, round(width * min(max(0.9 * tallness, 0.8), 1.3))


def stack(strips: Sequence[Image.Image], columns: int = 1, gutter: int = 0) -> Image.Image:
    """Lay finished sheets out in a grid, with `gutter` pixels between its columns."""
    width, height = (max(strip.size[axis] for strip in strips) for axis in (0, 1))
    width += gutter
    paper = strips[0].getpixel((0, 0))
    whole = Image.new("RGB", (min(columns, len(strips)) * width, -(-len(strips) // columns) * height), paper)
    for place, strip in enumerate(strips):
        whole.paste(strip, (place % columns * width + (width - strip.width) // 2, place // columns * height))
    return whole


def row(cells: Sequence[Cell], title: str = "") -> Image.Image:
    """Lay labelled pictures out side by side."""
    return contact_sheet(cells, columns=len(cells), title=title)


def _fitting_scale(state: vx.State, pixels: int) -> float:
    native = vx.generate(state).model
    k = next((k for k in _FACTORS if max(native.size) * k >= _VOXELS_PER_PIXEL * pixels), _FACTORS[-1])
    return k * native.voxels_per_metre
