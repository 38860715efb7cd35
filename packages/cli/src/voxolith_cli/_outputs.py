"""The files that `-o` asks for: checked before any work, then written each in its own format."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from ._console import Console
from ._picture import SUFFIX, Camera, add_picture_options, frame_for, is_picture, tallness, write_picture

SUFFIXES = (*formats.WRITE_SUFFIXES, SUFFIX)
PICTURE_SIDE = 640

# Each `dest` is a keyword of `save`, which holds the defaults.
_OPTIONS: dict[str, dict[str, Any]] = {
    "--palette": {
        "dest": "palette",
        "type": str.lower,
        "metavar": "teardown",
        "help": ".vox: put each role in Teardown's range for its material",
    },
    "--vertex-colors": {
        "dest": "vertex_colors",
        "action": "store_true",
        "help": ".glb: one material with vertex colours, in place of one for each role",
    },
    "--no-merge-faces": {
        "dest": "merge_faces",
        "action": "store_false",
        "help": ".glb: one quad for each voxel face, which leaves no seams",
    },
    "--blocks": {
        "dest": "blocks",
        "metavar": "TABLE.toml",
        "help": ".schem: choose the blocks for roles or substances",
    },
}


def add_output_options(parser: ArgumentParser, *, required: bool) -> None:
    """Add `-o`, and the options of each format."""
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        required=required,
        dest="outputs",
        metavar="FILE",
        help=f"write a file, in the format of its suffix ({', '.join(SUFFIXES)}); may be repeated",
    )
    group = parser.add_argument_group("model files")
    for flag, settings in _OPTIONS.items():
        group.add_argument(flag, default=None, **settings)
    add_picture_options(parser, f"pictures ({SUFFIX})")


class Outputs:
    """The output files that were asked for, with their options."""

    def __init__(self, args: Namespace) -> None:
        self.paths: list[str] = list(dict.fromkeys(args.outputs))
        self._camera = Camera(args)
        given = {settings["dest"]: getattr(args, settings["dest"]) for settings in _OPTIONS.values()}
        self._options = {keyword: value for keyword, value in given.items() if value is not None}

    def check(self, roles: Sequence[vx.Role] | None = None) -> None:
        """Refuse a path or an option that cannot work, or that no output would use."""
        for path in self.paths:
            if Path(path).suffix.lower() not in SUFFIXES:
                raise vx.VoxolithError(f"Cannot write {path}: its suffix must be one of {', '.join(SUFFIXES)}.")
            vx.check_writable(path)
            if not is_picture(path):
                formats.check_save(path, roles=roles, **self._options_for(path))
        for flag, suffixes in self._suffixes_needed():
            if not any(Path(path).suffix.lower() in suffixes for path in self.paths):
                raise vx.VoxolithError(f"{flag} is for {' or '.join(suffixes)} files, and no -o names one.")
        self._camera.check()

    def write(self, entity: vx.Entity, console: Console) -> Iterator[str]:
        """Write the files, giving each one's path once it is in place."""
        for path in self.paths:
            console.heading = Path(path).name
            console.check_interrupt()
            if is_picture(path):
                size = self._camera.size or frame_for([tallness(entity.model)], PICTURE_SIDE)
                write_picture(self._camera.draw(entity.model, size), path)
            else:
                formats.save(entity, path, **self._options_for(path))
            yield path

    def _options_for(self, path: str) -> dict[str, Any]:
        accepted = () if is_picture(path) else formats.options_of(path)
        return {keyword: value for keyword, value in self._options.items() if keyword in accepted}

    def _suffixes_needed(self) -> Iterator[tuple[str, list[str]]]:
        for flag, settings in _OPTIONS.items():
            if settings["dest"] in self._options:
                yield flag, [suffix for suffix in SUFFIXES if settings["dest"] in self._options_for(f"any{suffix}")]
        yield from ((flag, [SUFFIX]) for flag in self._camera.flags)
