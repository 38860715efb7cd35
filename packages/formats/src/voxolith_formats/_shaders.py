"""The shaders and scripts that are shipped for engines."""

import re
from collections.abc import Iterator
from importlib.resources import files

import voxolith_engine as vx

_FILES = {"godot": "wind.gdshader", "three.js": "wind.js"}


def wind_shader(engine: str) -> str:
    """Give the source of a shader that bends a mesh saved with `wind=True`. `engine` is `"godot"` or `"three.js"`."""
    if (name := _FILES.get(str(engine).lower())) is None:
        raise vx.unknown_name("engine", engine, _FILES)
    return (files("voxolith_formats") / "shaders" / name).read_text("utf-8")


def runtime_files(folder: str) -> Iterator[tuple[str, bytes]]:
    """Give the files under one folder of `runtimes`, with their paths in it."""
    for entry in sorted((files("voxolith_formats") / "runtimes" / folder).iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from ((f"{entry.name}/{path}", data) for path, data in runtime_files(f"{folder}/{entry.name}"))
        else:
            yield entry.name, entry.read_bytes()


def whole_shader(name: str) -> str:
    """Give one of a world's Godot shaders with what it includes, for a scene that needs no other file."""
    sources = dict(runtime_files("godot/shaders")) | dict(runtime_files("shaders"))
    return re.sub('#include "(.*)"', lambda found: whole_shader(found[1]), sources[name].decode())
