"""A design as the query of an address, and back.

Reading takes edits too, such as `seed` or `set.shape.height` beside `code`. Writing folds them into the code, so a
design has one address. Nothing in an address is ever taken for a path.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from reprlib import repr as brief
from typing import cast

import voxolith_engine as vx
from voxolith_scatter import BIOMES, WORLDS

from ._design import Design, Generated, Land, Opened, opening_state
from ._families import families_of
from ._memory import recall_colors
from ._notes import note, taking_notes
from ._uploads import Uploads

Query = Mapping[str, str]

VALUE, BASE, COLOR, FAMILY = "set.", "base.", "color.", "family."
"""What stands before a parameter's path (for its value, and for its species' own), and before a role's id."""
NATIVE_GRID = "native"
SEED = vx.ParamSpec("seed", "int", "Seed", "Which individual.", "", 1, vx.MAX_SEED)
SEASON = vx.ParamSpec("season", "enum", "Season", "", "", options=("spring", "summer", "autumn", "winter"))
SIDES = {
    "biome": vx.ParamSpec("area", "int", "Side in metres", "How large a square of land to show.", "", 16, 128, 8),
    "world": vx.ParamSpec("size", "int", "Side in metres", "A smaller world is made sooner.", "", 100, 2000, 100),
}
USUAL_SEASON, USUAL_SIDES = "summer", {"biome": 48, "world": 1000}


def read_address(query: Query, uploads: Uploads) -> Design:
    """Check a query, and give its design."""
    if "paste" in query:
        return _read_pasted(query, uploads)
    if "world" in query:
        return _read_land(query, "world", WORLDS)
    if "biome" in query:
        return _read_land(query, "biome", BIOMES)
    if "file" not in query:
        return read_generated(query)
    entity = uploads.find(query["file"])
    colors = _read_colors(query, entity.model.roles)
    if "recall" in query and (recalled := recall_colors(query["file"], entity.model.roles)):
        note("This file has the colours that you last gave it. Reset all brings back its own.")
        colors = recalled | colors
    opened = Opened(query["file"], entity, colors)
    return _tuned(opened) if "tune" in query else opened


def write_address(design: Design) -> dict[str, str]:
    """Give the query that holds all of a design."""
    if isinstance(design, Land):
        side = {SIDES[design.kind].path: str(design.side)}
        return {design.kind: design.name, "seed": str(design.seed), "season": design.season, **side}
    colors = {COLOR + role: color.removeprefix("#") for role, color in design.colors.items()}
    if isinstance(design, Opened):
        return {"file": design.key, **colors}
    scale = {"scale": number_text(design.scale)} if design.scale else {}
    bases = {BASE + path: _value_text(value) for path, value in design.species_values.items()}
    bases |= {"base-scale": number_text(design.species_scale)} if design.species_scale else {}
    return {"code": design.code, **scale, **colors, **bases}


def number_text(number: float) -> str:
    """Write a number exactly, and a whole one without a point."""
    return repr(float(number)).removesuffix(".0")


def read_number(name: str, text: str) -> float:
    """Read a number, or say which one is wrong."""
    try:
        return float(text)
    except ValueError:
        raise vx.VoxolithError(f"The {name} must be a number, not {brief(text)}.") from None


def _value_text(value: vx.Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _read_land(query: Query, kind: str, names: Sequence[str]) -> Land:
    if query[kind] not in names:
        raise vx.unknown_name(kind, query[kind], names)
    seed, season = SEED.parse(query.get("seed", "1")), SEASON.parse(query.get("season", USUAL_SEASON))
    side = SIDES[kind].parse(query.get(SIDES[kind].path, USUAL_SIDES[kind]))
    return Land(query[kind], int(seed), str(season), int(side))


def _read_pasted(query: Query, uploads: Uploads) -> Generated:
    """Open the code in `paste` with the colours of the design beside it, and its scale if the generator is the same."""
    state = vx.decode(query["paste"])
    kept = {COLOR + role: color for role, color in _under(COLOR, query).items()}
    if "file" in query:
        entity = uploads.find(query["file"])
        kept = {COLOR + role: color for role, color in _colors_saved_in(entity).items()} | kept
    if "code" in query and "kept-scale" in query and vx.decode(query["code"]).generator == state.generator:
        kept["kept-scale"] = query["kept-scale"]
    return read_generated({"code": query["paste"], **kept})


def read_generated(query: Query) -> Generated:
    """Check a query that names a code or a preset."""
    start, height = _starting_state(query), query.get("height")
    seed = int(SEED.parse(query["seed"])) if "seed" in query else None
    state = vx.resolve(start, seed=seed, values=_under(VALUE, query), height=cast("vx.Height | None", height))
    own = vx.resolve(start, values=_under(BASE, query)).values if state.species else {}
    design = Generated(state, species_values={path: own[path] for path in own if own[path] != state.values[path]})
    if state.species and "base-scale" in query:
        with taking_notes():  # an edit may leave it unsuited, which matters only if it is the scale in use
            design = replace(design, species_scale=_read_scale({"kept-scale": query["base-scale"]}, design))
    return replace(design, scale=_read_scale(query, design), colors=_read_colors(query, design.roles))


def _starting_state(query: Query) -> vx.State:
    """Give a code's state. A preset starts again from its own values, with the code's seed."""
    held = vx.decode(query["code"]) if "code" in query else None
    if "preset" in query:
        if (found := vx.find_preset(query["preset"])) is None:
            presets = [name for generator in vx.discover().generators.values() for name in generator.presets]
            raise vx.unknown_name("preset", query["preset"], presets)
        return opening_state(*found, held.seed if held else 1)
    if held is None:
        raise vx.VoxolithError("This address names no model. Pick one from the gallery.")
    return held


def _read_scale(query: Query, design: Generated) -> float | None:
    """Read `scale`, which must suit the design, or `kept-scale`, which is left over from another and need not."""
    text = query.get("scale", query.get("kept-scale", NATIVE_GRID))
    if text == NATIVE_GRID:
        return None
    try:
        return vx.check_scale(design.generator, read_number("scale", text), design.state)
    except vx.VoxolithError as error:
        if "scale" in query:
            raise
        note(f"{error} It is now on its native grid.")
        return None


def _read_colors(query: Query, roles: Sequence[vx.Role]) -> dict[str, str]:
    """Read the colours of the roles that there are, and say which others are left behind."""
    colors = {role: vx.hex_color(vx.rgb(text)) for role, text in _under(COLOR, query).items()}
    families = {family.lead.id: family for family in families_of(roles)}
    for lead, text in _under(FAMILY, query).items():
        if lead not in families:
            raise vx.unknown_name("family of colours", lead, families)
        colors |= families[lead].shades_of(vx.rgb(text))
    return _colors_for(roles, colors)


def _colors_for(roles: Sequence[vx.Role], colors: Mapping[str, str]) -> dict[str, str]:
    if lost := sorted(colors.keys() - {role.id for role in roles}):
        note(f"This model has no role for your colour of {', '.join(lost)}. Undo brings it back.")
    return {role.id: colors[role.id] for role in roles if role.id in colors}


def _tuned(opened: Opened) -> Generated:
    """Give the design that a file's share code holds, at the file's scale and in the colours that it is shown in."""
    if opened.entity.code is None:
        raise vx.VoxolithError(f"{opened.entity.id!r} holds no share code.")
    design = Generated(vx.decode(opened.entity.code))
    colors = _colors_saved_in(opened.entity) | dict(opened.colors)
    scale = opened.entity.model.voxels_per_metre
    is_native = design.state.height in (None, "design") and scale == vx.NATIVE_SCALE
    kept = None if is_native else _read_scale({"kept-scale": number_text(scale)}, design)
    return Generated(design.state, kept, _colors_for(design.roles, colors))


def _colors_saved_in(entity: vx.Entity) -> dict[str, str]:
    """Give the colours in which a file differs from what its share code makes."""
    try:
        roles = () if entity.code is None else vx.roles_of(vx.decode(entity.code))
    except vx.VoxolithError:  # its generator is not installed
        return {}
    own = {role.id: vx.hex_color(role.color) for role in roles}
    saved = {role.id: vx.hex_color(role.color) for role in entity.model.roles if role.id in own}
    return {role: color for role, color in saved.items() if color != own[role]}


def _under(prefix: str, query: Query) -> dict[str, str]:
    return {key.removeprefix(prefix): value for key, value in query.items() if key.startswith(prefix)}
