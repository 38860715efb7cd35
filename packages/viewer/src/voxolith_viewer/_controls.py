"""The controls of a design, as data. Each has the `key` that edits it in an address, and the `base` that resets it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import voxolith_engine as vx

from ._address import (
    COLOR,
    FAMILY,
    NATIVE_GRID,
    SEASON,
    SEED,
    SIDES,
    USUAL_SEASON,
    USUAL_SIDES,
    VALUE,
    number_text,
)
from ._design import Design, Generated, Land, Opened, foremost_choices
from ._families import Family, families_of

Control = dict[str, Any]
Section = dict[str, Any]

_USUAL_SCALES = (1, 2, 5, 10, 20, 50, 100)
_SCALES_OF_SMALL_THINGS = (200, 500, 1000)
# The scales on offer for a height in metres are those that make the model this many voxels tall.
_FEWEST_VOXELS, _MOST_VOXELS = 2, 2000


def sections_of(design: Design) -> list[Section]:
    """List a design's controls, in titled groups."""
    if isinstance(design, Land):
        season = _declared(SEASON, design.season, USUAL_SEASON)
        side = _declared(SIDES[design.kind], design.side, USUAL_SIDES[design.kind])
        return [_section("", [_seed(design.seed), season, side | {"isSlow": True}])]
    colors = _colors(design.roles, design.colors)
    return colors if isinstance(design, Opened) else [*_generated(design), *colors]


def _generated(design: Generated) -> list[Section]:
    state, specs = design.state, design.generator.params
    base, foremost = design.untouched, foremost_choices(design.generator)
    controls = {spec: _declared(spec, state.values[spec.path], base.values[spec.path], VALUE) for spec in specs}
    first = [_preset(design), _seed(state.seed), *map(controls.pop, foremost), _height(design, base), _scale(design)]
    groups = dict.fromkeys(spec.group for spec in controls)
    return [
        _section("", first),
        *(_section(group or "Parameters", [controls[s] for s in controls if s.group == group]) for group in groups),
    ]


def _section(title: str, controls: list[Control]) -> Section:
    return {"title": title, "controls": controls}


def _declared(spec: vx.ParamSpec, value: vx.Value, base: vx.Value, prefix: str = "") -> Control:
    hint = f"{spec.help} ({spec.path})".strip() if prefix else spec.help
    options = [[option, option] for option in spec.options]
    return asdict(spec) | {"key": prefix + spec.path, "help": hint, "options": options, "value": value, "base": base}


def _seed(seed: int) -> Control:
    return {"key": "seed", "kind": "seed", "label": SEED.label, "help": SEED.help, "value": seed, "max": SEED.max}


def _preset(design: Generated) -> Control:
    generator, state = design.generator, design.state
    options = [[f"{generator.id}:{name}", name] for name in generator.presets]
    return {
        "key": "preset",
        "kind": "enum",
        "label": "Preset",
        "help": "Start again from another preset of this generator, with the same seed.",
        "options": [["", "your species"], *options] if state.species else options,
        "value": "" if state.species else f"{generator.id}:{state.preset}",
    }


def _height(design: Generated, base: vx.State) -> Control:
    return {
        "key": "height",
        "kind": "amount",
        "label": "Real height",
        "help": "How tall it is, in metres. Life size is its size in nature. As designed, a design unit is 0.1 m.",
        "unit": "Metres tall",
        "options": [["life", "Life size"], ["design", "As designed"]],
        "value": _height_text(design.state.height),
        "base": _height_text(base.height),
    }


def _height_text(height: vx.Height | None) -> str:
    return "design" if height is None else height if isinstance(height, str) else number_text(height)


def _scale(design: Generated) -> Control:
    usual = {*_USUAL_SCALES, *design.generator.scales, *(_SCALES_OF_SMALL_THINGS if design.state.height else ())}
    scales = [number_text(scale) for scale in sorted(usual) if _suits(design, scale)]
    return {
        "key": "scale",
        "kind": "amount",
        "label": "Scale",
        "help": "Voxels per metre. Pick a usual scale, or type any number, whole or not.",
        "unit": "Voxels per metre",
        "options": [[NATIVE_GRID, "Native grid"], *([scale, f"{scale} / m"] for scale in scales)],
        "value": number_text(design.scale) if design.scale else NATIVE_GRID,
        "base": number_text(design.species_scale) if design.species_scale else NATIVE_GRID,
    }


def _suits(design: Generated, scale: float) -> bool:
    if isinstance(design.state.height, float):  # its limits are known only once it is built
        return _FEWEST_VOXELS <= scale * design.state.height <= _MOST_VOXELS
    try:
        vx.check_scale(design.generator, scale, design.state)
    except vx.VoxolithError:
        return False
    return True


def _colors(roles: Sequence[vx.Role], colors: Mapping[str, str]) -> list[Section]:
    """Give a picker for each family, and in a closed section one for each of their shades."""
    shown = {role.id: vx.hex_color(role.color) for role in vx.recolor(roles, colors)}
    families = families_of(roles)
    wholes = [_family(one, shown) if len(one.roles) > 1 else _color(one.lead, one.name, shown) for one in families]
    shades = [
        _color(role, f"{role.name} alone" if role.name == family.name else role.name, shown)
        for family in families
        for role in family.roles
        if len(family.roles) > 1
    ]
    return [_section("Colours", wholes), *([_section("Single shades", shades) | {"isClosed": True}] if shades else [])]


def _color(role: vx.Role, label: str, shown: Mapping[str, str]) -> Control:
    return {
        "key": COLOR + role.id,
        "kind": "color",
        "roles": [role.id],
        "label": label,
        "help": role.id,
        "value": shown[role.id],
        "base": vx.hex_color(role.color),
    }


def _family(family: Family, shown: Mapping[str, str]) -> Control:
    ids = [role.id for role in family.roles]
    return _color(family.lead, family.name, shown) | {
        "key": FAMILY + family.lead.id,
        "roles": ids,
        "help": f"These together, each in its own shade: {', '.join(ids)}",
    }
