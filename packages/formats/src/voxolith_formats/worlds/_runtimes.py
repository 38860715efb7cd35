"""A world's parcels, together with the code that draws them, as the files of a folder."""

import base64
import html
from collections.abc import Iterable, Iterator
from importlib.resources import files

from .._godot._text import quoted
from .._shaders import runtime_files

Files = Iterable[tuple[str, bytes]]
"""Paths within a folder, with `/`, and their contents."""


def godot_files(parcels: Files) -> Iterator[tuple[str, bytes]]:
    """Give `world.tscn`, and the folder `world` that it needs."""
    yield "world.tscn", (files("voxolith_formats") / "runtimes/world.tscn").read_bytes()
    yield from ((f"world/{name}", data) for name, data in runtime_files("godot"))
    yield from ((f"world/shaders/{name}", data) for name, data in runtime_files("shaders"))
    for name, parcel in parcels:  # as resources, since an exported game leaves other files out
        heading = b'[gd_resource type="Resource" format=4]\n\n[resource]\n'
        yield (
            f"world/data/{name}.tres",
            b'%smetadata/parcel = PackedByteArray("%s")\n' % (heading, base64.b64encode(parcel)),
        )


def godot_project(name: str) -> bytes:
    """Give a `project.godot` that plays the world."""
    return (
        (files("voxolith_formats") / "runtimes/project.godot.in").read_bytes().replace(b"NAME", quoted(name).encode())
    )


def web_files(name: str, parcels: Files) -> Iterator[tuple[str, bytes]]:
    """Give `index.html`, and all that it loads."""
    for path, data in runtime_files("web"):
        yield path, data.replace(b"{name}", html.escape(name).encode()) if path == "index.html" else data
    yield from ((f"voxolith/shaders/{path}", data) for path, data in runtime_files("shaders"))
    yield from ((f"data/{path}.bin", parcel) for path, parcel in parcels)
