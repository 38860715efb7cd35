"""Install a commit in an environment of its own, and take its record there."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..members import ROOT
from .releases import RECORDS, HistoryError, Release, git


def record(revision: str) -> Release:
    """Record the release at a commit or a tag. Its folder appears whole or not at all."""
    release = Release(RECORDS / git("rev-parse", "--short=7", f"{revision}^{{commit}}").decode().strip())
    if release.folder.exists():
        raise SystemExit(f"{release.folder} exists, and a record never changes.")
    with TemporaryDirectory(prefix="voxolith-record-") as scratch:
        sources, draft = Path(scratch, "sources"), Path(scratch, release.commit)
        release.extract_sources(sources)
        draft.mkdir()
        # The packages are the release's, and the recording code is today's.
        own = {"UV_PROJECT_ENVIRONMENT": str(sources / ".venv"), "VIRTUAL_ENV": "", "PYTHONPATH": str(ROOT)}
        command = ["uv", "run", "--quiet", "--no-dev", "--project", str(sources), "python", "-m", "tools.record.take"]
        subprocess.run(command, cwd=draft, env=os.environ | own, check=True)
        shutil.move(draft, release.folder)
    return release


def main() -> None:
    """Record the release that the command line names."""
    parser = argparse.ArgumentParser(prog="python -m tools.record", description=sys.modules[__package__].__doc__)
    parser.add_argument("revision", metavar="COMMIT", help="the commit or the tag that was released")
    try:
        print(f"wrote {record(parser.parse_args().revision).folder}")
    except (HistoryError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"Nothing was recorded. {error}") from None


main()
