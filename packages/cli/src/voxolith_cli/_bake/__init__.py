"""Baking: from a kit file to a folder of models, on this machine's cores or on a Dask cluster."""

from ._cluster import on_cluster
from ._kit import read_kit
from ._local import on_this_machine
from ._manifest import MANIFEST
from ._run import Report, Runner, bake

__all__ = ["MANIFEST", "Report", "Runner", "bake", "on_cluster", "on_this_machine", "read_kit"]
