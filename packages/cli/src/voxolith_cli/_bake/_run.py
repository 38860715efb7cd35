"""A bake from start to finish: find what is out of date, have it made, and write the overview and the manifest."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import voxolith_engine as vx

from .._console import Console
from ._folder import Folder, open_folder
from ._job import Job, Outcome, is_thumbnail
from ._manifest import Record, describe
from ._overview import draw_overview, is_sheet

HEARTBEAT = 0.5
"""The seconds after which a runner that has finished nothing gives `None`, so that progress is still shown."""
Outcomes = Generator[tuple[Job, Outcome] | None, None, None]
Runner = Callable[[Sequence[Job], Path], Outcomes]
"""Has jobs made, in any order, with their files in a scratch folder."""


@dataclass
class Report:
    """What a bake did."""

    files: dict[str, Record] = field(default_factory=dict)
    """Every file of the kit that is now up to date, by path."""
    skipped: int = 0
    """How many of those were so already."""
    errors: dict[str, str] = field(default_factory=dict)
    sheets: list[Record] = field(default_factory=list)


def bake(jobs: Sequence[Job], path: Path, runner: Runner, console: Console, *, force: bool) -> Report:
    """Bring a folder up to date with a kit's jobs. One that fails is reported, and the others go on."""
    with open_folder(path) as folder:
        report = Report() if force else _survey(jobs, folder)
        _note_leftovers(jobs, folder, console)
        if pending := list(_pending(jobs, folder, report, force)):
            # Files are about to change, and the manifest must at no time describe one wrongly.
            sheets = filter(is_sheet, folder.earlier.values())
            folder.write_manifest(_in_order(jobs, report), sheets, {}, is_complete=False)
            _make_all(pending, runner, folder, report, console)
        report.sheets = draw_overview(jobs, folder, force=force)
        folder.write_manifest(_in_order(jobs, report), report.sheets, report.errors, is_complete=not report.errors)
        folder.keep_thumbnails(job.thumbnail for job in jobs)
    return report


def _survey(jobs: Sequence[Job], folder: Folder) -> Report:
    files: dict[str, Record] = {}
    for done, job in enumerate(jobs):
        vx.report_progress("checking files", done, len(jobs))
        files |= {path: record for path in job.paths if (record := folder.intact(path, job.recipe(path)))}
    return Report(files, skipped=len(files))


def _note_leftovers(jobs: Sequence[Job], folder: Folder, console: Console) -> None:
    """Files that the kit no longer asks for may be in use, so they are never deleted."""
    wanted = {path for job in jobs for path in job.paths}
    unwanted = [path for path, record in folder.earlier.items() if path not in wanted and not is_sheet(record)]
    if left := sorted({path.name for path in folder.path.iterdir()}.intersection(unwanted)):
        others = f" and {len(left) - 1:,} more" if len(left) > 1 else ""
        console.note(f"No longer in the kit or the manifest, but left in {folder.path}: {left[0]}{others}.")


def _pending(jobs: Sequence[Job], folder: Folder, report: Report, force: bool) -> Iterator[Job]:
    """Give the jobs that have work left, each with only the files that it lacks."""
    for job in jobs:
        paths = [path for path in job.paths if path not in report.files]
        if force or not (folder.thumbnails / job.thumbnail).exists():
            paths.append(job.thumbnail)
        if paths:
            yield replace(job, paths=tuple(paths))


def _make_all(jobs: Sequence[Job], runner: Runner, folder: Folder, report: Report, console: Console) -> None:
    done = 0
    with closing(runner(jobs, folder.scratch)) as results:
        for result in results:
            if result:
                _take(*result, folder, report, console)
                done += 1
            vx.report_progress(f"baked {done:,} of {len(jobs):,} models", done, len(jobs))


def _take(job: Job, outcome: Outcome, folder: Folder, report: Report, console: Console) -> None:
    errors = dict(outcome.errors)
    for path in [path for path in job.paths if path not in errors]:
        try:
            if is_thumbnail(path):
                folder.take_thumbnail(path)
            else:
                report.files[path] = folder.take(path, job.recipe(path), describe(job, outcome.facts))
        except OSError as error:  # on Windows, another program may have it open
            errors[path] = f"Cannot write {path}: {error.strerror or error}."
    for reason in errors.values():
        console.note(f"failed: {job.stem}: {reason}")
    report.errors |= {path: reason for path, reason in errors.items() if not is_thumbnail(path)}


def _in_order(jobs: Sequence[Job], report: Report) -> Iterator[Record]:
    """Give the records in the kit's order, whichever job finished first."""
    return (report.files[path] for job in jobs for path in job.paths if path in report.files)
