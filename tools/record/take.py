"""Write the record of the installed packages into the current folder. It runs in the release's environment."""

from pathlib import Path

from . import stored, typed
from .releases import Release


def take_record(release: Release) -> None:
    """Write every part."""
    release.write("codes", stored.record_codes())
    release.write("files", stored.record_files(release.folder))
    release.write("typed", typed.record_typed_files(release.folder))
    stored.record_kit(release.folder)


if __name__ == "__main__":  # a bake's processes may import this module again
    take_record(Release(Path.cwd()))
