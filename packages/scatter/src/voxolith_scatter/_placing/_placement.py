"""Choosing where everything stands on one piece of land, a layer at a time."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._habitat import Places
from .._library._assets import Asset
from .._neighbours import earliest_in_squares, overlaps, pairs_within
from .._patches import patches
from .._terrain import Terrain
from .._tile import Floats, Tile
from ._instances import ROW, Instances
from ._plan import Plan, Step
from ._shade import Shade
from ._tries import Tries, tries_on

_DEEPEST_BURIAL, _DEEPEST_ROCK = 0.55, 1.3  # of a model's height, on its uphill side
_SPREAD = 1.5  # the radius, over the height, from which ground cover is a mat
_DEEPEST_TRUNK = 1.5  # metres
_LOW_BRANCHES = 1.5  # metres from a trunk
_STAND_SIZE = 25  # metres
_STRAYS = 0.35  # the share of a stand that is of any species
_TREE_PER_METRE, _TREELINE_BLUR = 0.4, 12  # a tree's height for each metre below the treeline; metres
_BIOME, _BLUR, _MASK, _SPECIES, _STRAY, _VARIANT, _TURN, _HARDINESS, _OWN_MASK = range(9)  # rolls of the dice

Kept = NDArray[np.bool_]


def place(plan: Plan, terrain: Terrain, piece: Tile) -> dict[str, NDArray[Any]]:
    """Give the rows of each layer's instances."""
    placer = _Placer(plan, terrain, piece)
    for step in plan.steps:
        placer.add(step)
    return {name: some.within(piece).rows for name, some in placer.placed.items()}


class _Taken:
    """The ground and the light that some instances take."""

    def __init__(self, land: Tile) -> None:
        self.shade, self._firm = Shade(land), np.empty((0, 3))

    def add(self, instances: Instances) -> None:
        self._firm = np.concatenate([self._firm, instances.discs(only_firm=True)[0]])
        self.shade.add(instances)

    def has_room_for(self, instances: Instances) -> Kept:
        has_room, (discs, owners) = np.ones(len(instances), bool), instances.discs(only_firm=False)
        is_firm = instances.each([asset.is_firm for asset in instances.assets])
        discs[~is_firm[owners], 2] = 0  # blades may touch a rock, if their middle is clear of it
        for mine, _ in overlaps(discs, self._firm):
            has_room[owners[mine]] = False
        return has_room


class _Placer:
    def __init__(self, plan: Plan, terrain: Terrain, piece: Tile) -> None:
        self._plan, self._terrain, self._piece = plan, terrain, piece
        self._claimed, self._kept = _Taken(piece.grown(plan.margin)), _Taken(piece.grown(plan.margin))
        self.placed: dict[str, Instances] = {}

    def add(self, step: Step) -> None:
        taken = self._claimed if step.is_firm else self._kept
        claims = self._claims(step, taken.shade)
        instances = claims.within(self._piece.grown(step.kept))
        self.placed[step.name] = instances.where(taken.has_room_for(instances))
        self._claimed.add(claims)
        self._kept.add(self.placed[step.name])

    def _claims(self, step: Step, shade: Shade) -> Instances:
        tries = self._in_habitat(step, shade)
        instances, onsets = _instances_at(tries, step, self._terrain), tries.onsets
        kept = self._is_near(instances, step) & self._is_below_treeline(instances, tries.roll(_HARDINESS))
        instances, onsets = instances.where(kept), onsets[kept]
        kept = self._can_stand(instances, step)
        instances, onsets = instances.where(kept), onsets[kept]
        kept = _is_spaced(instances.points(), onsets, step.layer.spacing)
        instances = instances.where(kept)
        instances = instances.where(_is_uncrowded(instances, onsets[kept]))
        instances = instances.within(self._piece.grown(step.claimed))
        return instances.where(self._is_out_of_the_way(instances, step))

    def _in_habitat(self, step: Step, shade: Shade) -> Tries:
        terrain, land = self._terrain, self._piece.grown(step.tried)
        tries = tries_on(land.clipped(terrain.whole or land), step.layer.density, step.seed)
        if step.layer.biome:  # first, since it rules out the most for the least work
            x, z = tries.places
            tries = tries.where(terrain.is_in_biome(step.layer.biome, x, z, tries.roll(_BIOME)))
        for use, mask in ((_MASK, terrain.mask), (_OWN_MASK, terrain.layer_masks.get(step.name))):
            tries = tries.where(tries.roll(use) < mask.greys.at(*tries.places)) if mask else tries
        x, z = tries.places
        places = Places(terrain, shade.map(), x, z, 2 * tries.roll(_BLUR) - 1, tries.roll(_BIOME))
        return tries.where(places.suit(step.layer, step.seed))

    def _is_near(self, instances: Instances, step: Step) -> Kept:
        layer, is_near = step.layer, np.full(len(instances), step.layer.near is None)
        if others := self.placed.get(str(layer.near)):
            own, theirs = (self._terrain.land.height(some.x, some.z) for some in (instances, others))
            for mine, other, _ in pairs_within(instances.points(), others.points(), layer.within):
                is_near[mine[own[mine] <= theirs[other]] if layer.downhill else mine] = True
        return is_near

    def _is_below_treeline(self, instances: Instances, hardiness: Floats) -> Kept:
        """The taller a tree, the lower it must stay. So a forest ends in its smallest trees, and thins as it does."""
        if self._plan.treeline is None:
            return np.ones(len(instances), bool)
        below = self._plan.treeline - self._terrain.elevation(instances.x, instances.z) - _TREELINE_BLUR * hardiness
        heights = instances.each([asset.height if asset.is_tree else -math.inf for asset in instances.assets])
        return heights <= _TREE_PER_METRE * below

    def _can_stand(self, instances: Instances, step: Step) -> Kept:
        """Turn down what a slope would bury, what would drown, and what would float on anything but still water."""
        can_stand, scale = np.empty(len(instances), bool), self._plan.scale
        can_wade = step.layer.altitude is not None and step.layer.altitude[0] < 0
        for asset, own, (ground, water) in instances.footing(self._terrain, scale):
            if instances.floats:
                can_stand[own] = (ground < water).all(axis=1) & (np.ptp(water, axis=1) == 0)
            else:
                is_dry = (ground == water).all(axis=1)
                can_stand[own] = (np.ptp(ground, axis=1) <= _deepest_burial(asset) * scale) & (is_dry | can_wade)
        return can_stand

    def _is_out_of_the_way(self, instances: Instances, step: Step) -> Kept:
        """Keep every foot off black masks, paths and props, low branches off paths, and even crowns off sites."""
        terrain, reaches = self._terrain, instances.each([asset.reach for asset in instances.assets])
        is_in_the_way = terrain.clearings.on_a_plot(instances.x, instances.z, reaches)
        is_in_the_way |= terrain.clearings.are_touched(
            np.column_stack([instances.points(), np.minimum(reaches, _LOW_BRANCHES)])
        )
        discs, owners = instances.discs(only_firm=False)
        masks = [mask for mask in (terrain.mask, terrain.layer_masks.get(step.name)) if mask]
        for is_touching in (terrain.clearings.are_touched(discs), *(mask.touches(discs) for mask in masks)):
            is_in_the_way[owners[is_touching]] = True
        return ~is_in_the_way


def _instances_at(tries: Tries, step: Step, terrain: Terrain) -> Instances:
    """Choose a model and a turn for each. A step's assets are as many of each species, one species after another."""
    (x, z), kinds = tries.places, len(step.layer.species)
    stands = np.where(tries.roll(_STRAY) < _STRAYS, tries.roll(_SPECIES), patches(step.seed, x, z, _STAND_SIZE, 1))
    rows, each = np.empty(len(x), ROW), len(step.assets) // kinds
    rows["x"], rows["z"] = x, z
    rows["choice"] = _one_of(kinds, stands) * each + _one_of(each, tries.roll(_VARIANT))
    rows["turn"] = _turns_downhill(terrain, x, z) if step.layer.faces_downhill else _one_of(4, tries.roll(_TURN))
    return Instances(step.assets, step.layer.floats, rows)


def _one_of(count: int, rolls: Floats) -> NDArray[np.int64]:
    return np.minimum((rolls * count).astype(np.int64), count - 1)


def _turns_downhill(terrain: Terrain, x: Floats, z: Floats) -> NDArray[np.int64]:
    """Turn each model's front, which looks along +z, the way that the land falls."""
    along_x, along_z = terrain.gradient(x, z)
    return np.argmax([-along_z, -along_x, along_z, along_x], axis=0)


def _deepest_burial(asset: Asset) -> float:
    if asset.kind == "cover" and asset.radius > _SPREAD * asset.height:
        return 2 * asset.radius  # a world lays a mat along any slope up to one in one
    if asset.crown:
        return min(_DEEPEST_BURIAL * asset.height, _DEEPEST_TRUNK)
    return (_DEEPEST_ROCK if asset.kind == "obstacle" else _DEEPEST_BURIAL) * asset.height


def _is_spaced(points: Floats, onsets: Floats, spacing: float) -> Kept:
    """Keep each point that has no earlier one too near, whether or not that one stays: Matérn's second process."""
    if not spacing:
        return np.ones(len(points), bool)
    # Only the earliest in a small square can stay, so the work does not grow with the square of the density.
    is_kept, leaders = np.zeros(len(points), bool), earliest_in_squares(points, onsets, spacing)
    is_kept[leaders] = True
    for mine, theirs, _ in pairs_within(points[leaders], points, spacing):
        is_kept[leaders[mine[(onsets[theirs] <= onsets[leaders[mine]]) & (theirs != leaders[mine])]]] = False
    return is_kept


def _is_uncrowded(instances: Instances, onsets: Floats) -> Kept:
    """Do the same for those whose firm parts would overlap."""
    is_kept, (discs, owners) = np.ones(len(instances), bool), instances.discs(only_firm=True)
    for mine, theirs in ((owners[mine], owners[theirs]) for mine, theirs in overlaps(discs, discs)):
        is_kept[mine[(onsets[theirs] <= onsets[mine]) & (mine != theirs)]] = False
    return is_kept
