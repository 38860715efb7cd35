"""The overview: a labelled picture of every model, on as many sheets as it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import voxolith_engine as vx

from ._folder import Folder
from ._job import QUICK_THUMBNAILS, Job, recipe_of
from ._make import QUICKEST_COMPRESSION
from ._manifest import is_sheet
from ._names import value_word
from ._options import PICTURE_SUFFIX
from ._warnings import warn

if TYPE_CHECKING:
    from PIL.Image import Image

# A sheet is drawn in memory, and has to be read on a screen.
_MODELS_PER_SHEET = 96
_WIDEST_ROW = 12
_BLANK = (64, 36, 40)


def with_thumbnail_style(jobs: Sequence[Job]) -> Sequence[Job]:
    """Give a kit of several sheets quick pictures. A fine one takes five times as long as making a small model."""
    return jobs if len(jobs) <= _MODELS_PER_SHEET else [replace(job, thumbnail_style=QUICK_THUMBNAILS) for job in jobs]


def draw_overview(jobs: Sequence[Job], folder: Folder, *, force: bool) -> list[str]:
    """Draw the sheets that are not up to date, and give the names of all."""
    earlier = {name: record["recipe"] for name, record in folder.records.items() if is_sheet(record)}
    by_recipe, names = {recipe: name for name, recipe in earlier.items()}, list[str]()
    for start in range(0, len(jobs), _MODELS_PER_SHEET):
        vx.report_progress("drawing the overview", start, len(jobs))
        page = jobs[start : start + _MODELS_PER_SHEET]
        title = f"models {start + 1} to {start + len(page)}"
        cells = [(folder.thumbnails / job.thumbnail, _label(job)) for job in page]
        name = by_recipe.get(_recipe(cells, title))
        if force or name is None or not folder.is_unchanged(name):
            name = _add_sheet(cells, title, len(names) + 1, folder)
        names.append(name)
    for name in earlier.keys() - names:  # a kit that has shrunk leaves sheets of models that it no longer has
        if folder.is_unchanged(name):
            (folder.path / name).unlink()
    return names


def _add_sheet(cells: Sequence[tuple[Path, str]], title: str, number: int, folder: Folder) -> str:
    """Draw a sheet, under the first of its names that no file of the user's has."""
    draft = folder.scratch / f"sheet{PICTURE_SUFFIX}"
    _draw(cells, title, draft)
    name = next(name for name in _sheet_names(number) if folder.is_free_for(name, draft))
    draft.replace(folder.scratch / name)
    folder.take({name: {}}, _recipe(cells, title))
    return name


def _sheet_names(number: int) -> Iterator[str]:
    stem = "overview" if number == 1 else f"overview-{number}"
    yield from (f"{stem}{PICTURE_SUFFIX}", f"{stem}.baked{PICTURE_SUFFIX}")
    yield from (f"{stem}.baked-{attempt}{PICTURE_SUFFIX}" for attempt in count(2))


def _label(job: Job) -> str:
    """An option speaks for itself, but a number or a switch needs its parameter's name."""
    values = [
        value if isinstance(value, str) else f"{path.rpartition('.')[2]} {value_word(value)}"
        for path, value in job.varied.items()
    ]
    return ", ".join([f"{job.asset} {job.seed}", *values, *([f"{job.scale} vpm"] if job.scale else [])])


def _recipe(cells: Sequence[tuple[Path, str]], title: str) -> str:
    return recipe_of(title, [(path.name, path.exists(), label) for path, label in cells])


def _draw(cells: Sequence[tuple[Path, str]], title: str, target: Path) -> None:
    from voxolith_genkit.preview import contact_sheet

    columns = _WIDEST_ROW if len(cells) > _MODELS_PER_SHEET // 2 else _WIDEST_ROW // 2
    sheet = contact_sheet([_cell(path, label) for path, label in cells], columns=columns, title=title)
    sheet.save(target, compress_level=QUICKEST_COMPRESSION)


def _cell(path: Path, label: str) -> tuple["Image", str]:
    from PIL import Image

    try:
        with Image.open(path) as picture:
            return picture.convert("RGB"), label
    except FileNotFoundError:
        label = f"failed: {label}"
    except (OSError, SyntaxError):  # Pillow raises either
        path.unlink()
        warn("A picture for the overview was damaged. Bake again to draw it.")
    return Image.new("RGB", (QUICK_THUMBNAILS.side,) * 2, _BLANK), label
