"""Writing a download, and saying what it holds."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx
import voxolith_formats as formats

from ._design import Biome, Design, Generated, Opened
from ._files import Files, TooLargeError, count_triangles, stem_of, written
from ._formats import GAME, PICTURE, SHADERS, SPECIES, Format
from ._notes import note
from ._pictures import View, draw_view
from ._recipes import command_line, picture_flags, species_file
from ._workshop import Workshop

_MAX_DOWNLOAD_BYTES = 512 << 20  # the server and the browser each hold a download in memory
_BLOCKS_PER_METRE = 1
_SHADERS = {"wind.js": "three.js", "wind.gdshader": "godot"}


class Download(NamedTuple):
    """A file, and what the page says of it before it is saved."""

    facts: dict[str, Any]
    contents: bytes


def make_download(design: Design, chosen: Format, workshop: Workshop, view: View, *, solid: bool) -> Download:
    """Write a design in a format."""
    if chosen is SHADERS:
        shaders = {name: formats.wind_shader(engine).encode() for name, engine in _SHADERS.items()}
        return _packed("wind-shaders", shaders, None)
    if isinstance(design, Biome):
        return _of_biome(design, chosen, workshop)
    if isinstance(design, Opened):
        return _of_model(design, chosen, workshop, view, solid)
    if chosen is SPECIES:
        stem = stem_of(design)
        return _packed(stem, {stem + SPECIES.suffix: species_file(design).encode()}, None)
    return _of_model(_suited(design, chosen), chosen, workshop, view, solid)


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


def _of_biome(biome: Biome, chosen: Format, workshop: Workshop) -> Download:
    stem = stem_of(biome)
    name, landscape = stem + chosen.suffix, workshop.landscape(biome)
    command = command_line(biome, (), name)
    size = f"{biome.side} by {biome.side} blocks, at 1 to the metre." if _holds_blocks(chosen) else None
    try:
        files = written(lambda folder: landscape.save(folder / name), _MAX_DOWNLOAD_BYTES)
    except TooLargeError:
        raise _too_large(chosen, command) from None
    return _packed(stem, files, command, size)


def _of_model(design: Generated | Opened, chosen: Format, workshop: Workshop, view: View, solid: bool) -> Download:
    entity = workshop.entity(design)
    if solid:
        entity = formats.fill_solid(entity, memory_budget=workshop.memory_budget)
    stem = stem_of(design)
    flags = picture_flags(view) if chosen is PICTURE else _flags_of(chosen)
    flags += [*(["--solid"] if solid else []), *(["-o", f"{stem}.tscn"] if chosen is GAME else [])]
    command = command_line(design, flags, stem + chosen.suffix) if isinstance(design, Generated) else None

    def write(folder: Path) -> None:
        path = folder / (stem + chosen.suffix)
        if chosen is PICTURE:
            draw_view(entity.model, view).save(path)
        else:
            formats.save(entity, path, **chosen.options)
        if chosen is GAME:
            formats.save(entity, path.with_suffix(".tscn"), **chosen.options)

    try:
        files = written(write, _MAX_DOWNLOAD_BYTES)
    except TooLargeError:
        raise _too_large(chosen, command) from None
    return _packed(stem, files, command, _size_of(entity, chosen) if chosen.may_be_solid else None)


def _size_of(entity: vx.Entity, chosen: Format) -> str:
    model, unit = (formats.in_blocks(entity).model, "block") if _holds_blocks(chosen) else (entity.model, "voxel")
    width, height, depth = model.size
    tall = f"{height} {unit}{'s' * (height != 1)} tall"
    return f"{tall} and {width} by {depth} across, at {model.voxels_per_metre:.4g} to the metre."


def _flags_of(chosen: Format) -> list[str]:
    return [word for key, value in chosen.options.items() for word in (f"--{key}", value) if word is not True]


def _too_large(chosen: Format, command: str | None) -> vx.VoxolithError:
    return vx.VoxolithError(
        f"This {chosen.suffix} file would be over the {_MAX_DOWNLOAD_BYTES >> 20} MB that the page can download. "
        f"Write it with: {command or 'voxolith convert'}"
    )


def _packed(stem: str, files: Files, command: str | None, size: str | None = None) -> Download:
    listed = [
        {"name": name, "bytes": len(contents), "triangles": count_triangles(name, contents)}
        for name, contents in files.items()
    ]
    name, contents = next(iter(files.items())) if len(files) == 1 else (f"{stem}.zip", _zipped(files))
    return Download({"name": name, "files": listed, "command": command, "size": size}, contents)


def _zipped(files: Files) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()
