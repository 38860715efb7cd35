"""A tile as models with places, which is what the formats write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats import Prop, Scenery, apply_palette

from .._contents import Contents, Stand
from .._library._assets import Kind
from .._terrain import Terrain
from .._tile import Floats, Tile
from .._works._crossings import collider_of, crossing_of
from ._ground_maps import ground_maps
from ._water import water_of

_CHUNK_VOXELS = 256  # along a side of the ground's pieces, which is the most that a .vox model holds
_FAR_GROUND = 4  # times coarser


def for_engines(contents: Contents) -> Scenery:
    """Give each model at its own scale, with levels of detail, and the ground as models too."""
    scale, land = contents.scene.ground.scale, contents.terrain.land
    scales = [scale, scale // _FAR_GROUND] if scale >= _FAR_GROUND else [scale]
    props = [*_with_levels(contents), *_ground_props(contents, scales, is_for_engines=True)]
    heights = land.height(*contents.tile.corners()) if contents.scene.ground.kind != "none" else None
    return _scenery(contents, props, heights)


def on_mapped_ground(contents: Contents) -> Scenery:
    """Give the same models, on ground that Godot draws from maps."""
    if contents.scene.ground.kind == "none":
        return for_engines(contents)
    terrain, ground = replace(contents.terrain, land=contents.faceted), ground_maps(contents, has_surroundings=False)
    scenery = _scenery(contents, list(_crossings(contents, terrain, contents.scene.ground.scale)), ground.heights)
    return replace(scenery, props=[*_with_meshes(contents, terrain), *scenery.props], ground=ground)


def on_one_grid(contents: Contents, stands: Iterable[Stand], scale: float) -> Scenery:
    """Give some of the models, and the ground, all at one scale."""
    places, assets = _places(contents.terrain, stands, scale), contents.library.assets
    models = contents.library.models((id_, scale) for id_ in places)
    # Backwards, so that trees are drawn over grass.
    props = [Prop(id_, [models[id_, scale]], *places[id_], assets[id_].kind) for id_ in reversed(places)]
    return _scenery(contents, [*props, *_ground_props(contents, [scale], is_for_engines=False)], None)


def _with_levels(contents: Contents) -> Iterator[Prop]:
    places, assets = _places(contents.terrain, contents.stands(), contents.scene.ground.scale), contents.library.assets
    models = contents.library.models((id_, level) for id_ in places for level in assets[id_].level_scales())
    for id_, own in places.items():
        yield Prop(id_, [models[id_, level] for level in assets[id_].level_scales()], *own, assets[id_].kind)


def _with_meshes(contents: Contents, terrain: Terrain) -> Iterator[Prop]:
    """Mesh each asset by way of the store, so that the next tile has only to place it."""
    places, assets = _places(terrain, contents.stands(), contents.scene.ground.scale), contents.library.assets
    orders = {
        id_: (id_, assets[id_].level_scales(), assets[id_].kind, contents.palette, contents.scene.occlusion)
        for id_ in places
    }
    props = contents.library.derive("meshing models", _meshed, orders)
    for prop, (positions, turns) in zip(props, places.values(), strict=True):
        yield replace(prop, positions=positions, turns=turns)


def _meshed(
    entity: vx.Entity, id_: str, scales: list[float], kind: Kind, palette: Sequence[vx.Color] | None, occlusion: bool
) -> Prop:
    from voxolith_formats.worlds import meshed  # it loads numba, which a refusal should not wait for

    levels = [apply_palette(level, palette) for level in vx.rescale_each(entity, scales)]
    return meshed(Prop(id_, levels, np.empty((0, 3)), np.empty(0, np.int64), kind), has_occlusion=occlusion)


def _scenery(contents: Contents, props: list[Prop], heights: NDArray[np.floating] | None) -> Scenery:
    scene, tile = contents.scene, contents.tile
    props = [replace(prop, levels=[apply_palette(one, contents.palette) for one in prop.levels]) for prop in props]
    return Scenery(scene.name, props, tile[:2], tile[2:], heights, contents.provenance, occlusion=scene.occlusion)


def _places(terrain: Terrain, stands: Iterable[Stand], scale: float) -> dict[str, tuple[Floats, NDArray[np.int64]]]:
    """Give each asset's positions, on ground of some scale, and its turns."""
    positions, turns = defaultdict(list), defaultdict(list)
    for stand in stands:
        positions[stand.id].append(stand.instances.positions(terrain, scale))
        turns[stand.id].append(stand.instances.rows["turn"].astype(np.int64))
    return {id_: (np.concatenate(positions[id_]), np.concatenate(turns[id_])) for id_ in positions}


def _ground_props(contents: Contents, scales: Sequence[float], *, is_for_engines: bool) -> Iterator[Prop]:
    ground, terrain, tile = contents.scene.ground, contents.terrain, contents.tile
    if ground.kind == "none":
        return
    if water := water_of(terrain, tile, scales[0], ground.water_color, is_sheet=is_for_engines):
        yield _at_corner("water", [water], tile)
    yield from _crossings(contents, terrain, scales[0])
    pieces = tile.chunks(int(_CHUNK_VOXELS // scales[0]))
    # Engines hide the underside, and a picture shows it: there all pieces have one floor.
    lowest = (terrain.land.height(*piece.corners()).min() for piece in pieces)
    floor = np.inf if is_for_engines else np.floor(min(lowest)) - 1
    for done, piece in enumerate(pieces):
        vx.report_progress("drawing the ground", done, len(pieces))
        shade = contents.shade(piece)
        levels = [contents.painter.ground(piece, shade, scale, floor) for scale in scales]
        yield _at_corner(f"ground-{done + 1}", levels, piece)


def _crossings(contents: Contents, terrain: Terrain, scale: float) -> Iterator[Prop]:
    for number, crossing in enumerate(contents.works.crossings(), 1):
        if drawn := crossing_of(crossing, terrain, contents.tile, scale):
            prop = _at_corner(f"{crossing.kind}-{number}", [drawn[0]], drawn[1])
            yield replace(prop, collider=collider_of(crossing, prop.positions[0]))


def _at_corner(name: str, levels: list[vx.Entity], piece: Tile) -> Prop:
    return Prop(name, levels, np.array([[piece.x, 0.0, piece.z]]), np.zeros(1, np.int64), "ground")
