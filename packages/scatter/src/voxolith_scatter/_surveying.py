"""From a scene to its terrain."""

from dataclasses import replace

import numpy as np

from ._climate import with_climate
from ._land._hills import Hills
from ._land._land import Land, Level
from ._maps import Map
from ._schema import Ground, Landform, Scene
from ._terrain import Terrain, Zones
from ._tile import Tile, stream
from ._user_maps import frame_of, read_height_map, read_mask
from ._workshop import Task, Workshop


class Survey:
    """Reads a scene's pictures at once, so that a bad one is refused before any work."""

    def __init__(self, scene: Scene, tile: Tile) -> None:
        self._scene, ground = scene, scene.ground
        paths = dict.fromkeys(path for path in (scene.mask, *(layer.mask for layer in scene.layers.values())) if path)
        self._masks = {path: read_mask(path, frame_of(scene, tile)) for path in paths}
        path = ground.height_map if ground.kind == "terrain" else None
        self._picture = read_height_map(path, ground, frame_of(scene, tile)) if path else None

    def terrain(self, seed: int, workshop: Workshop) -> Terrain:
        """Make the land, and the climate of a world."""
        scene, whole = self._scene, self._scene.whole
        land = self._land(whole, stream(seed, "land"), workshop)
        terrain = Terrain(land, stream(seed, "groves"), scene.grove_size, self._zones())
        terrain = with_climate(terrain, scene, whole, seed) if whole else terrain
        layer_masks = {name: self._masks[layer.mask] for name, layer in scene.layers.items() if layer.mask}
        return replace(terrain, mask=self._masks.get(scene.mask or ""), layer_masks=layer_masks)

    def _land(self, whole: Tile | None, seed: int, workshop: Workshop) -> Land:
        landform, ground = self._scene.land, _shape_of(self._scene.ground)
        heights = self._picture.heights if self._picture else None
        if ground.kind != "terrain":
            return Level(has_lost_its_water=ground.water is not None or whole is not None)
        if not (landform and whole):
            return Hills(ground, seed, heights)
        task = Task(_worn_land, (replace(landform, treeline=None), ground, whole, seed, heights))
        return workshop.make_here("shaping the land", task)

    def _zones(self) -> Zones:
        """Spread a scene's zones over a real mountain, which would otherwise be snow from its foot up."""
        ground = self._scene.ground
        if not (self._picture and self._picture.is_surveyed and (self._scene.land or self._scene.layers)):
            return Zones()
        lowest, highest = (float(end(self._picture.heights.values)) for end in (np.min, np.max))
        foot = lowest if ground.water is None else max(lowest, ground.water)
        is_dry_biome = self._scene.land is None and ground.water is not None and lowest > ground.water
        return Zones(foot, min(ground.relief / max(highest - foot, 1e-3), 1), is_dry_biome)


def _shape_of(ground: Ground) -> Ground:
    """Leave out how the ground looks, so that a new colour does not have the land made again."""
    plain = Ground()
    looks = ("height_map", "water_color", "path_color", "bedrock", "surfaces")
    return replace(ground, **{name: getattr(plain, name) for name in looks})


def _worn_land(landform: Landform, ground: Ground, whole: Tile, seed: int, picture: Map | None) -> Land:
    from ._land._worn import worn_land  # it loads numba, which a refusal should not wait for

    return worn_land(landform, ground, whole, seed, picture)
