"""The files that `-o` asks for: checked before any work, then written each in its own format."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from . import _words
from ._console import Console
from ._options import Options, add_options, add_output, distinct, given_options, keyword_of
from ._picture import NO_OCCLUSION, SUFFIX, Camera, add_picture_options, is_picture, write_picture

SUFFIXES = (*formats.WRITE_SUFFIXES, SUFFIX)
PICTURE_SIDE = 640
_PLAINEST = "any.npz"

# Each stands for a keyword of `save`.
_FILE_OPTIONS: Options = {
    "--palette": {
        "metavar": "FILE|teardown",
        "help": "use only the colours of a .gpl, .hex, .pal, .png or .txt palette; "
        "or, for .vox, teardown: put each role in that game's range for its material",
    },
    "--vertex-colors": {
        "action": "store_true",
        "help": ".glb: vertex colours, and one material for all roles",
    },
    "--no-merge-faces": {"action": "store_false", "help": ".glb, .obj: a quad for each voxel face, and so no seams"},
    "--blocks": {"metavar": "TABLE.toml", "help": ".schem, .nbt, .mts: the blocks for roles or substances"},
}
_GAME_OPTIONS: Options = {
    "--mesh": {
        "metavar": "roles|opaque|cutout",
        "help": "a material for each role (the default); one texture; or one with holes, and the fewest triangles",
    },
    "--wind": {"action": BooleanOptionalAction, "help": "store how each vertex sways, for a shader"},
    "--lods": {"type": _words.whole, "metavar": "N", "help": "N levels of detail, each at half the scale (.obj too)"},
    "--collider": {"action": BooleanOptionalAction, "help": "write convex pieces for a player to bump into (.obj too)"},
    "--game": {"action": "store_true", "help": "--mesh cutout --lods 3 --collider, occlusion, and a plant's --wind"},
}
_OPTIONS = _FILE_OPTIONS | _GAME_OPTIONS


def add_output_options(parser: ArgumentParser, *, required: bool) -> None:
    """Add `-o`, and the options of each format."""
    meaning = f"write a file, in the format of its suffix ({', '.join(SUFFIXES)}); may be repeated"
    add_output(parser, "FILE", meaning, required=required)
    add_options(parser, "model files", _FILE_OPTIONS)
    add_options(parser, "games (.glb, .tscn)", _GAME_OPTIONS)
    add_picture_options(parser, f"pictures ({SUFFIX})")


class Outputs:
    """The output files that were asked for, with their options."""

    def __init__(self, args: Namespace) -> None:
        self.paths: list[str] = distinct(args.outputs)
        self._camera = Camera(args)
        self._options = given_options(args, [*_OPTIONS, NO_OCCLUSION])

    def check(self, roles: Sequence[vx.Role] | None = None) -> None:
        """Refuse a path or an option that cannot work, or that no output would use."""
        if (palette := self._options_for(_PLAINEST).get("palette")) is not None:
            formats.files_of(_PLAINEST, palette=palette)  # this reads it, even if only a picture needs it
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
        self._check_overlap()

    def write(self, entity: vx.Entity, console: Console) -> Iterator[str]:
        """Write all the files or none, once the first path is asked for, and give their paths."""
        written = []
        with vx.write_together():
            for path in self.paths:
                console.heading = Path(path).name
                if is_picture(path):
                    still = formats.without_extras(entity, SUFFIX)
                    self._draw(self._as_shown(formats.apply_palette(still, self._options.get("palette"))), path)
                    written.append(path)
                else:
                    written += [path, *map(str, formats.save(entity, path, **self._options_for(path))[1:])]
                console.check_interrupt()
        yield from written

    def _as_shown(self, entity: vx.Entity) -> vx.Model:
        """Beside files of blocks alone, a picture shows the blocks of the first."""
        files = [path for path in self.paths if not is_picture(path)]
        if not files or any("blocks" not in formats.options_of(path) for path in files):
            return entity.model
        return formats.block_preview(entity, self._options.get("blocks"), luanti=files[0].lower().endswith(".mts"))

    def _draw(self, model: vx.Model, path: str) -> None:
        from voxolith_genkit.preview import frame_size  # brings in numba

        write_picture(self._camera.draw(model, self._camera.size or frame_size(model, long_side=PICTURE_SIDE)), path)

    def _files_of(self, path: str) -> list[Path]:
        return [Path(path)] if is_picture(path) else formats.files_of(path, **self._options_for(path))

    def _check_overlap(self) -> None:
        """Refuse outputs of which one would replace a file that another writes beside itself."""
        owners = {Path(path).resolve(): path for path in self.paths}
        for path in self.paths:
            for companion in self._files_of(path)[1:]:
                if (other := owners.setdefault(companion.resolve(), path)) != path:
                    raise vx.VoxolithError(f"Both -o {other} and -o {path} would write {companion}. Rename one.")

    def _options_for(self, path: str) -> dict[str, Any]:
        """Pick the options of one file. A picture takes just those that the plainest format does."""
        return formats.options_for(_PLAINEST if is_picture(path) else path, self._options)

    def _suffixes_needed(self) -> Iterator[tuple[str, list[str]]]:
        for flag in dict.fromkeys(
            [*(flag for flag in _OPTIONS if keyword_of(flag) in self._options), *self._camera.flags]
        ):
            suffixes = [suffix for suffix in SUFFIXES if keyword_of(flag) in self._options_for(f"any{suffix}")]
            yield flag, suffixes + [SUFFIX] * (flag in self._camera.flags)
