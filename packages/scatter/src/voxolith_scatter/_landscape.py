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
from voxolith_formats import Scenery

from ._contents import Contents, place_all
from ._library._library import Library
from ._library._variants import plan_variants
from ._outputs import Outputs, check_outputs
from ._picture import picture_of
from ._placing._plan import check_densities, plan_of
from ._record import write_record
from ._scenery import for_engines, on_one_grid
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
    mask: Path | None = None,
    map_size: Sequence[float] | None = None,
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
        mask: The path of a picture that is black where the land is to stay clear.
        map_size: The metres, from 0, of a world or of the pictures. Without it, a biome's pictures show the tile.
        jobs: The processes to work in. By default one for each core, if there is enough to do.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
    """
    changes = {"season": season, "mask": _text(mask), "map_size": map_size, "ground": _ground_changes(ground, relief)}
    given = {key: value for key, value in changes.items() if value is not None}
    return Landscape(scene, given, seed, origin, area, Workshop(jobs, scheduler))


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
            self._survey = Survey(scene, self._tile)
        self.name, self.origin, self.area = scene.name, self._tile[:2], self._tile[2:]
        self._inputs, self._workshop = frozenset(inputs), workshop

    def counts(self) -> dict[str, int]:
        """Count the placements of each layer."""
        placed = self._contents.placed.items()
        return {name: int(self._tile.holds(some.rows["x"], some.rows["z"]).sum()) for name, some in placed}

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

    def save(self, *paths: Path, scale: int | None = None, picture: Mapping[str, Any] | None = None) -> None:
        """Write files, each in the format of its suffix. All appear whole, or none does.

        Args:
            paths: The files.
            scale: The voxels per metre of a `.vox` or a `.schem`, in which all models share one grid.
            picture: The keywords of `picture`, for a `.png`.
        """
        with vx.protect_inputs(*self._inputs):
            check_outputs(paths, area=self.area, scale=scale)
            Outputs(self, self._contents, scale, picture or {}).write(paths)

    @cached_property
    def _contents(self) -> Contents:
        scene, seed, workshop = self._scene, self.seed, self._workshop
        terrain = self._survey.terrain(seed, workshop)
        library = Library(self._variants, workshop)
        plan = plan_of(
            scene, seed, {name: [library.assets[id_] for id_ in ids] for name, ids in library.layers.items()}
        )
        return Contents(scene, seed, self._tile, terrain, library, plan, place_all(plan, terrain, self._tile, workshop))

    @cached_property
    def _for_engines(self) -> Scenery:
        return for_engines(self._contents)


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
