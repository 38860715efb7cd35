"""Tune a voxel model in the browser. `voxolith view` runs this.

>>> from voxolith_viewer import serve
>>> with serve("boulder") as url:
...     input(f"Open {url}, and press Enter here to stop.")
"""

from ._serve import serve

__all__ = ["serve"]
