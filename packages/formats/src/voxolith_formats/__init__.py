"""Voxel models in the file formats of editors and game engines, chosen by suffix.

>>> import voxolith_engine as vx
>>> from voxolith_formats import load, save
>>> save(vx.generate("boulder", seed=42), "boulder.vox")
>>> load("boulder.vox").meta["seed"]
42
"""

from ._artist_palette import apply_palette, read_palette
from ._formats import READ_SUFFIXES, WRITE_SUFFIXES, check_save, files_of, load, options_for, options_of, save
from ._scenery._props import Prop, Scenery
from ._shaders import wind_shader
from ._toml import read_toml
from ._voxels._solid import fill_solid

__all__ = [
    "READ_SUFFIXES",
    "WRITE_SUFFIXES",
    "Prop",
    "Scenery",
    "apply_palette",
    "check_save",
    "files_of",
    "fill_solid",
    "load",
    "options_for",
    "options_of",
    "read_palette",
    "read_toml",
    "save",
    "wind_shader",
]
