"""Roles: what a voxel is, as against the colour that it is shown in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ._errors import VoxolithError, brief, unknown_name

Color = tuple[float, float, float]
Substance = Literal["stone", "soil", "wood", "leaf", "grass", "moss", "flower", "fruit", "fungus", "snow", "other"]

MAX_ROLES = 255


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


def rgb(text: str) -> Color:
    """Read a colour written `#rrggbb` or `rrggbb`."""
    match = re.fullmatch(r"#?([0-9a-fA-F]{6})", text.strip()) if isinstance(text, str) else None
    if not match:
        raise VoxolithError(f"{brief(text)} is not a colour: write six hex digits, as in '#5a9130'.")
    red, green, blue = bytes.fromhex(match[1])
    return red / 255, green / 255, blue / 255


def hex_color(color: Color) -> str:
    """Write a colour as `#rrggbb`."""
    return "#" + bytes(round(part * 255) for part in color).hex()


def recolor(roles: Sequence[Role], colors: Mapping[str, Color | str]) -> tuple[Role, ...]:
    """Give some of `roles` other colours. `colors` maps a role's id to three floats or to `#rrggbb`."""
    if not isinstance(colors, Mapping):
        raise VoxolithError(f"Colours must map role ids to colours, not be {brief(colors)}.")
    by_id = {role.id: role for role in roles}
    for role_id in colors:
        if role_id not in by_id:
            raise unknown_name("role", role_id, by_id)
    return tuple(replace(role, color=_as_color(colors[role.id])) if role.id in colors else role for role in roles)


def _as_color(color: Color | str) -> Color:
    if isinstance(color, str):
        return rgb(color)
    try:
        red, green, blue = (float(part) for part in color)
        if all(0 <= part <= 1 for part in (red, green, blue)):
            return red, green, blue
    except (TypeError, ValueError, OverflowError):
        pass
    raise VoxolithError(f"{brief(color)} is not a colour: give '#rrggbb', or three numbers from 0 to 1.")
