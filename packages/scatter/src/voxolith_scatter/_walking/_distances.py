"""How far each level of an asset is seen, at the usual quality. Pixels are those of 1080 lines and 65 degrees."""

from itertools import pairwise
from typing import NamedTuple

from .._library._assets import Asset

# A level takes over this many of its voxels away, where one is under four pixels wide.
_VOXELS_AWAY = 212
_CLOSE_UP_BELOW, _LARGEST_CLOSE_UP = 32, 17  # voxels per metre; metres
_PORTRAIT_FROM = 2.5  # metres high. What is lower vanishes instead.
# In sizes of the asset: where a portrait takes over, where a lower thing vanishes, and where ground cover does.
_PORTRAIT_AWAY, _VANISHING, _COVER_VANISHING = 16, 100, 64
_NEAREST_END, _FARTHEST_END = 12, 320  # metres
_FEWEST_VOXELS = 4.5  # along a level's longest side
_SHADOWS_END, _COVER_SHADOWS_END, _LOWEST_SHADOW = 80, 12, 0.5  # metres


class Band(NamedTuple):
    """The metres from the eye between which one level is drawn."""

    level: int
    begin: float
    end: float
    is_shadow: bool = False
    """Whether only its shadow is."""


class Distances(NamedTuple):
    """One asset's levels."""

    scales: list[float]
    bands: list[Band]
    end: float
    has_portrait: bool


def distances_of(asset: Asset) -> Distances:
    """Choose an asset's levels, each half as fine as the last, and their bands."""
    size, has_portrait = max(asset.height, asset.reach), asset.height >= _PORTRAIT_FROM
    sizes_away = _PORTRAIT_AWAY if has_portrait else _COVER_VANISHING if asset.kind == "cover" else _VANISHING
    end = min(max(sizes_away * (asset.height + size) / 2, _NEAREST_END), _FARTHEST_END)
    scales = [asset.scale]
    while (coarser := scales[-1] / 2) * size >= _FEWEST_VOXELS and _VOXELS_AWAY / coarser < 0.8 * end:
        scales.append(coarser)
    limits = [*(_VOXELS_AWAY / scale for scale in scales[1:]), end]
    if asset.code and _has_close_up(asset):
        scales, limits = [2 * asset.scale, *scales], [limits[0] * (0.6 if asset.kind == "cover" else 1 / 3), *limits]
    bands = [Band(level, *pair) for level, pair in enumerate(pairwise([0, *limits]))]
    return Distances(scales, [*bands, *_shadows(asset, bands[scales.index(asset.scale) :])], end, has_portrait)


def _has_close_up(asset: Asset) -> bool:
    """Tell whether its own voxels would look huge beside the blades of the sward."""
    if asset.kind == "cover":
        return asset.scale <= _CLOSE_UP_BELOW
    return asset.scale < _CLOSE_UP_BELOW and max(asset.height, asset.reach) <= _LARGEST_CLOSE_UP


def _shadows(asset: Asset, bands: list[Band]) -> list[Band]:
    """Have coarser levels cast the shadows, since those behind the eye must be drawn too."""
    own, coarser, coarsest = (bands[min(place, len(bands) - 1)] for place in range(3))
    if asset.kind == "cover":
        return [Band(coarser.level, 0, _COVER_SHADOWS_END, is_shadow=True)] * (asset.height >= _LOWEST_SHADOW)
    end = min(bands[-1].end, _SHADOWS_END)
    if coarser == coarsest or own.end >= end:
        return [Band(coarser.level, 0, end, is_shadow=True)]
    return [Band(coarser.level, 0, own.end, is_shadow=True), Band(coarsest.level, own.end, end, is_shadow=True)]
