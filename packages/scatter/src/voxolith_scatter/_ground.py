"""The ground and the water as voxels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk

from ._habitat import Sites, is_in_season
from ._maps import Map
from ._scenes import folded
from ._schema import Scene, Surface
from ._terrain import Terrain
from ._tile import Floats, Tile, stream

_TURF = 0.3  # metres of a surface, above the subsoil
_SUBSOIL = 1.2  # metres, above the bedrock
_TONE_SIZE, _SPECK_SIZE, _FRAY_SIZE = 2.5, 0.3, 0.7  # metres
_SPECKLE = 0.5  # of the choice of a tone
_STRATUM = 0.5  # metres
_PATH_TONES = (0.9, 1.0, 1.08)
_WATER = vx.Material(roughness=0.15, opacity=0.72)
_BARE = Surface(colors=("#6b5238", "#765c3f"), block="dirt")
_BEDROCK = Surface(colors=("#85796a", "#948876", "#786e62", "#a09480"), substance="stone", block="stone")


class _Coat(NamedTuple):
    surface: Surface
    first_value: int
    seed: int


class GroundPainter:
    """Draws any piece of a scene's ground, at any scale."""

    def __init__(self, scene: Scene, seed: int, terrain: Terrain, shade: Map) -> None:
        self._terrain, self._shade, self._seed = terrain, shade, stream(seed, "ground")
        self._water_color = vx.rgb(scene.ground.water_color)
        self._roles: list[vx.Role] = []
        self._blocks: dict[str, str] = {}
        self._bare, self._bedrock = self._add("soil", _BARE), self._add("bedrock", _BEDROCK)
        surfaces = scene.ground.surfaces.items()
        self._coats = [self._add(name, surface) for name, surface in surfaces if is_in_season(surface, scene.season)]
        color = np.array(vx.rgb(scene.ground.path_color))
        tones = tuple(vx.hex_color(tuple(np.minimum(color * tone, 1))) for tone in _PATH_TONES)
        self._path = self._add("path", Surface(colors=tones, block="dirt_path"))

    def ground(self, piece: Tile, scale: int, floor: float) -> vx.Entity:
        """Draw a piece, from a metre below its lowest point or below `floor`. Its anchor is its corner, at height 0."""
        x, z = piece.columns(scale)
        levels, tops = self._terrain.level(x, z, scale), self._surface_values(x, z)
        bottom = int(min(float(levels.min()), floor * scale)) - scale
        vx.check_budget(levels.size * (int(levels.max()) - bottom) / vx.BRICK**3)
        heights = np.arange(levels.max() - bottom, dtype=np.int16)
        depths = (levels - bottom).astype(np.int16)[:, None, :] - heights[:, None]
        is_stone = np.array([False, *(role.substance == "stone" for role in self._roles)])[tops]
        subsoil = np.where(is_stone, tops, np.uint8(self._bare.first_value))
        data = np.where(depths > _SUBSOIL * scale, self._strata(heights + bottom, scale)[:, None], subsoil[:, None, :])
        np.copyto(data, tops[:, None, :], where=depths <= max(_TURF * scale, 1))
        data[depths <= 0] = 0
        model = vx.DenseModel(data, self._roles, (0, -bottom, 0), scale).to_sparse()
        return vx.Entity("ground", "ground", model, {"minecraft": self._blocks})

    def water(self, piece: Tile, scale: int, *, is_sheet: bool) -> vx.Entity | None:
        """Draw a piece's water, if it has any: all of it, or only its top voxels."""
        if (surface := self._terrain.water_level(scale)) is None:
            return None
        depths = np.block([[surface - self._terrain.level(*strip.columns(scale), scale)] for strip in _strips(piece)])
        if (deepest := int(depths.max())) <= 0:
            return None
        thickness = 1 if is_sheet else deepest
        vx.check_budget(depths.size * thickness / vx.BRICK**3)
        data = (depths[:, None, :] >= np.arange(thickness, 0, -1)[:, None]).astype(np.uint8)
        role = vx.Role("water", "Water", self._water_color, material=_WATER)
        model = vx.DenseModel(data, [role], (0, thickness - surface, 0), scale).to_sparse()
        return vx.Entity("water", "ground", model, {"minecraft": {"water": "water[level=0]"}})

    def _add(self, name: str, surface: Surface) -> _Coat:
        coat = _Coat(surface, len(self._roles) + 1, stream(self._seed, folded(name)))
        for color in surface.colors:
            role = vx.Role(f"ground.{len(self._roles) + 1}", name, vx.rgb(color), surface.substance)
            self._roles.append(role)
            self._blocks |= {role.id: surface.block} if surface.block else {}
        return coat

    def _strata(self, levels: NDArray[np.int16], scale: int) -> NDArray[np.uint8]:
        """Give the bedrock's value at each height in voxels. It lies in bands, which show at a tile's edge."""
        tones = gk.hash01(self._seed, np.floor(levels / (_STRATUM * scale))) * len(_BEDROCK.colors)
        return self._bedrock.first_value + tones.astype(np.uint8)

    def _surface_values(self, x: Floats, z: Floats) -> NDArray[np.uint8]:
        noise, sites = gk.Noise(self._seed), Sites(self._terrain, self._shade, x, z)
        broad, specks = noise.value((x, z), 1 / _TONE_SIZE), noise.value((x, z), 1 / _SPECK_SIZE, layer=1)
        tones = gk.smoothstep(0.2, 0.8, gk.mix(broad, specks, _SPECKLE))
        blur = 1.5 * (noise.value((x, z), 1 / _FRAY_SIZE, layer=2) + specks - 1)

        def values_of(coat: _Coat) -> NDArray[np.uint8]:
            count = len(coat.surface.colors)
            return coat.first_value + np.minimum((tones * count).astype(np.uint8), count - 1)

        values = values_of(self._bare)
        for coat in self._coats:
            np.copyto(values, values_of(coat), where=sites.suit(coat.surface, coat.seed, blur))
        np.copyto(values, values_of(self._path), where=self._terrain.freedom(x, z) < 0.5 + 0.25 * np.clip(blur, -1, 1))
        return values


def _strips(piece: Tile) -> list[Tile]:
    """Cut a piece across x, to keep temporary arrays small."""
    return [piece._replace(x=piece.x + x, width=1) for x in range(piece.width)]
