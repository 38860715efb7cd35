"""A landscape: a scene, placed on one tile."""

import os
import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from io import BytesIO
from typing import Any

import msgspec
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import Scenery, read_palette

from ._contents import Contents, furnish
from ._library._library import Library
from ._library._variants import plan_variants
from ._map_files import MAP_SUFFIXES
from ._outputs._files import Outputs, check_outputs, checked_folders
from ._outputs._picture import picture_of
from ._outputs._record import write_record
from ._outputs._scenery import for_engines, on_one_grid
from ._placing._plan import check_densities
from ._scenes import read_scene
from ._surveying import Survey
from ._tables import Source
from ._tile import window_on
from ._workshop import Workshop

_KINDS_OF_GROUND = ("terrain", "flat", "none")

Path = str | os.PathLike[str]


def scatter(
    scene: Source,
    *,
    seed: int | None = None,
    area: Sequence[float] | None = None,
    origin: Sequence[float] = (0, 0),
    season: str | None = None,
    ground: Path | None = None,
    relief: float | None = None,
    heights: Sequence[float] | None = None,
    encoding: str | None = None,
    mask: Path | None = None,
    map_size: Sequence[float] | None = None,
    map_origin: Sequence[float] | None = None,
    palette: Path | Sequence[str] | None = None,
    occlusion: bool | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> "Landscape":
    """Make a landscape, as in `scatter("meadow", seed=7, area=(60, 40))`.

    The whole request is checked at once. The work is done when something first asks for it.

    Args:
        scene: The name of a biome or a world, a scene file, or a table with the keys of one.
        seed: Which world. Without one, a random one is drawn.
        area: The size along x and z, in whole metres. By default the rest of a world's map, or 100 by 100.
        origin: Its lowest x and z. Tiles of one scene and seed join.
        season: In place of the scene's.
        ground: `"terrain"`, `"flat"`, `"none"`, or the path of a height map.
        relief: The metres from the valleys to the hilltops, or from a height map's black to its white.
        heights: The metres that a height map's black and its white stand for.
        encoding: `"terrarium"` or `"mapbox"`, for a height map that holds metres in its colours.
        mask: The path of a picture that is black where the land is to stay clear.
        map_size: The metres of a world, or that the pictures show. Without it, a biome's pictures show the tile.
        map_origin: Where a biome's pictures begin, if not at 0, 0.
        palette: A palette's file, or a list of colours. Everything takes the nearest of them.
        occlusion: Whether meshes and ground are darker where they see less of the sky, as they are by default.
        jobs: The processes to work in. By default one for each core, if there is enough to do.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
    """
    of_ground = _given(relief=relief, heights=heights, encoding=encoding) | _kind_of(ground)
    changes = _given(season=season, mask=mask, map_size=map_size, map_origin=map_origin, palette=palette)
    changes |= _given(occlusion=occlusion, ground=of_ground)
    return Landscape(scene, changes, seed, origin, area, Workshop(jobs, scheduler))


class Landscape:
    """What `scatter` gives. Positions are in metres, with Y up, and count from the world's origin, not the tile's."""

    def __init__(
        self,
        source: Source,
        changes: Mapping[str, Any],
        seed: int | None,
        origin: Sequence[float],
        area: Sequence[float] | None,
        workshop: Workshop,
    ) -> None:
        self.seed = random.SystemRandom().randint(1, vx.MAX_SEED) if seed is None else vx.Rng(seed).state
        with vx.protect_inputs() as inputs:
            scene = self._scene = read_scene(source, changes)
            self._tile = window_on(scene.whole, origin, area)
            self._variants = plan_variants(scene, self.seed)
            check_densities(scene, self._tile)
            self._survey, self._palette = Survey(scene, self._tile), _colors_of(scene.palette)
        self.name, self.origin, self.area = scene.name, self._tile[:2], self._tile[2:]
        self._inputs, self._workshop = frozenset(inputs), workshop

    def counts(self) -> dict[str, int]:
        """Count the placements of each layer."""
        return {name: len(instances.within(self._tile)) for name, instances in self._contents.placed.items()}

    def record(self) -> dict[str, Any]:
        """Give what a `.json` holds: the `assets` by id, their `placements`, the `ground` and its `rivers`."""
        write_record(self._contents, file := BytesIO())
        return msgspec.json.decode(file.getbuffer())

    def scenery(self, scale: int | None = None, *, overhang: bool = False) -> Scenery:
        """Give the models with their places: each at its own scale and with levels of detail, or all at `scale`.

        With a scale, `overhang` adds what leans in from the neighbouring tiles.
        """
        if scale is None:
            return self._for_engines
        return on_one_grid(self._contents, self._contents.stands(overhang=overhang), scale)

    def picture(self, **options: Any) -> Image.Image:
        """Draw the whole tile from above one corner. It takes the keywords of `voxolith_genkit.preview.render`."""
        return picture_of(self._contents, **options)

    def save(
        self,
        *paths: Path,
        scale: int | None = None,
        picture: Mapping[str, Any] | None = None,
        maps: Path | None = None,
        godot: Path | None = None,
        web: Path | None = None,
    ) -> None:
        """Write files, each in the format of its suffix. All appear whole, or none does.

        Args:
            paths: The files.
            scale: The voxels per metre of a `.vox` or a `.schem`, in which all models share one grid.
            picture: The keywords of `picture`, for a `.png`.
            maps: A folder for maps of the heights, the water, the biomes and each layer's density.
            godot: A folder for a Godot project in which to walk through it.
            web: A folder for a web page that does the same.
        """
        with vx.protect_inputs(*self._inputs):
            check_outputs(paths, area=self.area, scale=scale)
            folders = checked_folders(maps=maps, godot=godot, web=web)
            if (godot or web) and self._scene.ground.kind == "none":
                raise vx.VoxolithError("A world to walk in needs ground. Choose flat ground in place of none.")
            Outputs(self, self._contents, scale, picture or {}).write(paths, folders)

    @cached_property
    def _contents(self) -> Contents:
        scene, seed, workshop = self._scene, self.seed, self._workshop
        terrain, library = self._survey.terrain(seed, workshop), Library(self._variants, workshop)
        terrain, works, placed = furnish(scene, seed, terrain, library, self._tile, workshop)
        return Contents(scene, seed, self._tile, terrain, library, works, placed, self._palette)

    @cached_property
    def _for_engines(self) -> Scenery:
        return for_engines(self._contents)


def _given(**options: object) -> dict[str, object]:
    """Keep the options that were given, as a scene file would have them."""
    given = {key: value for key, value in options.items() if value is not None}
    return {key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in given.items()}


def _kind_of(ground: Path | None) -> dict[str, object]:
    if ground is None:
        return {}
    if (word := str(ground).strip().lower()) in _KINDS_OF_GROUND:
        return {"kind": word, "height_map": None}
    if not word.endswith(MAP_SUFFIXES):
        raise vx.unknown_name("ground", ground, [*_KINDS_OF_GROUND, *(f"FILE{suffix}" for suffix in MAP_SUFFIXES)])
    return {"kind": "terrain", "height_map": os.fspath(ground)}


def _colors_of(palette: str | Sequence[str] | None) -> Sequence[vx.Color] | None:
    with vx.errors_at("palette"):
        return read_palette(palette) if isinstance(palette, str) else [vx.rgb(color) for color in palette or ()] or None
