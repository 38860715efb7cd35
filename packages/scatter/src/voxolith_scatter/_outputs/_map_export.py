"""A landscape as maps, for terrain tools. All have a pixel at each whole metre from edge to edge."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import voxolith_engine as vx

from .._contents import Contents
from .._land._grids import Grid, blurred, sampled
from .._placing._instances import Instances
from .._tile import Tile
from .._user_maps import HEIGHTS_NOTE

_SPREAD = 12  # passes of blurring, which spread each placement over about six metres


def map_files(contents: Contents) -> Iterator[tuple[str, bytes]]:
    """Give each file's name and contents. The last, `maps.json`, says what black and white stand for in the others."""
    tile, land = contents.tile, contents.terrain.land
    heights, water = sampled(land.height, tile, 1), sampled(land.surface, tile, 1)
    low = float(np.floor(heights.min()))
    span = [low, max(float(np.ceil(np.fmax(heights, water).max())), low + 1)]
    levels = _quantised(heights, span, np.uint16)
    yield "heights.png", png_of(levels, {HEIGHTS_NOTE: msgspec.json.encode(span).decode()})
    yield "heights.r16", levels.T.astype("<u2").tobytes()
    yield "water.png", png_of(np.maximum(_quantised(water, span, np.uint16), ~np.isnan(water)))
    maps = {"heights.png": span, "heights.r16": span, "water.png": span}
    for name, share in _biome_maps(contents):
        maps[name] = [0, 1]
        yield name, png_of(_quantised(share, [0, 1], np.uint8))
    for done, (name, layer) in enumerate(_file_names("layer", contents.placed).items()):
        vx.report_progress("drawing maps", done, len(contents.placed))
        density = _density(contents.placed[layer], tile)
        maps[name] = [0, round(float(density.max()), 3) or 1]
        yield name, png_of(_quantised(density, maps[name], np.uint8))
    facts = {"scene": contents.scene.name, **contents.provenance, "origin": tile[:2], "area": tile[2:]}
    yield "maps.json", msgspec.json.format(msgspec.json.encode(facts | {"ranges": maps})) + b"\n"


def png_of(values: NDArray[Any], notes: dict[str, str] | None = None) -> bytes:
    """Encode an array `[x, z]`, which may have a last axis of colours."""
    info, file = PngInfo(), BytesIO()
    for key, text in (notes or {}).items():
        info.add_text(key, text)
    Image.fromarray(np.ascontiguousarray(values.swapaxes(0, 1))).save(file, "PNG", pnginfo=info)
    return file.getvalue()


def _biome_maps(contents: Contents) -> Iterator[tuple[str, Grid]]:
    before: Grid | float = 0.0
    for name, biome in _file_names("biome", contents.terrain.biomes or [contents.scene.name]).items():
        shares = contents.terrain.biomes.get(biome)
        sums = sampled(shares.at if shares else lambda x, _: np.ones_like(x), contents.tile, 1)
        yield name, sums - before
        before = sums


def _density(instances: Instances, tile: Tile) -> Grid:
    """Give the placements on each 100 square metres."""
    counts, here = np.zeros((tile.width + 1, tile.depth + 1), np.float32), instances.within(tile)
    np.add.at(counts, (np.rint(here.x - tile.x).astype(np.intp), np.rint(here.z - tile.z).astype(np.intp)), 100)
    return blurred(counts, _SPREAD) if len(here) else counts


def _quantised(grid: Grid, span: list[float], kind: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    shares = np.clip((np.nan_to_num(grid, nan=span[0]) - span[0]) / (span[1] - span[0]), 0, 1)
    return np.rint(shares * np.iinfo(kind).max).astype(kind)


def _file_names(kind: str, names: Iterable[str]) -> dict[str, str]:
    """Give each name a file of its own that any system takes."""
    files: dict[str, str] = {}
    for name in names:
        stem = "-".join(re.findall(r"\w+", name.lower()))[:80] or "unnamed"
        choices = (f"{kind}-{stem}{f'-{number}' * (number > 1)}.png" for number in range(1, len(files) + 2))
        files[next(choice for choice in choices if choice not in files)] = name
    return files
