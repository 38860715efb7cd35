"""The overview: a labelled picture of every model, on as many sheets as it takes."""

import warnings
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import voxolith_engine as vx

from .._picture import SUFFIX, write_picture
from .._summary import value_text
from ._folder import Folder
from ._job import THUMBNAIL_SIZE, Job, recipe_of
from ._manifest import Record

if TYPE_CHECKING:
    from PIL.Image import Image

# A sheet is drawn in memory, and has to be read on a screen.
_MODELS_PER_SHEET = 96
_WIDEST_ROW = 12
_BLANK = (64, 36, 40)


def draw_overview(jobs: Sequence[Job], folder: Folder, *, force: bool) -> list[Record]:
    """Draw the sheets that are not up to date, and give the records of all."""
    records: list[Record] = []
    for start in range(0, len(jobs), _MODELS_PER_SHEET):
        vx.report_progress("drawing the overview", start, len(jobs))
        page = jobs[start : start + _MODELS_PER_SHEET]
        name, title = _sheet_name(len(records) + 1), f"models {start + 1} to {start + len(page)}"
        cells = [(folder.thumbnails / job.thumbnail, _label(job)) for job in page]
        record = None if force else folder.intact(name, _recipe(cells, title))
        if not record:
            _draw(cells, title, folder.scratch / name)
            record = folder.take(name, _recipe(cells, title), {})
        records.append(record)
    _delete_sheets_after(len(records), folder)
    return records


def is_sheet(record: Record) -> bool:
    """Tell a sheet's record from a model's."""
    return "code" not in record


def _sheet_name(number: int) -> str:
    return f"overview{SUFFIX}" if number == 1 else f"overview-{number}{SUFFIX}"


def _label(job: Job) -> str:
    """An option speaks for itself, but a number or a switch needs its parameter's name."""
    values = [
        value if isinstance(value, str) else f"{path.rpartition('.')[2]} {value_text(value)}"
        for path, value in job.varied.items()
    ]
    return ", ".join([f"{job.asset} {job.seed}", *values, f"{job.scale} vpm"])


def _recipe(cells: Sequence[tuple[Path, str]], title: str) -> str:
    return recipe_of(title, [(path.name, path.exists(), label) for path, label in cells])


def _draw(cells: Sequence[tuple[Path, str]], title: str, target: Path) -> None:
    from voxolith_genkit.preview import contact_sheet

    columns = _WIDEST_ROW if len(cells) > _MODELS_PER_SHEET // 2 else _WIDEST_ROW // 2
    sheet = contact_sheet([_cell(path, label) for path, label in cells], columns=columns, title=title)
    write_picture(sheet, str(target))


def _cell(path: Path, label: str) -> tuple["Image", str]:
    from PIL import Image

    try:
        with Image.open(path) as picture:
            return picture.convert("RGB"), label
    except FileNotFoundError:
        label = f"failed: {label}"
    except (OSError, SyntaxError):  # Pillow raises either
        path.unlink()
        warnings.warn(
            "A picture for the overview was damaged. Bake again to draw it.", vx.VoxolithWarning, stacklevel=1
        )
    return Image.new("RGB", THUMBNAIL_SIZE, _BLANK), label


def _delete_sheets_after(last: int, folder: Folder) -> None:
    """A kit that has shrunk leaves sheets of models that it no longer has."""
    for name in map(_sheet_name, count(last + 1)):
        if name not in folder.earlier:
            return
        if folder.intact(name, folder.earlier[name]["recipe"]):
            (folder.path / name).unlink()
