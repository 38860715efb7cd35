"""Baking: from a kit to a folder of models, on this machine's cores or on a Dask cluster.

>>> from voxolith_bake import bake
>>> bake({"version": 2, "formats": ["glb"], "asset": [{"name": "boulder", "seeds": 2}]}, "rocks").baked
['boulder_seed-1_native.glb', 'boulder_seed-2_native.glb']
"""

from ._bake import bake, list_files
from ._report import Report
from ._tasks._local import keep_workers
from ._tasks._running import run_tasks

__all__ = ["Report", "bake", "keep_workers", "list_files", "run_tasks"]
