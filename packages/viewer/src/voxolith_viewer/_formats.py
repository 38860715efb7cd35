"""The downloads that each kind of design offers."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ._design import Biome, Design, Generated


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


GAME = Format(
    "game",
    ".glb",
    "Game files",
    "Three levels of detail, a collider, wind and a Godot scene, at life size.",
    {"game": True},
)
PICTURE = Format("png", ".png", "Picture", "A render from the camera's direction.")
SPECIES = Format("toml", ".toml", "Species file", "The values, height and colours, to edit and to grow with any seed.")
_GODOT = Format("tscn", ".tscn", "Godot scene", "One file to drag into Godot 4.")
_VOX = Format("vox", ".vox", "MagicaVoxel", "Voxels to edit, also for Teardown.", may_be_solid=True)
_SCHEMATIC = Format("schem", ".schem", "Minecraft schematic", "For WorldEdit.", may_be_solid=True)

_FOR_MODELS = (
    Format(
        "cutout",
        ".glb",
        "Light mesh",
        "One texture with holes, and wind. The page shows this.",
        {"mesh": "cutout", "wind": True},
    ),
    Format("opaque", ".glb", "Opaque mesh", "One texture and no alpha test.", {"mesh": "opaque"}),
    Format("glb", ".glb", "Mesh by role", "A plain material for each role."),
    GAME,
    _GODOT,
    Format("obj", ".obj", "Wavefront", "With its material and its palette."),
    _VOX,
    _SCHEMATIC,
    Format("nbt", ".nbt", "Minecraft structure", "For a structure block, with no mod.", may_be_solid=True),
    Format("npz", ".npz", "NumPy", "The lossless store.", may_be_solid=True),
    PICTURE,
)
_FOR_BIOMES = (
    Format("glb", ".glb", "Mesh", "Copies share their model's light mesh. The page shows this."),
    _GODOT,
    Format("json", ".json", "Placements", "The assets and their places, for any engine."),
    _VOX._replace(may_be_solid=False),
    _SCHEMATIC._replace(may_be_solid=False),
    PICTURE._replace(help="The whole tile, from above one corner."),
)


def formats_of(design: Design) -> dict[str, Format]:
    """Give a design's downloads, by id."""
    for_model = (*_FOR_MODELS, SPECIES) if isinstance(design, Generated) else _FOR_MODELS
    return {one.id: one for one in (_FOR_BIOMES if isinstance(design, Biome) else for_model)}
