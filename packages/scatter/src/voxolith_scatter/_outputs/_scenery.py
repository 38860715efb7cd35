"""A tile as models with places, which is what the formats write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats import Prop, Scenery, apply_palette

from .._contents import Contents, Stand
from .._tile import Floats, Tile
from .._works._crossings import crossing_of, with_decks
from ._water import water_of

_CHUNK_VOXELS = 256  # along a side of the ground's pieces, which is the most that a .vox model holds
_FAR_GROUND = 4  # times coarser


def for_engines(contents: Contents) -> Scenery:
    """Give each model at its own scale, with levels of detail."""
    scale, assets = contents.scene.ground.scale, contents.library.assets
    places = _places(contents, contents.stands(), scale)
    models = contents.library.models((id_, level) for id_ in places for level in assets[id_].level_scales())
    props = [
        Prop(id_, [models[id_, level] for level in assets[id_].level_scales()], *own, assets[id_].kind)
        for id_, own in places.items()
    ]
    scales = [scale, scale // _FAR_GROUND] if scale >= _FAR_GROUND else [scale]
    tile, has_ground = contents.tile, contents.scene.ground.kind != "none"
    x, z = tile.corners()
    heights = with_decks(contents.terrain.land.height(x, z), x, z, contents.works.crossings()) if has_ground else None
    return _scenery(contents, [*props, *_ground_props(contents, scales, is_for_engines=True)], heights)


def on_one_grid(contents: Contents, stands: Iterable[Stand], scale: float) -> Scenery:
    """Give some of the models, and the ground, all at one scale."""
    places, assets = _places(contents, stands, scale), contents.library.assets
    models = contents.library.models((id_, scale) for id_ in places)
    # Backwards, so that trees are drawn over grass.
    props = [Prop(id_, [models[id_, scale]], *places[id_], assets[id_].kind) for id_ in reversed(places)]
    return _scenery(contents, [*props, *_ground_props(contents, [scale], is_for_engines=False)], None)


def _scenery(contents: Contents, props: list[Prop], heights: Floats | None) -> Scenery:
    x, z, width, depth = contents.tile
    props = [replace(prop, levels=[apply_palette(one, contents.palette) for one in prop.levels]) for prop in props]
    return Scenery(contents.scene.name, props, (x, z), (width, depth), heights, contents.provenance)


def _places(contents: Contents, stands: Iterable[Stand], scale: float) -> dict[str, tuple[Floats, NDArray[np.int64]]]:
    """Give each asset's positions, on ground of some scale, and its turns."""
    positions, turns = defaultdict(list), defaultdict(list)
    for stand in stands:
        positions[stand.id].append(stand.instances.positions(contents.terrain, scale))
        turns[stand.id].append(stand.instances.rows["turn"].astype(np.int64))
    return {id_: (np.concatenate(positions[id_]), np.concatenate(turns[id_])) for id_ in positions}


def _ground_props(contents: Contents, scales: Sequence[float], *, is_for_engines: bool) -> Iterator[Prop]:
    ground, terrain, tile = contents.scene.ground, contents.terrain, contents.tile
    if ground.kind == "none":
        return
    if water := water_of(terrain, tile, scales[0], ground.water_color, is_sheet=is_for_engines):
        yield _at_corner("water", [water], tile)
    for number, crossing in enumerate(contents.works.crossings(), 1):
        if drawn := crossing_of(crossing, terrain, tile, scales[0]):
            yield _at_corner(f"{crossing.kind}-{number}", [drawn[0]], drawn[1])
    pieces = tile.chunks(int(_CHUNK_VOXELS // scales[0]))
    # Engines hide the underside, and a picture shows it: there all pieces have one floor.
    lowest = (terrain.land.height(*piece.corners()).min() for piece in pieces)
    floor = np.inf if is_for_engines else np.floor(min(lowest)) - 1
    for done, piece in enumerate(pieces):
        vx.report_progress("drawing the ground", done, len(pieces))
        shade = contents.shade(piece)
        levels = [contents.painter.ground(piece, shade, scale, floor) for scale in scales]
        yield _at_corner(f"ground-{done + 1}", levels, piece)


def _at_corner(name: str, levels: list[vx.Entity], piece: Tile) -> Prop:
    return Prop(name, levels, np.array([[piece.x, 0.0, piece.z]]), np.zeros(1, np.int64), "ground")
