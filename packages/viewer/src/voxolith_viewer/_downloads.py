"""Writing a download, and saying what it holds."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx
import voxolith_formats as formats

from ._design import Generated, Land, Opened
from ._files import Files, TooLargeError, count_triangles, stem_of, written
from ._formats import GAME, GODOT, PICTURE, SCENE, SHADERS, SITE, SPECIES, Format
from ._notes import note
from ._pictures import View, draw_view
from ._recipes import command_line, picture_flags, scene_command, scene_file, species_file
from ._sites import Sites
from ._workshop import Workshop

_MAX_DOWNLOAD_BYTES = 512 << 20  # the server and the browser each hold a download in memory
_BLOCKS_PER_METRE = 1
_SHADERS = {"wind.js": "three.js", "wind.gdshader": "godot"}


class Download(NamedTuple):
    """A file, and what the page says of it before it is saved."""

    facts: dict[str, Any]
    contents: bytes


def download_model(
    design: Generated | Opened, chosen: Format, workshop: Workshop, view: View, *, solid: bool
) -> Download:
    """Write a model in a format."""
    if chosen is SHADERS:
        shaders = {name: formats.wind_shader(engine).encode() for name, engine in _SHADERS.items()}
        return _packed("wind-shaders", shaders, None)
    if isinstance(design, Opened):
        return _of_model(design, chosen, workshop, view, solid)
    if chosen is SPECIES:
        stem = stem_of(design)
        return _packed(stem, {stem + SPECIES.suffix: species_file(design).encode()}, None)
    return _of_model(_suited(design, chosen), chosen, workshop, view, solid)


def download_land(land: Land, chosen: Format, workshop: Workshop, sites: Sites) -> Download:
    """Write a world or a biome in a format."""
    stem = stem_of(land)
    name, folder = stem + chosen.suffix, f"{stem}-{chosen.id}"
    if chosen is SCENE:
        note("The file holds no seed. Once it is saved, the command below makes this land from it.")
        return _packed(stem, {name: scene_file(land).encode()}, scene_command(land, name))
    command = command_line(land, [f"--{chosen.id}", folder] if chosen in (SITE, GODOT) else ["-o", name])
    if chosen is SITE:
        return _packed(folder, sites.make(land).files, command)
    landscape = workshop.landscape(land)
    if chosen is GODOT:
        return _packed(folder, _within_limit(lambda place: landscape.save(godot=place), chosen, command), command)
    size = f"{land.side} by {land.side} blocks, at 1 to the metre." if _holds_blocks(chosen) else None
    return _packed(stem, _within_limit(lambda place: landscape.save(place / name), chosen, command), command, size)


def _suited(design: Generated, chosen: Format) -> Generated:
    """Settle what a design leaves open as the format's users would."""
    if chosen is GAME and design.state.height is None:
        note("This design has no height, so its game files are life size.")  # as with --game
        return replace(design, state=vx.resolve(design.state, height="life"))
    if _holds_blocks(chosen) and design.scale is None:
        return replace(design, scale=_BLOCKS_PER_METRE)
    return design


def _holds_blocks(chosen: Format) -> bool:
    return chosen.suffix in formats.FORMATS and "blocks" in formats.FORMATS[chosen.suffix].options


def _of_model(design: Generated | Opened, chosen: Format, workshop: Workshop, view: View, solid: bool) -> Download:
    entity = workshop.entity(design)
    if solid:
        entity = formats.fill_solid(entity, memory_budget=workshop.memory_budget)
    stem = stem_of(design)
    flags = picture_flags(view) if chosen is PICTURE else _flags_of(chosen)
    flags += [*(["--solid"] if solid else []), *(["-o", f"{stem}.tscn"] if chosen is GAME else [])]
    command = command_line(design, [*flags, "-o", stem + chosen.suffix]) if isinstance(design, Generated) else None

    def write(folder: Path) -> None:
        path = folder / (stem + chosen.suffix)
        if chosen is PICTURE:
            draw_view(entity.model, view).save(path)
        else:
            formats.save(entity, path, **chosen.options)
        if chosen is GAME:
            formats.save(entity, path.with_suffix(".tscn"), **chosen.options)

    files = _within_limit(write, chosen, command)
    return _packed(stem, files, command, _size_of(entity, chosen) if chosen.may_be_solid else None)


def _size_of(entity: vx.Entity, chosen: Format) -> str:
    model, unit = (formats.in_blocks(entity).model, "block") if _holds_blocks(chosen) else (entity.model, "voxel")
    width, height, depth = model.size
    tall = f"{height} {unit}{'s' * (height != 1)} tall"
    return f"{tall} and {width} by {depth} across, at {model.voxels_per_metre:.4g} to the metre."


def _flags_of(chosen: Format) -> list[str]:
    return [word for key, value in chosen.options.items() for word in (f"--{key}", value) if word is not True]


def _within_limit(write: Callable[[Path], object], chosen: Format, command: str | None) -> Files:
    try:
        return written(write, _MAX_DOWNLOAD_BYTES)
    except TooLargeError:
        raise vx.VoxolithError(
            f"This {chosen.suffix} file would be over the {_MAX_DOWNLOAD_BYTES >> 20} MB that the page can download. "
            f"Write it with: {command or 'voxolith convert'}"
        ) from None


def _packed(stem: str, files: Files, command: str | None, size: str | None = None) -> Download:
    name, contents = next(iter(files.items())) if len(files) == 1 else (f"{stem}.zip", _zipped(files))
    return Download({"name": name, "files": _listed(files), "command": command, "size": size}, contents)


def _listed(files: Files) -> list[dict[str, Any]]:
    """Give a row for each file, but only one for all that is in a folder."""
    rows: dict[str, dict[str, Any]] = {}
    for path, contents in files.items():
        name = "".join(path.partition("/")[:2])
        triangles = count_triangles(name, contents) or None  # a world's scene holds none, but loads them
        rows.setdefault(name, {"name": name, "bytes": 0, "triangles": triangles})["bytes"] += len(contents)
    return list(rows.values())


def _zipped(files: Files) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()
