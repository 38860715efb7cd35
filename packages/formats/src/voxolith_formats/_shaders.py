"""The wind shaders that are shipped for engines."""

from importlib.resources import files

import voxolith_engine as vx

_FILES = {"godot": "wind.gdshader", "three.js": "wind.js"}


def wind_shader(engine: str) -> str:
    """Give the source of a shader that bends a mesh saved with `wind=True`. `engine` is `"godot"` or `"three.js"`."""
    if (name := _FILES.get(str(engine).lower())) is None:
        raise vx.unknown_name("engine", engine, _FILES)
    return (files("voxolith_formats") / "shaders" / name).read_text("utf-8")
