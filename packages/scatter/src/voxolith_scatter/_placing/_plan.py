"""The order of the layers, and how far round a piece of land each must be worked out.

Whether a place is kept depends only on what lies within a known distance of it. So with margins that are wide enough
for the layers after it, pieces that are made apart agree.

A firm layer gives way to all that earlier ones claim, even to the few that then find no room themselves. If it waited
to see which do, each layer would widen the margins of all before it, to hundreds of metres in a world of many biomes.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import voxolith_engine as vx

from .._library._assets import Asset
from .._schema import Layer, Scene
from .._tile import Tile, stream
from ._shade import shade_reach

_MAX_TRIES = 120_000_000
_MAX_TRIES_AT_ONCE = 4_000_000
_MAX_NEIGHBOURS = 300  # that one place may overlap
_MAX_MARGIN = 1500  # metres
_WIDEST_PIECE, _TRIES_IN_PIECE = 250, 150_000  # metres; of its densest layer


class Step(NamedTuple):
    """One layer's turn."""

    name: str
    layer: Layer
    assets: Sequence[Asset]
    seed: int
    kept: int = 0
    """The margin in which later layers need its instances."""
    claimed: int = 0
    """The margin in which they need all those that it would have, if there were room."""

    @property
    def tried(self) -> int:
        """The margin in which places must be tried to know those."""
        return self.claimed + math.ceil(_crowding_reach(self))

    @property
    def is_firm(self) -> bool:
        """Whether any of its models is."""
        return any(asset.is_firm for asset in self.assets)

    @property
    def radius(self) -> float:
        """How far the foot of any of its models goes from the anchor."""
        return max(asset.radius for asset in self.assets)


class Plan(NamedTuple):
    """All that decides the placements, besides the terrain."""

    steps: Sequence[Step]
    scale: int
    """Of the ground."""
    treeline: float | None

    @property
    def margin(self) -> int:
        """How far round a piece the terrain is read."""
        return max((step.tried for step in self.steps), default=0) + 2 * self.overhang + 2

    @property
    def overhang(self) -> int:
        """How far any model or its shade goes from its anchor."""
        return max((reach_of(step.assets) for step in self.steps), default=0)

    def pieces(self, tile: Tile) -> list[Tile]:
        """Cut a tile into pieces of about one size, which each take little memory."""
        densest = max((step.layer.density for step in self.steps), default=1)
        widest = min(_WIDEST_PIECE, math.sqrt(100 * _TRIES_IN_PIECE / densest)) + 2 * self.overhang
        longest = max(tile.width, tile.depth)
        return tile.chunks(math.ceil(longest / math.ceil(longest / widest)))


def reach_of(assets: Sequence[Asset]) -> int:
    """Give how far any of some models, or its shade, goes from its anchor."""
    return math.ceil(max(max(asset.reach, shade_reach(asset.crown)) for asset in assets))


def check_densities(scene: Scene, tile: Tile) -> None:
    """Refuse layers that are too dense for an area. Only one biome lies at any place."""
    sums = dict.fromkeys([None, *scene.biomes], 0.0)
    for layer in scene.layers.values():
        sums[layer.biome] += layer.density
    tries = (sums.pop(None) + max(sums.values(), default=0)) * tile.width * tile.depth / 100
    if tries > _MAX_TRIES:
        raise vx.VoxolithError(
            f"On this area the densities come to {tries:,.0f} tries, over the limit of {_MAX_TRIES:,}. "
            "Choose a smaller area, or lower densities."
        )


def plan_of(scene: Scene, seed: int, assets: Mapping[str, Sequence[Asset]]) -> Plan:
    """Work back from the last layer, which is needed on the piece alone."""
    order = _order(scene, assets)
    steps = [Step(name, scene.layers[name], assets[name], stream(seed, vx.fold_name(name))) for name in order]
    for place in reversed(range(len(steps))):
        _check(steps[place])
        steps[:place] = [_widened(earlier, steps[place]) for earlier in steps[:place]]
    return Plan(steps, scene.ground.scale, scene.land.treeline if scene.land else None)


def _order(scene: Scene, assets: Mapping[str, Sequence[Asset]]) -> list[str]:
    """Put what is firm first, so that no grass is left inside a rock. A layer follows the one that it is near."""
    first = {name for name, own in assets.items() if any(asset.is_firm for asset in own)}
    for name in reversed(list(assets)):
        if name in first and (near := scene.layers[name].near):
            first.add(near)
    return sorted(assets, key=lambda name: name not in first)


def _crowding_reach(step: Step) -> float:
    """Give the distance within which one of a layer's places decides about another."""
    return step.layer.spacing + 2 * step.radius * step.is_firm


def _widened(earlier: Step, step: Step) -> Step:
    """Give a layer the margins in which it decides about a later one."""
    margins = [step.kept + step.radius + asset.radius for asset in earlier.assets if asset.is_firm]
    margins += [step.tried + shade_reach(asset.crown) for asset in earlier.assets if asset.crown and step.layer.shade]
    needed = math.ceil(max(margins, default=0))
    near = math.ceil(step.tried + step.layer.within) if step.layer.near == earlier.name else 0
    kept = max(earlier.kept, near, 0 if step.is_firm else needed)
    return earlier._replace(kept=kept, claimed=max(earlier.claimed, kept, needed))


def _check(step: Step) -> None:
    per_square_metre = step.layer.density / 100
    spaced = min(per_square_metre, 1 / max(step.layer.spacing, 0.01) ** 2)
    if step.tried > _MAX_MARGIN or spaced * (_crowding_reach(step) - step.layer.spacing) ** 2 > _MAX_NEIGHBOURS:
        raise vx.VoxolithError(f"layers.{step.name}: its density is too high for the size of its models.")
    if per_square_metre * (2 * step.tried) ** 2 > _MAX_TRIES_AT_ONCE:
        raise vx.VoxolithError(f"layers.{step.name}: so dense a layer must come after those that are widely spaced.")
