"""What a scene file may say. Lengths are in metres."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import voxolith_engine as vx

from ._tile import Tile

Season = Literal["spring", "summer", "autumn", "winter"]
_PAIR = vx.count_between(2, 2)
_Shares = Annotated[tuple[vx.Share, ...], _PAIR]
_Distance = Annotated[float, vx.between(0, 100)]
_Wavelength = Annotated[float, vx.between(0.5, 10_000)]
_Altitude = Annotated[float, vx.between(-10_000, 10_000)]
_Altitudes = Annotated[tuple[_Altitude, ...], _PAIR]
_Place = Annotated[tuple[Annotated[float, vx.between(-20_000, 20_000)], ...], _PAIR]
_Colors = Annotated[tuple[str, ...], vx.count_between(1, 6)]
_Names = Annotated[tuple[str, ...], vx.count_between(1, 16)]


@dataclass(frozen=True, kw_only=True)
class Habitat:
    """Where something is found. Each pair is a least and a most, and all of them must hold."""

    grove: _Shares | None = None
    """From 0, the middle of a clearing, to 1, the heart of a grove. Each tenth is about a tenth of the land."""
    shade: _Shares | None = None
    """From 0, open sky, to 1, under the middle of a crown."""
    slope: Annotated[tuple[Annotated[float, vx.between(0, 90)], ...], _PAIR] | None = None
    """In degrees."""
    altitude: _Altitudes | None = None
    """Above the nearest water, or above 0 if there is none."""
    elevation: _Altitudes | None = None
    """Above 0."""
    sun: _Shares | None = None
    """From 0, a steep slope that faces north (-z), through 0.5 on the level, to 1, one that faces south."""
    moisture: _Shares | None = None
    """In a world: from 0, its driest place, to 1, its wettest. Each tenth is about a tenth of the land."""
    biome: str | None = None
    """In a world: the one of its biomes to keep to."""
    share: vx.Share = 1
    """The part of such land that it takes, in patches."""
    patch_size: _Wavelength = 10
    seasons: tuple[Season, ...] | None = None


RANGES = ("grove", "shade", "slope", "altitude", "elevation", "sun", "moisture")
"""The keys of a habitat that have a least and a most."""


def is_in_season(habitat: Habitat, season: str) -> bool:
    """Tell whether something is there at all in a season."""
    return habitat.seasons is None or season in habitat.seasons


@dataclass(frozen=True, kw_only=True)
class Surface(Habitat):
    """One thing that the ground is covered with."""

    colors: _Colors
    bands: _Distance = 0
    """If not 0, the colours lie in level bands of this thickness, and not in blotches."""
    substance: vx.Substance = "soil"
    block: str | None = None
    """For Minecraft."""
    sward: Annotated[float, vx.between(0, 1)] | None = None
    """The height of the blades that Godot and a browser draw on it. Grass and moss have some anyway."""
    blooms: Annotated[tuple[str, ...], vx.count_between(0, 3)] = ()
    """The colours of small flowers on those blades."""
    flowering: vx.Share = 0.1
    """How thickly they stand."""


_BEDROCK = Surface(colors=("#85796a", "#948876", "#786e62", "#a09480"), bands=0.5, substance="stone", block="stone")


@dataclass(frozen=True, kw_only=True)
class Ground:
    """The shape of the land, and its surfaces, of which later ones lie over earlier ones."""

    kind: Literal["terrain", "flat", "none"] = "terrain"
    height_map: str | None = None
    encoding: Literal["grey", "terrarium", "mapbox"] = "grey"
    heights: Annotated[tuple[Annotated[float, vx.between(-100_000, 100_000)], ...], _PAIR] | None = None
    """What a height map's black and white stand for, in place of 0 and the relief."""
    relief: Annotated[float, vx.between(0, 1000)] = 4
    """From the valleys to the hilltops, or from black to white."""
    hill_size: _Wavelength = 60
    ridges: vx.Share = 0
    ledges: _Distance = 0
    """The height of the steps into which hillsides break."""
    water: _Altitude | None = None
    """The height of its surface."""
    stream_width: _Distance = 0
    """In a world: that of a river which drains a square kilometre."""
    scale: Annotated[int, vx.between(1, 16)] = 8
    water_color: str = "#3f86a0"
    path_color: str = "#93794f"
    bedrock: Surface = _BEDROCK
    surfaces: dict[str, Surface] = field(default_factory=dict)

    @property
    def water_level(self) -> float | None:
        """The height of the water as it is drawn, on top of a voxel."""
        return None if self.water is None or self.kind != "terrain" else round(self.water * self.scale) / self.scale


@dataclass(frozen=True, kw_only=True)
class Landform:
    """How water shapes a world. The keys of `Ground` give the sizes."""

    form: Literal["valley", "island", "upland"] = "valley"
    lowland: Annotated[float, vx.between(0, 0.9)] = 0.35
    """The share of the land on which no mountains rise."""
    steepness: Annotated[float, vx.between(10, 70)] = 38
    """The degrees at which a mountain's side comes to rest."""
    plateau: Annotated[float, vx.between(0, 0.9)] = 0
    """The share of the land that is level at the top."""
    cliffs: vx.Share = 0.3
    """The share of the hillsides that break into ledges, and of the coast that falls sheer."""
    flood_plain: Annotated[float, vx.between(0, 20)] = 4
    """The depth of the silt that large rivers leave in their valleys."""
    catchment: Annotated[float, vx.between(0.5, 10_000)] = 2
    """The hectares that feed a spring."""
    meander: vx.Share = 1
    lakes: Annotated[float, vx.between(0, 30)] = 1
    """On each square kilometre."""
    lake_size: Annotated[float, vx.between(20, 300)] = 80
    treeline: _Altitude | None = None


@dataclass(frozen=True, kw_only=True)
class Layer(Habitat):
    """Some species that grow in the same places."""

    species: _Names
    density: Annotated[float, vx.between(0, 2000)]
    """Tries on each 100 square metres."""
    spacing: _Distance = 0
    stages: _Names | None = None
    variants: Annotated[int, vx.between(1, 16)] = 1
    sizes: Annotated[tuple[Annotated[float, vx.between(0.1, 10)], ...], _PAIR] = (1, 1)
    season: Season | None = None
    values: dict[str, Any] = field(default_factory=dict)
    scale: Annotated[float, vx.between(0.5, 200)] | None = None
    near: str | None = None
    within: _Distance = 5
    downhill: bool = False
    floats: bool = False
    faces_downhill: bool = False
    mask: str | None = None


@dataclass(frozen=True, kw_only=True)
class Site:
    """Level, clear ground."""

    at: _Place | None = None
    """Its middle. Without it, a gentle, dry place near water is chosen."""
    size: Annotated[tuple[Annotated[float, vx.between(1, 300)], ...], _PAIR] = (20, 20)


@dataclass(frozen=True, kw_only=True)
class Path:
    """A way that finds its own course."""

    through: Annotated[tuple[str | _Place, ...], vx.count_between(2, 32)]
    """Places, the names of sites and props, or `SUMMIT`."""
    width: Annotated[float, vx.between(0.5, 10)] = 2
    grade: Annotated[float, vx.between(0.05, 1)] = 0.25
    """The most that it climbs in a metre."""
    crossing: Literal["ford", "stones", "bridge"] | None = None
    """Without it, each water is crossed as its size asks."""


SUMMIT = "summit"
"""The highest place that a path can climb to."""


@dataclass(frozen=True, kw_only=True)
class Prop:
    """One model, put in its place by hand."""

    model: str
    at: str | _Place
    """A place, or the name of a site."""
    yaw: Literal[0, 90, 180, 270] = 0
    seed: Annotated[int, vx.between(0, vx.MAX_SEED)] | None = None
    height: Annotated[float, vx.between(0.01, 200)] | None = None
    values: dict[str, Any] = field(default_factory=dict)
    scale: Annotated[float, vx.between(0.5, 200)] | None = None


@dataclass(frozen=True, kw_only=True)
class Biome(Habitat):
    """One kind of country in a world. Later biomes lie over earlier ones, and the first takes what is left."""

    surfaces: dict[str, Surface] = field(default_factory=dict)
    layers: dict[str, Layer] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Sky:
    """What a walker sees over the land, in Godot and in a browser."""

    hour: Annotated[float, vx.between(7.5, 16.5)] = 16.1
    skyline: Literal["none", "hills", "peaks", "mesas", "isles"] = "hills"
    """The ranges that are painted on it."""


@dataclass(frozen=True, kw_only=True)
class Games:
    """The biomes of each game in which a pack grows the scene."""

    minecraft: tuple[str, ...] = ()
    luanti: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A whole scene, with what it extends already laid under it."""

    name: str = "landscape"
    description: str = ""
    needs: tuple[str, ...] = ()
    """The distributions that have its species."""
    season: Season = "summer"
    grove_size: _Wavelength = 40
    mask: str | None = None
    map_size: Annotated[tuple[Annotated[float, vx.between(1, 100_000)], ...], _PAIR] | None = None
    """The size of a world, and the land that the mask and the height map show."""
    map_origin: _Place | None = None
    palette: str | tuple[str, ...] | None = None
    occlusion: bool = True
    """Whether meshes and ground are darker where they see less of the sky."""
    ground: Ground = field(default_factory=Ground)
    land: Landform | None = None
    """What makes the scene a world."""
    biomes: dict[str, Biome] = field(default_factory=dict)
    layers: dict[str, Layer] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    paths: dict[str, Path] = field(default_factory=dict)
    props: dict[str, Prop] = field(default_factory=dict)
    sky: Sky = field(default_factory=Sky)
    games: Games = field(default_factory=Games)

    @property
    def whole(self) -> Tile | None:
        """A world's map. A biome is endless."""
        return Tile(0, 0, int(self.map_size[0]), int(self.map_size[1])) if self.land and self.map_size else None
