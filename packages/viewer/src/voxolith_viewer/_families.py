"""Roles that are shades of one thing, and are recoloured together."""

import colorsys
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, get_args

import voxolith_engine as vx

# Of a whole turn. Any more, and the dead leaves of a crown that is made red would turn purple.
_MOST_HUE_SHIFT = 0.025


class Family(NamedTuple):
    """Some roles. Its `lead` takes the very colour that is picked."""

    name: str
    lead: vx.Role
    roles: Sequence[vx.Role]

    def shades_of(self, picked: vx.Color) -> dict[str, str]:
        """Give each role the colour that is to `picked` as its own is to the lead's."""
        return {role.id: vx.hex_color(_shade(role.color, self.lead.color, picked)) for role in self.roles}


def families_of(roles: Sequence[vx.Role]) -> list[Family]:
    """Group some roles. One that is of another substance, or named after one as `bark.moss` is, is no mere shade."""
    groups: dict[tuple[str, ...], list[vx.Role]] = {}
    for role in roles:
        named = [word for word in role.id.split(".")[1:] if word in get_args(vx.Substance)]
        groups.setdefault((role.family, role.substance, *named), []).append(role)
    return [_family(group) for group in groups.values()]


def _family(roles: Sequence[vx.Role]) -> Family:
    columns = zip(*(role.id.split(".") for role in roles), strict=False)
    stem = ".".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
    by_id = {role.id: role for role in roles}
    middling = sorted(roles, key=lambda role: sum(role.color))[len(roles) // 2]
    lead = by_id.get(stem) or by_id.get(f"{stem}.mid", middling)
    if stem in by_id:
        return Family(lead.name, lead, roles)
    is_by_hue = lead.family != lead.id.partition(".")[0]
    return Family(f"Like {lead.name}" if is_by_hue else stem.replace(".", " ").capitalize(), lead, roles)


def _shade(own: vx.Color, lead: vx.Color, picked: vx.Color) -> vx.Color:
    hues, lightnesses, saturations = zip(*(colorsys.rgb_to_hls(*color) for color in (own, lead, picked)), strict=True)
    shift = (hues[0] - hues[1] + 0.5) % 1 - 0.5
    hue = hues[2] + min(max(shift, -_MOST_HUE_SHIFT), _MOST_HUE_SHIFT)
    # Added, since a ratio to a nearly grey lead would be huge; and less as the pick is greyer, so that grey stays grey.
    weight = 1 if saturations[2] >= saturations[1] else saturations[2] / saturations[1]
    saturation = min(max(saturations[2] + weight * (saturations[0] - saturations[1]), 0), 1)
    return colorsys.hls_to_rgb(hue % 1, _stretched(*lightnesses), saturation)


def _stretched(own: float, lead: float, picked: float) -> float:
    """Map 0 to 1 onto itself, so that `lead` lands on `picked`."""
    if own == lead:
        return picked
    return picked * own / lead if own < lead else 1 - (1 - picked) * (1 - own) / (1 - lead)
