"""A landscape: a scene, placed on one tile."""

import os
import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import Prop, Scenery

from ._assets import Asset, make_asset
from ._ground import GroundPainter
from ._outputs import write_outputs
from ._picture import picture_of, picture_scale
from ._placement import Placer, check_densities
from ._scenes import Source, blaming, read_scene
from ._schema import Scene
from ._terrain import Terrain
from ._tile import Floats, Tile, check_tile
from ._variants import plan_variants

_CHUNK_VOXELS = 256  # along a side of the ground's pieces, which is the most that a .vox model holds
_FAR_GROUND = 4  # times coarser
_KINDS_OF_GROUND = ("terrain", "flat", "none")

Path = str | os.PathLike[str]


def scatter(
    scene: Source,
    *,
    seed: int | None = None,
    area: Sequence[float] = (100, 100),
    origin: Sequence[float] = (0, 0),
    season: str | None = None,
    ground: Path | None = None,
    relief: float | None = None,
    mask: Path | None = None,
    map_size: Sequence[float] | None = None,
) -> "Landscape":
    """Make a landscape, as in `scatter("meadow", seed=7, area=(60, 40))`. All is checked before any work starts.

    Args:
        scene: A biome's name, a scene file, or a table with the keys of one.
        seed: Which world. Without one, a random one is drawn.
        area: The size along x and z, in whole metres.
        origin: Its lowest x and z. Tiles of one scene and seed join.
        season: In place of the scene's.
        ground: `"terrain"`, `"flat"`, `"none"`, or the path of a height map.
        relief: The metres from the valleys to the hilltops, or from a height map's black to its white.
        mask: The path of a picture that is black where the land is to stay clear.
        map_size: The metres, from 0, that the pictures show. Without it, they show the tile.
    """
    tile, seed = check_tile(origin, area), _check_seed(seed)
    changes = {"season": season, "mask": _text(mask), "map_size": map_size, "ground": _ground_changes(ground, relief)}
    checked = read_scene(scene, {key: value for key, value in changes.items() if value is not None})
    variants = plan_variants(checked, seed)
    check_densities({name: checked.layers[name] for name in variants}, tile)
    terrain = Terrain(checked, seed, tile)
    assets: dict[str, list[Asset]] = {name: [] for name in variants}
    jobs = [(name, variant) for name, some in variants.items() for variant in some]
    for done, (name, variant) in enumerate(jobs):
        vx.report_progress("growing", done, len(jobs))
        with blaming(f"layers.{name}"):
            assets[name].append(make_asset(variant))
    return Landscape(checked, seed, tile, terrain, Placer(checked, seed, terrain, assets, tile))


class Landscape:
    """What `scatter` gives. Positions are in metres, with Y up, and count from the world's origin, not the tile's."""

    def __init__(self, scene: Scene, seed: int, tile: Tile, terrain: Terrain, placer: Placer) -> None:
        self.name, self.seed = scene.name, seed
        self.origin, self.area = (tile.x, tile.z), (tile.width, tile.depth)
        self._scene, self._tile, self._terrain, self._placed = scene, tile, terrain, placer.placed
        self._painter = GroundPainter(scene, seed, terrain, placer.shade.map())

    def counts(self) -> dict[str, int]:
        """Count the placements of each layer."""
        return {name: int(self._tile.holds(copies.x, copies.z).sum()) for name, copies in self._placed.items()}

    def record(self) -> dict[str, Any]:
        """Give what a `.json` holds: the `assets` by id, their `placements`, and the `ground`."""
        assets, placements, scale = {}, [], self._scene.ground.scale
        for layer, asset, positions, turns in self._stands(scale):
            entity = asset.entity
            assets[asset.id] = {
                "preset": entity.meta["preset"],
                "code": entity.code,
                "height": round(asset.height, 4),
                "voxels_per_metre": entity.model.voxels_per_metre,
                "kind": entity.kind,
                "layer": layer,
            }
            rows = zip(positions.tolist(), turns.tolist(), strict=True)
            placements += [{"asset": asset.id, "position": position, "yaw": 90 * turn} for position, turn in rows]
        water, heights = self._terrain.water_level(scale), self._heights()
        ground = heights is not None and {
            "water": None if water is None else water / scale,
            "heights": np.round(heights.T, 3).tolist(),
        }
        facts = {"scene": self.name, "seed": self.seed, "origin": list(self.origin), "area": list(self.area)}
        return {**facts, "assets": assets, "placements": placements, "ground": ground or None}

    def scenery(self, scale: int | None = None, *, overhang: bool = False) -> Scenery:
        """Give the models with their places: each at its own scale and with levels of detail, or all at `scale`.

        With a scale, `overhang` adds what leans in from the neighbouring tiles.
        """
        return self._for_engines if scale is None else self._on_grid(scale, overhang=overhang)

    def picture(self) -> Image.Image:
        """Draw the whole tile from above one corner."""
        return picture_of(self.scenery(picture_scale(self._tile)).merged())

    def save(self, *paths: Path, scale: int | None = None) -> None:
        """Write files, each in the format of its suffix. All appear whole, or none does.

        `scale` is the voxels per metre of a `.vox` or a `.schem`, in which all models share one grid.
        """
        write_outputs(self, paths, scale)

    def _heights(self) -> Floats | None:
        """Give the smooth land at each whole metre, from edge to edge."""
        x, z, width, depth = self._tile
        corners = np.mgrid[x : x + width + 1, z : z + depth + 1].astype(np.float64)
        return None if self._scene.ground.kind == "none" else self._terrain.height(corners[0], corners[1])

    def _stands(self, scale: int, *, overhang: bool = False) -> Iterator[tuple[str, Asset, Floats, NDArray[np.int64]]]:
        """Give each asset that is in use: its layer, and its positions and turns on ground of some scale."""
        for layer, everywhere in self._placed.items():
            margin = int(max(asset.reach for asset in everywhere.assets)) + 1 if overhang else 0
            copies = everywhere.where(self._tile.grown(margin).holds(everywhere.x, everywhere.z))
            positions = copies.positions(self._terrain, scale)
            yield from (
                (layer, asset, positions[own], copies.turns[own]) for asset, own in copies.by_asset() if len(own)
            )

    @cached_property
    def _for_engines(self) -> Scenery:
        scale, stands = self._scene.ground.scale, list(self._stands(self._scene.ground.scale))
        props = []
        for done, (_, asset, positions, turns) in enumerate(stands):
            vx.report_progress("drawing levels", done, len(stands))
            props.append(Prop(asset.id, asset.levels(), positions, turns, asset.kind))
        props += self._ground_props(scale, is_for_engines=True)
        return Scenery(self.name, props, self.origin, self.area, self._heights())

    def _on_grid(self, scale: int, *, overhang: bool) -> Scenery:
        stands, props = list(self._stands(scale, overhang=overhang)), []
        for done, (_, asset, positions, turns) in enumerate(reversed(stands)):  # trees are drawn over grass
            vx.report_progress("drawing models", done, len(stands))
            props.append(Prop(asset.id, [asset.at_scale(scale)], positions, turns, asset.kind))
        return Scenery(self.name, [*props, *self._ground_props(scale, is_for_engines=False)], self.origin, self.area)

    def _ground_props(self, scale: int, *, is_for_engines: bool) -> Iterator[Prop]:
        if (heights := self._heights()) is None:
            return
        # Engines hide the underside, and a picture shows it: there all pieces have one floor.
        floor, unturned = np.inf if is_for_engines else np.floor(heights.min()) - 1, np.zeros(1, np.int64)
        if water := self._painter.water(self._tile, scale, is_sheet=is_for_engines):
            yield Prop("water", [water], np.array([[self._tile.x, 0.0, self._tile.z]]), unturned, "ground")
        pieces = self._tile.chunks(_CHUNK_VOXELS // scale)
        for done, piece in enumerate(pieces):
            vx.report_progress("drawing the ground", done, len(pieces))
            scales = [scale, scale // _FAR_GROUND] if is_for_engines and scale >= _FAR_GROUND else [scale]
            levels = [self._painter.ground(piece, each, floor) for each in scales]
            yield Prop(f"ground-{done + 1}", levels, np.array([[piece.x, 0.0, piece.z]]), unturned, "ground")


def _check_seed(seed: int | None) -> int:
    if seed is None:
        return random.SystemRandom().randint(1, vx.MAX_SEED)
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed <= vx.MAX_SEED:
        raise vx.VoxolithError(f"A seed is a whole number from 0 to {vx.MAX_SEED:,}, not {brief(seed)}.")
    return int(seed)


def _text(path: object) -> object:
    return os.fspath(path) if isinstance(path, os.PathLike) else path


def _ground_changes(ground: Path | None, relief: float | None) -> Mapping[str, object]:
    changes: dict[str, object] = {} if relief is None else {"relief": relief}
    if ground is None:
        return changes
    if (word := str(ground).strip().lower()) in _KINDS_OF_GROUND:
        return changes | {"kind": word, "height_map": None}
    if not word.endswith(".png"):
        raise vx.unknown_name("ground", ground, [*_KINDS_OF_GROUND, "a height map's .png"])
    return changes | {"kind": "terrain", "height_map": _text(ground)}
