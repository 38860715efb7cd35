"""The overview: a labelled picture of every model, on as many sheets as it takes."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import voxolith_engine as vx

from ._folder import Folder
from ._job import QUICK_THUMBNAILS, Job, recipe_of
from ._make import QUICKEST_COMPRESSION
from ._manifest import is_sheet
from ._names import value_word
from ._options import PICTURE_SUFFIX
from ._tasks._warnings import warn

if TYPE_CHECKING:
    from PIL.Image import Image

# A sheet is drawn in memory, and has to be read on a screen.
_MODELS_PER_SHEET = 96
_WIDEST_ROW = 12
_BLANK = (64, 36, 40)


def with_thumbnail_style(jobs: Sequence[Job]) -> Sequence[Job]:
    """Give a kit of several sheets quick pictures. A fine one takes five times as long as making a small model."""
    return jobs if len(jobs) <= _MODELS_PER_SHEET else [replace(job, thumbnail_style=QUICK_THUMBNAILS) for job in jobs]


class _Sheet(NamedTuple):
    number: int
    title: str
    cells: Sequence[tuple[Path, str]]
    """Each model's picture and label."""

    def recipe(self) -> str:
        return recipe_of(self.title, [(path.name, path.exists(), label) for path, label in self.cells])


def draw_overview(jobs: Sequence[Job], folder: Folder, *, force: bool) -> list[str]:
    """Draw the sheets that are not up to date, and give the names of all."""
    earlier = {name: record["recipe"] for name, record in folder.records.items() if is_sheet(record)}
    intact = {recipe: name for name, recipe in earlier.items() if not force and folder.is_unchanged(name)}
    sheets = list(_lay_out(jobs, folder))
    kept = [intact.get(sheet.recipe()) for sheet in sheets]
    drafts = _draw_all([sheet for sheet, name in zip(sheets, kept, strict=True) if not name], folder.scratch)
    names = [name or _take(sheet, drafts[sheet.number], folder) for sheet, name in zip(sheets, kept, strict=True)]
    for name in earlier.keys() - names:  # a kit that has shrunk leaves sheets of models that it no longer has
        if folder.is_unchanged(name):
            (folder.path / name).unlink()
    return names


def _lay_out(jobs: Sequence[Job], folder: Folder) -> Iterator[_Sheet]:
    for number, start in enumerate(range(0, len(jobs), _MODELS_PER_SHEET), 1):
        cells = [(folder.thumbnails / job.thumbnail, _label(job)) for job in jobs[start : start + _MODELS_PER_SHEET]]
        yield _Sheet(number, f"models {start + 1} to {start + len(cells)}", cells)


def _draw_all(sheets: Sequence[_Sheet], scratch: Path) -> dict[int, Path]:
    """Draw drafts side by side, and give them by their numbers."""
    drafts = {sheet.number: scratch / f"sheet-{sheet.number}{PICTURE_SUFFIX}" for sheet in sheets}
    pool = ThreadPoolExecutor(vx.thread_count())  # `parallel_map` would import numba, which this process does not need
    try:
        for done, _ in enumerate(pool.map(_draw, sheets, drafts.values()), 1):
            vx.report_progress("drawing the overview", done, len(sheets))
    finally:
        pool.shutdown(cancel_futures=True)
    return drafts


def _take(sheet: _Sheet, draft: Path, folder: Folder) -> str:
    """Move a sheet in, under the first of its names that no file of the user's has."""
    name = next(name for name in _sheet_names(sheet.number) if folder.is_free_for(name, draft))
    draft.replace(folder.scratch / name)
    folder.take({name: {}}, sheet.recipe())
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


def _draw(sheet: _Sheet, target: Path) -> None:
    from voxolith_genkit.preview import contact_sheet

    columns = _WIDEST_ROW if len(sheet.cells) > _MODELS_PER_SHEET // 2 else _WIDEST_ROW // 2
    picture = contact_sheet([_cell(path, label) for path, label in sheet.cells], columns=columns, title=sheet.title)
    picture.save(target, compress_level=QUICKEST_COMPRESSION)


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
