"""A kit's formats, and their options, which are the keywords of `save`."""

import tempfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import make_dataclass
from pathlib import Path
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from ._names import file_in
from ._schema import Shared, Table

PICTURE_SUFFIX = ".png"
SUFFIXES = (*formats.WRITE_SUFFIXES, PICTURE_SUFFIX)

_PLAINEST = "any.npz"  # a picture takes the options that every format does
_AUTUMN = "autumn"
_KEYWORDS = dict.fromkeys(name for suffix in formats.WRITE_SUFFIXES for name in formats.options_of(f"any{suffix}"))
# The formats check the values, so the schema only knows the names.
_Options = make_dataclass("Options", [(name, Any, None) for name in _KEYWORDS])


def read_options(table: Table, folder: Path) -> Table:
    """Read `options`. What comes back names no file, so that a worker needs none and a recipe covers all."""
    options = {name: value for name, value in vars(vx.read_table(table, _Options)).items() if value is not None}
    if "blocks" in options and str(options["blocks"]).strip().lower() != _AUTUMN:
        options["blocks"] = dict(vx.flatten_table(vx.read_table(options["blocks"], Table, where="blocks")))
    if isinstance(palette := options.get("palette"), str | Path) and Path(palette).suffix:
        options["palette"] = formats.read_palette(file_in(folder, str(palette)))
    return options


def options_in(settings: Shared) -> Table:
    """Give the options among some settings. `game` is one, which may also stand beside them."""
    return (settings.options or {}) | ({} if settings.game is None else {"game": settings.game})


def options_for(path: str, options: Mapping[str, Any]) -> Table:
    """Give the options that apply to a file."""
    return formats.options_for(_saved_as(path), options)


def files_for(path: str, options: Mapping[str, Any]) -> list[str]:
    """Name a file, and the companions that its options may give it."""
    if path.endswith(PICTURE_SUFFIX):
        return [path]
    return [file.name for file in formats.files_of(path, **options_for(path, options))]


def check_used(options: Mapping[str, Any], suffixes: Collection[str]) -> None:
    """Refuse an option that none of the formats would use."""
    for name in options:
        owners = [suffix for suffix in SUFFIXES if name in options_for(f"any{suffix}", options)]
        if not any(suffix in suffixes for suffix in owners) and (name, options[name]) != ("game", False):
            raise vx.VoxolithError(f"{name} is for {' or '.join(owners)} files, which are not among the formats.")


def check_values(options: Mapping[str, Any], suffixes: Collection[str], roles: Sequence[vx.Role]) -> None:
    """Refuse what `save` would refuse, for a model with these roles."""
    for name in [_saved_as(f"any{suffix}") for suffix in suffixes]:
        if own := options_for(name, options):
            with tempfile.TemporaryDirectory() as folder:  # nothing is written, but the path must allow it
                formats.check_save(Path(folder, name), roles=roles, **own)


def _saved_as(path: str) -> str:
    return _PLAINEST if path.endswith(PICTURE_SUFFIX) else path
