"""The recorded releases: a folder for each, named after its commit."""

import json
import subprocess
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

RECORDS = Path(__file__).parents[2] / "releases"


class HistoryError(Exception):
    """Git does not have a release's commit."""


@dataclass(frozen=True)
class Release:
    """The record of one release."""

    folder: Path

    @property
    def commit(self) -> str:
        """The short hash of the commit that was released."""
        return self.folder.name

    def read(self, part: str) -> Any:
        """Read one part of the record, such as `codes`."""
        return json.loads((self.folder / f"{part}.json").read_text(encoding="utf-8"))

    def write(self, part: str, entries: dict[str, Any]) -> None:
        """Write one part with a line for each entry, so that it can be searched."""
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        (self.folder / f"{part}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")

    def extract_sources(self, target: Path) -> None:
        """Write the release's files into a folder, from git's history."""
        zipfile.ZipFile(BytesIO(git("archive", "--format=zip", self.commit))).extractall(target)


def find_releases() -> list[Release]:
    """Find every recorded release."""
    return [Release(file.parent) for file in sorted(RECORDS.glob("*/codes.json"))]


def last_release() -> Release:
    """Find the recorded release whose commit is the latest."""
    return max(find_releases(), key=lambda release: int(git("rev-list", "--count", release.commit)))


def git(*words: str) -> bytes:
    """Ask git about this repository's history."""
    result = subprocess.run(["git", *words], cwd=RECORDS.parent, capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip()
        raise HistoryError(f"git {' '.join(words)}: {reason}. A shallow clone needs git fetch --unshallow.")
    return result.stdout
