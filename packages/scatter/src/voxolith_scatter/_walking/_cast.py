"""Everything that stands in a world: each asset, made ready for an engine, with all its places."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats.worlds import Prepared, prepare

from .._contents import Contents
from .._library._assets import Asset, measured
from .._placing._instances import Instances
from .._terrain import Terrain
from .._works._crossings import collider_of, crossing_of
from ._distances import Distances, distances_of

_STEPS_IN_SLOPE = 32

Singles = NDArray[np.float32]


class Member(NamedTuple):
    """One asset."""

    id: str
    asset: Asset
    distances: Distances
    prepared: Prepared
    places: Singles
    """Rows of x, y and z."""
    poses: Singles
    """Rows of the rise along x that it leans with, its quarter turns, and the rise along z."""


def cast_of(contents: Contents) -> Iterator[Member]:
    """Give the scene's assets, and then its bridges and stepping stones."""
    terrain, stands = replace(contents.terrain, land=contents.faceted), defaultdict(list)
    for stand in contents.stands():
        stands[stand.id].append(stand.instances)
    assets = {id_: contents.library.assets[id_] for id_ in stands}
    orders = {id_: _order_for(asset, contents) for id_, asset in assets.items()}
    for (id_, asset), prepared in zip(
        assets.items(), contents.library.derive("preparing models", _prepare, orders), strict=True
    ):
        rows = np.concatenate([_rows(asset, one, terrain, contents.scene.ground.scale) for one in stands[id_]])
        yield Member(id_, asset, distances_of(asset), prepared, rows[:, :3], rows[:, 3:])
    yield from _crossings(contents, terrain)


def _order_for(asset: Asset, contents: Contents) -> tuple[Any, ...]:
    scales, _, _, has_portrait = distances_of(asset)
    is_solid = asset.kind == "obstacle"
    options = {"has_occlusion": contents.scene.occlusion, "is_solid": is_solid, "is_seen_from_afar": has_portrait}
    return scales, contents.palette, options


def _prepare(entity: vx.Entity, scales: list[float], palette: Any, options: dict[str, bool]) -> Prepared:
    return prepare(entity, scales, palette, **options)


def _rows(asset: Asset, instances: Instances, terrain: Terrain, scale: int) -> Singles:
    """Give places and poses. Ground cover lies along a slope, and all else stands upright on its lowest point."""
    rows = np.zeros((len(instances), 6), np.float32)
    rows[:, 4] = instances.rows["turn"]
    if asset.kind != "cover" or instances.floats:
        rows[:, :3] = instances.positions(terrain, scale)
        return rows
    x, z = instances.x, instances.z
    rows[:, :3] = np.stack([x, terrain.levels(x, z, scale).ground / scale, z], axis=1)
    rows[:, 3::2] = np.rint(np.stack(terrain.gradient(x, z), axis=1) * _STEPS_IN_SLOPE) / _STEPS_IN_SLOPE
    return rows


def _crossings(contents: Contents, terrain: Terrain) -> Iterator[Member]:
    scale = contents.scene.ground.scale
    for number, crossing in enumerate(contents.works.crossings(), 1):
        if (drawn := crossing_of(crossing, terrain, contents.tile, scale)) and drawn[0].model.count():
            entity, land = drawn
            # Distances are measured to the anchor, so that moves to the middle.
            offset = np.array([land.width // 2, np.floor(crossing.points[:, 1].min()) - 1, land.depth // 2])
            entity.model.anchor, place = tuple(entity.model.anchor + offset * scale), offset + (land.x, 0, land.z)
            asset = replace(measured(entity, crossing.kind, None), kind="plant")
            prepared = _prepare(entity, *_order_for(asset, contents))._replace(hulls=collider_of(crossing, place))
            places, poses = np.array([[place], [(0, 0, 0)]], np.float32)
            yield Member(f"{crossing.kind}.{number}", asset, distances_of(asset), prepared, places, poses)
