"""From a scene to its terrain."""

from dataclasses import replace

import voxolith_engine as vx

from ._climate import with_climate
from ._land._hills import Hills
from ._land._land import Land, Level
from ._map_files import read_map
from ._maps import Map
from ._mask import Mask
from ._schema import Ground, Landform, Scene
from ._terrain import Terrain
from ._tile import Tile, stream
from ._workshop import Task, Workshop


class Survey:
    """Reads a scene's pictures at once, so that a bad one is refused before any work."""

    def __init__(self, scene: Scene, tile: Tile) -> None:
        self._scene, ground = scene, scene.ground
        self._mask = Mask(read_map(scene.mask, "mask", tile, scene.map_size)) if scene.mask else None
        self._picture = None
        if ground.height_map and ground.kind == "terrain":
            greys = read_map(ground.height_map, "height map", tile, scene.map_size)
            self._picture = replace(greys, values=greys.values * ground.relief)

    def terrain(self, seed: int, workshop: Workshop) -> Terrain:
        """Make the land, and the climate of a world."""
        scene, whole = self._scene, self._scene.whole
        terrain = Terrain(self._land(whole, stream(seed, "land"), workshop), stream(seed, "groves"), scene.grove_size)
        return replace(with_climate(terrain, scene, whole, seed) if whole else terrain, mask=self._mask)

    def _land(self, whole: Tile | None, seed: int, workshop: Workshop) -> Land:
        landform, ground = self._scene.land, _shape_of(self._scene.ground)
        if ground.kind != "terrain":
            return Level(has_lost_its_water=ground.water is not None or whole is not None)
        if not (landform and whole):
            return Hills(ground, seed, self._picture)
        vx.report_progress("shaping the land")
        task = Task(_worn_land, (replace(landform, treeline=None), ground, whole, seed, self._picture))
        return workshop.make_here(task)


def _shape_of(ground: Ground) -> Ground:
    """Leave out how the ground looks, so that a new colour does not have the land made again."""
    plain = Ground()
    looks = ("height_map", "water_color", "path_color", "bedrock", "surfaces")
    return replace(ground, **{name: getattr(plain, name) for name in looks})


def _worn_land(landform: Landform, ground: Ground, whole: Tile, seed: int, picture: Map | None) -> Land:
    from ._land._worn import worn_land  # it loads numba, which a refusal should not wait for

    return worn_land(landform, ground, whole, seed, picture)
