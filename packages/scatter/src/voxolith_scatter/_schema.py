"""What a scene file may say. Lengths are in metres."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import voxolith_engine as vx

Season = Literal["spring", "summer", "autumn", "winter"]
_PAIR = vx.count_between(2, 2)
_Shares = Annotated[tuple[vx.Share, ...], _PAIR]
_Distance = Annotated[float, vx.between(0, 100)]
_Wavelength = Annotated[float, vx.between(0.5, 10_000)]
_Altitude = Annotated[float, vx.between(-1000, 1000)]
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
    altitude: Annotated[tuple[_Altitude, ...], _PAIR] | None = None
    """Above the water, or above 0 if there is none."""
    share: vx.Share = 1
    """The part of such land that it takes, in patches."""
    patch_size: _Wavelength = 10
    seasons: tuple[Season, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Surface(Habitat):
    """One thing that the ground is covered with."""

    colors: Annotated[tuple[str, ...], vx.count_between(1, 6)]
    substance: vx.Substance = "soil"
    block: str | None = None
    """For Minecraft."""


@dataclass(frozen=True, kw_only=True)
class Ground:
    """The shape of the land, and its surfaces, of which later ones lie over earlier ones."""

    kind: Literal["terrain", "flat", "none"] = "terrain"
    height_map: str | None = None
    relief: _Distance = 4
    """From the valleys to the hilltops, or from black to white."""
    hill_size: _Wavelength = 60
    ridges: vx.Share = 0
    ledges: _Distance = 0
    """The height of the steps into which hillsides break."""
    water: _Altitude | None = None
    """The height of its surface."""
    stream_width: _Distance = 0
    scale: Annotated[int, vx.between(1, 16)] = 8
    water_color: str = "#3f86a0"
    path_color: str = "#93794f"
    surfaces: dict[str, Surface] = field(default_factory=dict)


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
    """The land that the mask and the height map show, from 0."""
    ground: Ground = field(default_factory=Ground)
    layers: dict[str, Layer] = field(default_factory=dict)
