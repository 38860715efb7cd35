"""A bake from start to finish: find what is out of date, have it made, and write the overview and the manifest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import voxolith_engine as vx

from ._changes import why_changed
from ._folder import Folder, open_folder
from ._job import Job, Outcome, Runner, is_thumbnail
from ._manifest import MANIFEST, Record, describe, is_sheet
from ._overview import draw_overview, with_thumbnail_style
from ._report import Report

OnFailure = Callable[[str, str], None]


def bring_up_to_date(
    path: Path, jobs: Sequence[Job], runner: Runner, *, force: bool, on_failure: OnFailure | None
) -> Report:
    """Bring a folder up to date with a kit's jobs. One that fails is reported, and the others go on."""
    jobs = with_thumbnail_style(jobs)
    with open_folder(path) as folder:
        run = _Run(jobs, folder, on_failure)
        if not force:
            run.find_up_to_date()
        if pending := list(run.pending(force=force)):
            # Files are about to change, and the manifest must at no time describe one wrongly.
            folder.write_manifest(run.current_files(), None)
            run.make(pending, runner)
        sheets = draw_overview(jobs, folder, force=force)
        report = run.report(sheets)
        folder.write_manifest([*run.current_files(), *sheets], report.failed)
        folder.keep_thumbnails(job.thumbnail for job in jobs)
    return report


class _Run:
    """What is known so far of each of the kit's files."""

    def __init__(self, jobs: Sequence[Job], folder: Folder, on_failure: OnFailure | None) -> None:
        self._jobs, self._folder, self._on_failure = jobs, folder, on_failure
        self._paths = [path for job in jobs for path in job.paths]
        self._up_to_date: set[str] = set()
        self._baked: set[str] = set()
        self._failed: dict[str, str] = {}
        self._changed: dict[str, str] = {}

    def find_up_to_date(self) -> None:
        for done, job in enumerate(self._jobs):
            vx.report_progress("checking files", done, len(self._jobs))
            self._up_to_date.update(path for path in job.paths if self._folder.is_up_to_date(path, job.recipe(path)))

    def pending(self, *, force: bool) -> Iterator[Job]:
        """Give the jobs that have work left, each with only the files that it lacks."""
        for job in self._jobs:
            paths = [path for path in job.paths if path not in self._up_to_date]
            if force or not (self._folder.thumbnails / job.thumbnail).exists():
                paths.append(job.thumbnail)
            if paths:
                yield replace(job, paths=tuple(paths))

    def make(self, jobs: Sequence[Job], runner: Runner) -> None:
        with closing(runner(jobs, self._folder.scratch)) as results:
            for job, outcome in results:
                self._accept(job, outcome)

    def current_files(self) -> list[str]:
        """Name what is now up to date, in the kit's order, whichever job finished first."""
        current = [path for path in self._paths if path in self._up_to_date or path in self._baked]
        return [name for path in current for name in (path, *self._folder.records[path].get("companions", []))]

    def report(self, sheets: Sequence[str]) -> Report:
        folder, paths = self._folder, self._paths
        outdated = [record for record in folder.outdated(self.current_files()) if not is_sheet(record)]
        return Report(
            manifest=folder.path / MANIFEST,
            overview=[folder.path / name for name in sheets],
            baked=[path for path in paths if path in self._baked],
            up_to_date=[path for path in paths if path in self._up_to_date],
            failed={path: self._failed[path] for path in paths if path in self._failed},
            changed={path: self._changed[path] for path in paths if path in self._changed},
            left_over=[one["path"] for one in outdated if one.get("companion_of", one["path"]) not in self._failed],
        )

    def _accept(self, job: Job, outcome: Outcome) -> None:
        errors = dict(outcome.errors)
        for path, names in outcome.written.items():
            try:
                if is_thumbnail(path):
                    self._folder.take_thumbnail(path)
                else:
                    self._take(job, names, describe(job, outcome.facts))
            except vx.VoxolithError as error:
                errors[path] = str(error)
            except OSError as error:  # on Windows, another program may have it open
                errors[path] = f"Cannot write {path}: {error.strerror or error}."
        if self._on_failure:
            for reason in dict.fromkeys(errors.values()):
                self._on_failure(job.stem, reason)
        self._failed |= errors

    def _take(self, job: Job, names: Sequence[str], fields: Record) -> None:
        path, companions = names[0], sorted(names[1:])
        replaced = self._folder.records.get(path) if (self._folder.path / path).exists() else None
        files: dict[str, Record] = {name: {"asset": job.asset, "companion_of": path} for name in companions}
        # The file itself goes in last, so that it is never recorded without them.
        self._folder.take(files | {path: fields | {"companions": companions}}, job.recipe(path))
        self._baked.add(path)
        if reason := why_changed(replaced, fields):
            self._changed[path] = reason
