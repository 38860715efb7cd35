"""Writing a download, and saying what it holds."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx
import voxolith_formats as formats

from ._design import Biome, Design, Generated, Opened
from ._files import Files, TooLargeError, count_triangles, plain_stem, stem_of, written
from ._formats import GAME, PICTURE, SPECIES, Format
from ._pictures import View, draw_view
from ._recipes import command_line, species_file
from ._workshop import Workshop

_MAX_DOWNLOAD_BYTES = 512 << 20  # the server and the browser each hold a download in memory


class Download(NamedTuple):
    """A file, and what the page says of it before it is saved."""

    facts: dict[str, Any]
    contents: bytes


def make_download(design: Design, chosen: Format, workshop: Workshop, view: View, *, solid: bool) -> Download:
    """Write a design in a format."""
    if isinstance(design, Generated) and chosen is SPECIES:
        stem = plain_stem(vx.find_species(design.state).name)
        return _packed(stem, {stem + SPECIES.suffix: species_file(design).encode()}, None)
    if isinstance(design, Biome):
        return _of_biome(design, chosen, workshop)
    if isinstance(design, Generated) and chosen is GAME and design.state.height is None:
        design = replace(design, state=vx.resolve(design.state, height="life"))  # as --game does
    return _of_model(design, chosen, workshop, view, solid)


def _of_biome(biome: Biome, chosen: Format, workshop: Workshop) -> Download:
    stem = f"{biome.name}-{biome.seed}"
    name, landscape = stem + chosen.suffix, workshop.landscape(biome)
    command = command_line(biome, (), name)
    try:
        return _packed(stem, written(lambda folder: landscape.save(folder / name), _MAX_DOWNLOAD_BYTES), command)
    except TooLargeError:
        raise _too_large(chosen, command) from None


def _of_model(design: Generated | Opened, chosen: Format, workshop: Workshop, view: View, solid: bool) -> Download:
    entity = workshop.entity(design)
    if solid:
        entity = formats.fill_solid(entity, memory_budget=workshop.memory_budget)
    stem = stem_of(design)
    flags = [*_flags_of(chosen), *(["--solid"] if solid else []), *(["-o", f"{stem}.tscn"] if chosen is GAME else [])]
    command = command_line(design, flags, stem + chosen.suffix) if isinstance(design, Generated) else None

    def write(folder: Path) -> None:
        path = folder / (stem + chosen.suffix)
        if chosen is PICTURE:
            draw_view(entity.model, view).save(path)
        else:
            formats.save(entity, path, **chosen.options)
        if chosen is GAME:
            formats.save(entity, path.with_suffix(".tscn"), **chosen.options)
            (folder / "wind.js").write_text(formats.wind_shader("three.js"), "utf-8")
            (folder / "wind.gdshader").write_text(formats.wind_shader("godot"), "utf-8")

    try:
        return _packed(stem, written(write, _MAX_DOWNLOAD_BYTES), command)
    except TooLargeError:
        raise _too_large(chosen, command) from None


def _flags_of(chosen: Format) -> list[str]:
    return [word for key, value in chosen.options.items() for word in (f"--{key}", value) if word is not True]


def _too_large(chosen: Format, command: str | None) -> vx.VoxolithError:
    return vx.VoxolithError(
        f"This {chosen.suffix} file would be over the {_MAX_DOWNLOAD_BYTES >> 20} MB that the page can download. "
        f"Write it with: {command or 'voxolith convert'}"
    )


def _packed(stem: str, files: Files, command: str | None) -> Download:
    listed = [
        {"name": name, "bytes": len(contents), "triangles": count_triangles(name, contents)}
        for name, contents in files.items()
    ]
    name, contents = next(iter(files.items())) if len(files) == 1 else (f"{stem}.zip", _zipped(files))
    return Download({"name": name, "files": listed, "command": command}, contents)


def _zipped(files: Files) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()
