"""Making a job on another machine. Its files come back as bytes, so the workers need no shared disk."""

import tempfile
from itertools import chain
from pathlib import Path

from ._job import Job, Outcome
from ._make import make
from ._options import files_for


def make_and_pack(job: Job, budget: float) -> Outcome:
    """Make a job's files on a Dask worker, and put them in the outcome."""
    from distributed import get_worker

    # Dask clears its own folder after a worker is killed.
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        outcome = make(job, Path(scratch), budget)
        outcome.contents = {name: Path(scratch, name).read_bytes() for name in chain(*outcome.written.values())}
        return outcome


def unpack(job: Job, outcome: Outcome, folder: Path) -> Outcome:
    """Write the files that came back, by this machine's names, whatever the worker sent."""
    names = {path: files_for(path, job.style.options) for path in job.paths if path not in outcome.errors}
    outcome.written = {path: [name for name in names[path] if name in outcome.contents] for path in names}
    for name in chain(*outcome.written.values()):
        (folder / name).write_bytes(outcome.contents.pop(name))
    return outcome
