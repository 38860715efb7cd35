"""The downloads that each kind of design offers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from voxolith_formats import FORMATS

from ._design import Design, Generated, Land


class Format(NamedTuple):
    """One download. If it comes to several files, they are sent as a zip."""

    id: str
    suffix: str
    label: str
    help: str
    options: Mapping[str, Any] = {}
    """Keywords of `save`. The command has a flag of the same name for each."""
    may_be_solid: bool = False
    """Whether it holds voxels, so that filling a hollow model makes a difference."""


SHOWN: Mapping[str, Any] = {"game": True, "lods": 1, "collider": False}
"""The options of the mesh on the stage. Only a plant gets wind."""

GAME = Format(
    "game",
    ".glb",
    "Game files",
    "Three levels of detail, a collider, a plant's wind and a Godot scene.",
    {"game": True},
)
SHADERS = Format("wind", ".zip", "Wind shaders", "For three.js and for Godot. They sway any mesh that has wind.")
PICTURE = Format("png", ".png", "Picture", "A render of the model, as the stage frames it.")
SPECIES = Format(
    "toml", ".toml", "Species file", "The values, height and colours, to edit. It opens here as this very model."
)
SITE = Format("web", ".zip", "Web site", "The page that you walk in here. Any static host can serve it.")
GODOT = Format("godot", ".zip", "Godot project", "Open it in Godot 4, and press Play to walk in it.")
SCENE = Format("scene", ".toml", "Scene file", "The rules that make this land, with its season, to edit.")
_LIGHT = Format(
    "cutout",
    ".glb",
    "Light mesh",
    "One texture with holes, and wind. The page shows this.",
    {"mesh": "cutout", "wind": True},
)
_PLAIN = {
    suffix: Format(suffix[1:], suffix, known.name, known.description, may_be_solid=known.holds_voxels)
    for suffix, known in sorted(FORMATS.items(), key=lambda entry: entry[1].holds_voxels)
}
_FOR_MODELS = (
    _LIGHT,
    Format("opaque", ".glb", "Opaque mesh", "One texture and no alpha test.", {"mesh": "opaque"}),
    _PLAIN[".glb"]._replace(label="Mesh by role", help="A plain material for each role."),
    GAME,
    SHADERS,
    *(one for suffix, one in _PLAIN.items() if suffix != ".glb"),
    PICTURE,
)
_FOR_WORLDS = (
    SITE,
    GODOT,
    SCENE,
    Format("json", ".json", "Placements", "The assets and their places, for any engine."),
    PICTURE._replace(help="All of it, from above one corner."),
)
_FOR_BIOMES = (
    *_FOR_WORLDS,
    *(one._replace(may_be_solid=False) for suffix, one in _PLAIN.items() if FORMATS[suffix].write_scenery),
)


def formats_of(design: Design) -> dict[str, Format]:
    """Give a design's downloads, by id."""
    if isinstance(design, Land):
        return {one.id: one for one in (_FOR_WORLDS if design.kind == "world" else _FOR_BIOMES)}
    for_file = (_LIGHT._replace(options=SHOWN), *_FOR_MODELS[1:])  # it may as well be a house
    for_model = (*_FOR_MODELS, SPECIES) if isinstance(design, Generated) else for_file
    return {one.id: one for one in for_model}
