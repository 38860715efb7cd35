"""The files of a world that can be walked in: its data, in parcels, and the runtimes that draw them.

`voxolith_scatter` decides what goes into them, and `docs/maintaining/world-files.md` describes them.
"""

from .._scenery._meshes import meshed
from ._models import Prepared, prepare
from ._parcels import parcel_of
from ._portraits import album_of
from ._runtimes import godot_files, godot_project, web_files

__all__ = ["Prepared", "album_of", "godot_files", "godot_project", "meshed", "parcel_of", "prepare", "web_files"]
