"""Choosing where everything stands, a layer at a time.

Whether a candidate stays depends only on what lies within a known distance of it. So each layer is worked out on a
margin that is wide enough for the layers after it, and tiles that are made apart agree.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._assets import Asset
from ._candidates import candidates
from ._copies import Copies
from ._habitat import Sites
from ._neighbours import overlaps, pairs_within
from ._scenes import folded
from ._schema import Layer, Scene
from ._shade import Shade, shade_reach
from ._terrain import Terrain
from ._tile import Floats, Tile, stream

_MAX_TRIES, _MAX_TRIES_WITH_MARGIN = 1_000_000, 4_000_000
_MAX_RIVALS = 300  # for one place
_MAX_MARGIN = 1500  # metres
_DEEPEST_BURIAL = 0.55  # of a model's height, on its uphill side
_DEEPEST_TRUNK = 1.5  # metres
_CLEAR = 0.5  # of the mask, below which no part of a model's foot may lie
_RIM = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7)])

Mask = NDArray[np.bool_]


def check_densities(layers: Mapping[str, Layer], tile: Tile) -> None:
    """Refuse layers that are too dense for an area, or for their own spacing."""
    for name, layer in layers.items():
        if _rivals(layer, layer.spacing) > _MAX_RIVALS:
            raise vx.VoxolithError(f"layers.{name}: its density is too high for its spacing.")
    if (tries := sum(layer.density for layer in layers.values()) * tile.width * tile.depth / 100) > _MAX_TRIES:
        raise vx.VoxolithError(
            f"On this area the densities come to {tries:,.0f} tries, over the limit of {_MAX_TRIES:,}. "
            "Choose a smaller area, or lower densities."
        )


class Placer:
    """Places the layers of a scene on a tile, and as far around it as anything can reach into it."""

    def __init__(
        self, scene: Scene, seed: int, terrain: Terrain, assets: Mapping[str, Sequence[Asset]], tile: Tile
    ) -> None:
        self._scene, self._seed, self._terrain, self._assets = scene, seed, terrain, assets
        everything = [asset for layer in assets.values() for asset in layer]
        fringe = math.ceil(max((max(asset.reach, shade_reach(asset.crown)) for asset in everything), default=0))
        self._lands = {name: tile.grown(margin) for name, margin in self._margins(fringe).items()}
        self.shade = Shade(max([tile.grown(fringe), *self._lands.values()], key=lambda land: land.width).grown(2))
        self.placed: dict[str, Copies] = {}
        for done, name in enumerate(self._order()):
            vx.report_progress("placing", done, len(assets))
            self.placed[name] = self._place(name)
            self.shade.add(self.placed[name])

    def _order(self) -> list[str]:
        """Put what is firm first, so that no grass is left inside a rock. A layer follows the one that it is near."""
        first = {name for name, assets in self._assets.items() if any(asset.is_firm for asset in assets)}
        for name in reversed(list(self._assets)):
            if name in first and (near := self._scene.layers[name].near):
                first.add(near)
        return sorted(self._assets, key=lambda name: name not in first)

    def _margins(self, fringe: int) -> dict[str, int]:
        """Give the margin within which each layer's candidates are needed."""
        order, layers = self._order(), self._scene.layers
        exact, margins = dict.fromkeys(order, fringe), {}
        for place, name in reversed(list(enumerate(order))):
            margins[name] = exact[name] + math.ceil(self._rivalry(name))
            for earlier in order[:place]:
                if reach := self._influence(earlier, name):
                    exact[earlier] = max(exact[earlier], margins[name] + math.ceil(reach))
            if margins[name] > _MAX_MARGIN or _rivals(layers[name], self._rivalry(name)) > _MAX_RIVALS:
                raise vx.VoxolithError(f"layers.{name}: its density is too high for the size of its models.")
        return margins

    def _rivalry(self, name: str) -> float:
        """Give the distance within which two of a layer's candidates may be too near."""
        assets = self._assets[name]
        is_firm = any(asset.is_firm for asset in assets)
        return max(self._scene.layers[name].spacing, 2 * max(asset.radius for asset in assets) * is_firm)

    def _influence(self, earlier: str, name: str) -> float:
        """Give the distance within which one layer's copies decide about a later one's."""
        layer, own = self._scene.layers[name], max(asset.radius for asset in self._assets[name])
        reaches = [layer.within if layer.near == earlier else 0]
        reaches += [own + asset.radius for asset in self._assets[earlier] if asset.is_firm]
        reaches += [shade_reach(asset.crown) for asset in self._assets[earlier] if asset.crown and layer.shade]
        return max(reaches)

    def _place(self, name: str) -> Copies:
        layer, seed, land = self._scene.layers[name], stream(self._seed, folded(name)), self._lands[name]
        if layer.density * land.width * land.depth / 100 > _MAX_TRIES_WITH_MARGIN:
            raise vx.VoxolithError(f"layers.{name}: so dense a layer must come after those that are widely spaced.")
        copies, blur, boldness = candidates(layer, self._assets[name], seed, self._terrain, land)
        suits = Sites(self._terrain, self.shade.map(), copies.x, copies.z).suit(layer, seed, blur)
        copies = copies.where(suits & (boldness < self._terrain.freedom(copies.x, copies.z)))
        if layer.near:
            copies = copies.where(self._is_near(copies, layer))
        copies = copies.where(self._can_stand(copies, layer))
        copies = copies.where(self._has_room(copies))
        return copies.where(~_is_outdone(copies, layer.spacing))

    def _is_near(self, copies: Copies, layer: Layer) -> Mask:
        is_near = np.zeros(len(copies.x), bool)
        if others := self.placed.get(str(layer.near)):
            own, theirs = (self._terrain.height(some.x, some.z) for some in (copies, others))
            for mine, other, _ in pairs_within(copies.points(), others.points(), layer.within):
                is_near[mine[own[mine] <= theirs[other]] if layer.downhill else mine] = True
        return is_near

    def _can_stand(self, copies: Copies, layer: Layer) -> Mask:
        """Turn down what a slope would bury, what would drown, and what would float on dry land."""
        scale = self._scene.ground.scale
        (lowest, highest), water = copies.levels(self._terrain, scale), self._terrain.water_level(scale)
        if layer.floats:
            return np.zeros(len(lowest), bool) if water is None else highest < water
        deepest = np.array([min(_DEEPEST_BURIAL * asset.height, _deepest_for(asset)) for asset in copies.assets])
        can_stand = (highest - lowest) / scale <= deepest[copies.choices]
        can_wade = layer.altitude is not None and layer.altitude[0] < 0
        return can_stand if water is None or can_wade else can_stand & (lowest >= water)

    def _has_room(self, copies: Copies) -> Mask:
        has_room, (discs, owners) = np.ones(len(copies.x), bool), copies.discs(only_firm=False)
        has_room[owners[(self._terrain.freedom(*_rims(discs)) < _CLEAR).any(axis=1)]] = False
        is_firm = np.array([asset.is_firm for asset in copies.assets])[copies.choices]
        discs[~is_firm[owners], 2] = 0  # blades may touch a rock, if their middle is clear of it
        for others in self.placed.values():
            for mine, _ in overlaps(discs, others.discs(only_firm=True)[0]):
                has_room[owners[mine]] = False
        return has_room


def _rivals(layer: Layer, distance: float) -> float:
    """Count the tries in a square of some side."""
    return layer.density / 100 * distance**2


def _deepest_for(asset: Asset) -> float:
    return _DEEPEST_TRUNK if asset.crown else math.inf


def _rims(discs: Floats) -> tuple[Floats, Floats]:
    return discs[:, :1] + discs[:, 2:] * _RIM[:, 0], discs[:, 1:2] + discs[:, 2:] * _RIM[:, 1]


def _is_outdone(copies: Copies, spacing: float) -> Mask:
    """Mark each copy that has a luckier one too near, whether or not that one stays: Matérn's second process."""
    is_outdone, points = np.zeros(len(copies.x), bool), copies.points()
    discs, owners = copies.discs(only_firm=True)
    rivals = [(mine, theirs) for mine, theirs, _ in pairs_within(points, points, spacing)]
    for mine, theirs in [*rivals, *((owners[mine], owners[theirs]) for mine, theirs in overlaps(discs, discs))]:
        is_outdone[mine[(copies.luck[mine] <= copies.luck[theirs]) & (mine != theirs)]] = True
    return is_outdone
