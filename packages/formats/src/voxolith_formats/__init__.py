"""Voxel models in the file formats of editors and game engines, chosen by suffix.

>>> import voxolith_engine as vx
>>> from voxolith_formats import load, save
>>> save(vx.generate("boulder", seed=42), "boulder.vox")
>>> load("boulder.vox").meta["seed"]
42
"""

from ._artist_palette import apply_palette, read_palette
from ._formats import check_save, files_of, load, options_for, options_of, save
from ._meshes._hull import Hull
from ._minecraft._block_models import block_preview, in_blocks
from ._scenery._ground import CROWN_CELL, FLOW_CELL, Coat, Ground
from ._scenery._props import Prop, Scenery
from ._shaders import wind_shader
from ._table import FORMATS, READ_SUFFIXES, WRITE_SUFFIXES
from ._vox._extras import without_extras
from ._voxels._solid import fill_solid

__all__ = [
    "CROWN_CELL",
    "FLOW_CELL",
    "FORMATS",
    "READ_SUFFIXES",
    "WRITE_SUFFIXES",
    "Coat",
    "Ground",
    "Hull",
    "Prop",
    "Scenery",
    "apply_palette",
    "block_preview",
    "check_save",
    "files_of",
    "fill_solid",
    "in_blocks",
    "load",
    "options_for",
    "options_of",
    "read_palette",
    "save",
    "wind_shader",
    "without_extras",
]
