"""A landscape as JSON. A large world has millions of placements, so it is written a few at a time."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import msgspec

import voxolith_engine as vx

from .._climate import biome_shares
from .._contents import Contents
from .._land._grids import strips
from .._lines import runs_of
from .._tile import Floats, Tile
from .._works._paths import Trail

_PLACEMENTS_AT_A_TIME = 1 << 15
_DECIMALS = 3

Batches = Iterator[list[Any]]
"""The items of one list."""


def write_record(contents: Contents, file: BinaryIO) -> None:
    """Write the assets by id, their placements, the ground and its waters."""
    scene, terrain, tile = contents.scene, contents.terrain, contents.tile
    record = {
        "scene": scene.name,
        **contents.provenance,
        "origin": tile[:2],
        "area": tile[2:],
        "biomes": biome_shares(terrain, tile) or {scene.name: 1.0},
        "assets": _assets(contents),
        "placements": _placements(contents),
        "ground": None if scene.ground.kind == "none" else _ground(contents),
        "rivers": [part.round(_DECIMALS).tolist() for river in terrain.land.rivers() for part in _within(tile, river)],
        **works_of(contents),
        **({"palette": list(map(vx.hex_color, contents.palette))} if contents.palette else {}),
    }
    _write(record, file)
    file.write(b"\n")


def works_of(contents: Contents) -> dict[str, Any]:
    """Give all the scene's sites and paths, on this tile or not."""
    sites, trails = contents.works.sites, contents.works.trails
    return {
        "sites": {
            name: {"position": sites[name].tolist(), "size": site.size} for name, site in contents.scene.sites.items()
        },
        "paths": {name: _path(trail) for name, trail in trails.items()},
    }


def _path(trail: Trail) -> dict[str, Any]:
    crossings = [{"kind": one.kind, "ends": one.points[[0, -1]].round(_DECIMALS).tolist()} for one in trail.crossings]
    return {"width": trail.width, "points": trail.points.round(_DECIMALS).tolist(), "crossings": crossings}


def _assets(contents: Contents) -> dict[str, dict[str, Any]]:
    assets: dict[str, dict[str, Any]] = {}
    for layer, id_, asset, _ in contents.stands():
        facts = {"preset": asset.preset, "code": asset.code, "height": round(asset.height, 4)}
        assets.setdefault(id_, facts | {"voxels_per_metre": asset.scale, "kind": asset.kind, "layer": layer})
    return assets


def _placements(contents: Contents) -> Batches:
    done, total = 0, sum(map(len, contents.placed.values()))
    for stand in contents.stands():
        for start in range(0, len(stand.instances), _PLACEMENTS_AT_A_TIME):
            vx.report_progress("writing placements", done, total)
            some = stand.instances.where(slice(start, start + _PLACEMENTS_AT_A_TIME))
            positions, turns = some.positions(contents.terrain, contents.scene.ground.scale), some.rows["turn"]
            rows, done = zip(positions.tolist(), turns.tolist(), strict=True), done + len(some)
            yield [{"asset": stand.id, "position": position, "yaw": 90 * turn} for position, turn in rows]


def _ground(contents: Contents) -> dict[str, Any]:
    land = contents.terrain.land
    return {
        "water": contents.scene.ground.water_level,
        "heights": _rows(land.height, contents.tile),
        "water_heights": _rows(land.surface, contents.tile),
    }


def _rows(field: Callable[[Floats, Floats], Floats], tile: Tile) -> Batches:
    """Give a field at each whole metre as `[z][x]`. NaN is written as null."""
    for _, z, x in strips(Tile(tile.z, tile.x, tile.depth, tile.width), 1):
        yield field(x, z).round(_DECIMALS).tolist()


def _within(tile: Tile, river: Floats) -> list[Floats]:
    """Give the stretches of a river that lie on a tile, edges included."""
    is_on = tile._replace(width=tile.width + 1, depth=tile.depth + 1).holds(river[:, 0], river[:, 2])
    return [river[run] for run in runs_of(is_on) if run.stop - run.start > 1]


def _write(value: object, file: BinaryIO) -> None:
    if isinstance(value, dict):
        file.write(b"{")
        for place, (key, item) in enumerate(value.items()):
            file.write(b"," * (place > 0) + msgspec.json.encode(key) + b":")
            _write(item, file)
        file.write(b"}")
    elif isinstance(value, Iterator):
        file.write(b"[")
        for place, batch in enumerate(value):
            file.write(b"," * (place > 0) + msgspec.json.encode(batch)[1:-1])
        file.write(b"]")
    else:
        file.write(msgspec.json.encode(value))
