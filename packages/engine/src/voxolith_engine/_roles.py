"""Roles: what a voxel is, as against the colour that it is shown in."""

import colorsys
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal

from ._errors import VoxolithError, brief, unknown_name

Color = tuple[float, float, float]
Substance = Literal["stone", "soil", "wood", "leaf", "grass", "moss", "flower", "fruit", "fungus", "snow", "other"]

MAX_ROLES = 255
_HEX_COLOR = re.compile(r"#?([0-9a-fA-F]{6})")
_HUES, _GREY_BELOW = 6, 0.2  # of the saturation
_MATERIAL_RANGES = {"metallic": (0, 1), "roughness": (0, 1), "opacity": (0, 1), "emission": (0, 1000), "ior": (1, 10)}


@dataclass(frozen=True)
class Material:
    """How a surface meets the light, in the terms of physically based rendering. The defaults are matt paint."""

    metallic: float = 0.0
    """From 0 to 1."""
    roughness: float = 1.0
    """From 0, a mirror, to 1."""
    opacity: float = 1.0
    """From 0 to 1. Below 1 it is glass, and what lies behind it can be seen."""
    emission: float = 0.0
    """The light that it gives, as a multiple of its colour. It may pass 1."""
    ior: float = 1.5
    """The index of refraction, from 1 up."""

    def __post_init__(self) -> None:
        for name, (low, high) in _MATERIAL_RANGES.items():
            value = getattr(self, name)
            if not (isinstance(value, Real) and low <= float(value) <= high):
                raise VoxolithError(f"A material's {name} must be from {low} to {high:,}, not {brief(value)}.")


@dataclass(frozen=True)
class Role:
    """One kind of voxel. A model's voxel value `v` stands for `model.roles[v - 1]`."""

    id: str
    name: str
    color: Color
    """The default colour: sRGB, each part in 0..1."""
    substance: Substance = "other"
    """What exporters map to a game's materials."""
    loose: bool = False
    """Whether the role may float free at finer scales, as single leaves do."""
    index: int | None = field(default=None, kw_only=True, compare=False)
    """Its place in the palette of a `.vox` file, from 1 to 255, which some games take for its material."""
    material: Material | None = field(default=None, kw_only=True)
    """`None` is matt paint."""

    @property
    def base_id(self) -> str:
        """The id that it shares with its twins. Palette index 9 is `color.ff0000-9` if an earlier one is as red."""
        return self.id if self.index is None else self.id.removesuffix(f"-{self.index}")

    @property
    def family(self) -> str:
        """What it is a tone of: `cap.dark` of `cap`, and an artist's `color.8f1a14` of its hue."""
        name = self.id.partition(".")[0]
        if name != "color":
            return name
        hue, saturation, value = colorsys.rgb_to_hsv(*self.color)
        return f"grey {round(value)}" if saturation < _GREY_BELOW else f"hue {round(hue * _HUES) % _HUES}"


def rgb(text: str) -> Color:
    """Read a colour written `#rrggbb` or `rrggbb`."""
    match = _HEX_COLOR.fullmatch(text.strip()) if isinstance(text, str) else None
    if not match:
        raise VoxolithError(f"{brief(text)} is not a colour: write six hex digits, as in '#5a9130'.")
    red, green, blue = bytes.fromhex(match[1])
    return red / 255, green / 255, blue / 255


def hex_color(color: Color) -> str:
    """Write a colour as `#rrggbb`."""
    return "#" + bytes(round(part * 255) for part in color).hex()


def recolor(roles: Sequence[Role], colors: Mapping[str, Color | str]) -> tuple[Role, ...]:
    """Copy some roles with other colours.

    Args:
        roles: The roles, such as `model.roles`.
        colors: New colours by role id, as `"#rrggbb"` or three floats from 0 to 1. A role that is not named here takes
            the colour given for its `base_id`, if there is one.
    """
    if not isinstance(roles, Iterable):
        raise VoxolithError(f"recolor takes roles, not {brief(roles)}. An entity or a model has with_colors.")
    if not isinstance(colors, Mapping):
        raise VoxolithError(f"Colours must map role ids to colours, not be {brief(colors)}.")
    by_id = {role.id: role for role in roles}
    for role_id in colors:
        if role_id not in by_id:
            raise unknown_name("role", role_id, by_id)
    keys = (role.id if role.id in colors else role.base_id for role in roles)
    return tuple(  # `replace` would take twice as long, and every model is recoloured
        type(role)(**vars(role) | {"color": as_color(colors[key])}) if key in colors else role
        for role, key in zip(roles, keys, strict=True)
    )


def as_color(color: Color | str) -> Color:
    """Check a colour that is given as three floats or as `#rrggbb`."""
    if isinstance(color, str):
        return rgb(color)
    try:
        red, green, blue = (float(part) for part in color)
        if all(0 <= part <= 1 for part in (red, green, blue)):
            return red, green, blue
    except (TypeError, ValueError, OverflowError):
        pass
    raise VoxolithError(f"{brief(color)} is not a colour: give '#rrggbb', or three numbers from 0 to 1.")
