"""What covers the ground, and the ground as voxels."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_formats import Coat

from .._habitat import Places
from .._maps import Map
from .._patches import patches
from .._schema import Scene, Surface, is_in_season
from .._terrain import Terrain
from .._tile import Floats, Tile, stream

_TURF = 0.3  # metres of a surface, above the subsoil
_SUBSOIL = 1.2  # metres, above the bedrock
_TONE_SIZE, _SPECK_SIZE, _FRAY_SIZE, _BIOME_PATCH_SIZE = 2.5, 0.3, 0.7, 7  # metres
_SPECKLE = 0.5  # of the choice of a tone
_SHEER = 2.0  # the rise over a metre beyond which nothing covers the bedrock
_PATH, _SOIL, _BEDROCK = range(3)  # the first coats
_PATH_TONES = (0.9, 1.0, 1.08)
_BARE = Surface(colors=("#6b5238", "#765c3f"), block="dirt")

Values = NDArray[np.uint8]


class _Coat(NamedTuple):
    surface: Surface
    values: Values
    seed: int


class GroundPainter:
    """Draws any piece of a scene's ground, at any scale."""

    def __init__(self, scene: Scene, seed: int, terrain: Terrain) -> None:
        self._terrain, self._seed = terrain, stream(seed, "ground")
        self._has_flowers = scene.season != "winter"
        self._roles: dict[tuple[str, str, str | None], vx.Role] = {}
        own = [self._add("soil", _BARE), self._add("bedrock", scene.ground.bedrock)]
        surfaces = scene.ground.surfaces.items()
        own += [self._add(name, surface) for name, surface in surfaces if is_in_season(surface, scene.season)]
        color = np.array(vx.rgb(scene.ground.path_color))
        tones = tuple(vx.hex_color(tuple(np.minimum(color * tone, 1))) for tone in _PATH_TONES)
        self._coats = [self._add("path", Surface(colors=tones, block="dirt_path")), *own]

    def ground(self, piece: Tile, shade: Map, scale: float, floor: float) -> vx.Entity:
        """Draw a piece, from a metre below its lowest point or below `floor`. Its anchor is its corner, at height 0."""
        x, z = piece.columns(scale)
        levels, roles = self._terrain.levels(x, z, scale).ground, list(self._roles.values())
        tops, bottom = self.surface_values(x, z, shade), int(min(float(levels.min()), floor * scale) - max(scale, 1))
        vx.check_budget(levels.size * (int(levels.max()) - bottom) / vx.BRICK**3)
        heights = np.arange(levels.max() - bottom, dtype=np.int16)
        depths = (levels - bottom).astype(np.int16)[:, None, :] - heights[:, None]
        is_stone = np.array([False, *(role.substance == "stone" for role in roles)])[tops]
        subsoil = np.where(is_stone, tops, self._coats[_SOIL].values[0])
        strata = self._bands(self._coats[_BEDROCK], (heights + (bottom + 0.5)) / scale)
        data = np.where(depths > _SUBSOIL * scale, strata[:, None], subsoil[:, None, :])
        np.copyto(data, tops[:, None, :], where=depths <= max(_TURF * scale, 1))
        data[depths <= 0] = 0
        model = vx.DenseModel(data, roles, (piece.x * scale % 1, -bottom, piece.z * scale % 1), scale).to_sparse()
        blocks = {role.id: block for (*_, block), role in self._roles.items() if block}
        return vx.Entity("ground", "ground", model, {"minecraft": blocks})

    def surface_values(self, x: Floats, z: Floats, shade: Map) -> Values:
        """Give the value of the top voxel at some places."""
        noise, (specks, blur) = gk.Noise(self._seed), self._fraying(x, z)
        tones = gk.smoothstep(0.2, 0.8, gk.mix(noise.value((x, z), 1 / _TONE_SIZE), specks, _SPECKLE))
        numbers, values = self._choose(x, z, shade, specks, blur), np.empty(x.shape, np.uint8)
        fray, mask = 0.25 * np.clip(blur, -1, 1), self._terrain.mask
        numbers[self._terrain.clearings.beyond_trails(x, z) <= fray] = _PATH
        if mask:
            numbers[mask.blackness(x, z) > 0.5 + fray] = _PATH
        for number in np.unique(numbers):
            coat, where = self._coats[number], numbers == number
            if coat.surface.bands:
                values[where] = self._bands(coat, self._terrain.land.height(x[where], z[where]))
            else:
                values[where] = _one_of(coat.values, tones[where])
        return values

    def coats(self) -> list[Coat]:
        """List what the ground may be covered with."""
        return [
            Coat(
                _rgb(one.colors),
                one.bands,
                one.substance,
                one.sward,
                _rgb(one.blooms),
                one.flowering * self._has_flowers,
            )
            for one, _, _ in self._coats
        ]

    def coats_at(self, x: Floats, z: Floats, shade: Map) -> Values:
        """Give the place in that list of the coat at some places, as if there were no paths."""
        specks, blur = self._fraying(x, z)
        numbers = self._choose(x, z, shade, specks, blur / 2)  # a shader frays them further
        is_stone = np.array([coat.surface.substance == "stone" for coat in self._coats])[numbers]
        is_sheer = sum(map(np.square, self._terrain.gradient(x, z))) > _SHEER**2
        return np.where(is_sheer & ~is_stone, np.uint8(_BEDROCK), numbers)

    def beyond_paths(self, x: Floats, z: Floats) -> Floats:
        """Give roughly the metres from the edge of a path, or of a mask's black. They are negative within."""
        metres, mask = self._terrain.clearings.beyond_trails(x, z), self._terrain.mask
        if not mask:
            return metres
        black = sum(mask.blackness(x + dx, z + dz) for dx, dz in product((-0.25, 0.25), repeat=2)) / 4
        return np.minimum(metres, 1.2 - 3 * black)

    def _fraying(self, x: Floats, z: Floats) -> tuple[Floats, Floats]:
        """Give fine specks from 0 to 1, and how far to shift the limits of habitats."""
        noise = gk.Noise(self._seed)
        specks = noise.value((x, z), 1 / _SPECK_SIZE, layer=1)
        return specks, 1.5 * (noise.value((x, z), 1 / _FRAY_SIZE, layer=2) + specks - 1)  # type: ignore[return-value]

    def _choose(self, x: Floats, z: Floats, shade: Map, specks: Floats, blur: Floats) -> Values:
        rolls = gk.mix(patches(self._seed, x, z, _BIOME_PATCH_SIZE, 3), specks, 0.25) if self._terrain.biomes else blur
        places, numbers = Places(self._terrain, shade, x, z, blur, rolls), np.full(x.shape, _SOIL, np.uint8)
        for number, coat in enumerate(self._coats[_BEDROCK + 1 :], _BEDROCK + 1):
            numbers[places.suit(coat.surface, coat.seed)] = number
        return numbers

    def _add(self, name: str, surface: Surface) -> _Coat:
        """Surfaces share the roles that they have in common, since a world's biomes have many."""
        looks = [(color, surface.substance, surface.block) for color in surface.colors]
        for look in looks:
            role = vx.Role(f"ground.{len(self._roles) + 1}", name, vx.rgb(look[0]), surface.substance)
            self._roles.setdefault(look, role)
        values = np.array([list(self._roles).index(look) + 1 for look in looks], np.uint8)
        return _Coat(surface, values, stream(self._seed, vx.fold_name(name)))

    def _bands(self, coat: _Coat, heights: NDArray[np.floating]) -> Values:
        """Give a coat's value at some heights. Coats with as many colours and bands as thick line up."""
        return _one_of(coat.values, gk.hash01(self._seed, np.floor(heights / max(coat.surface.bands, 0.01))))


def _rgb(colors: tuple[str, ...]) -> list[vx.Color]:
    return list(map(vx.rgb, colors))


def _one_of(values: Values, rolls: NDArray[np.floating]) -> Values:
    return values[np.minimum((rolls * len(values)).astype(np.uint8), len(values) - 1)]
