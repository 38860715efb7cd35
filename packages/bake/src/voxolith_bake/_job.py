"""One model of a kit: what decides its files, and what a worker answers."""

import hashlib
import json
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx

from ._options import PICTURE_SUFFIX, options_for
from ._tasks._cluster import LIBRARIES, versions_of

THUMBNAIL_SUFFIX = f".thumbnail{PICTURE_SUFFIX}"
_RECIPE_DIGITS = 24


@dataclass(frozen=True)
class Style:
    """What decides a model's files, besides its share code and scale."""

    colors: Mapping[str, vx.Color]
    solid: bool
    options: Mapping[str, Any]
    """The keywords of `save`, for all formats together."""


class ThumbnailStyle(NamedTuple):
    """How a model is drawn for the overview."""

    side: int
    """In pixels."""
    samples: int


FINE_THUMBNAILS, QUICK_THUMBNAILS = ThumbnailStyle(200, 2), ThumbnailStyle(112, 1)


@dataclass(frozen=True)
class Job:
    """One model, and the files to make of it."""

    stem: str
    asset: str
    generator: str
    code: str
    seed: int
    varied: Mapping[str, vx.Value]
    scale: float | None
    """Voxels per metre, or `None` for a native grid whose scale depends on the model's height."""
    style: Style
    paths: tuple[str, ...]
    thumbnail_style: ThumbnailStyle = FINE_THUMBNAILS

    @property
    def thumbnail(self) -> str:
        """The name of its picture for the overview. It changes whenever the picture would."""
        return recipe_of(self.recipe(self.stem + THUMBNAIL_SUFFIX), self.thumbnail_style) + THUMBNAIL_SUFFIX

    def recipe(self, path: str) -> str:
        """Hash all that decides one of its files. The code holds the generator's version, and a user's species."""
        style = self.style
        return recipe_of(path, self.code, self.scale, style.colors, style.solid, options_for(path, style.options))


@dataclass
class Outcome:
    """What came of a job. The files that were made lie in the folder that the worker was given."""

    facts: dict[str, Any] = field(default_factory=dict)
    """What the manifest tells of the model."""
    written: dict[str, list[str]] = field(default_factory=dict)
    """For each of the job's paths that was made: itself, and then its companions, such as a collider."""
    errors: dict[str, str] = field(default_factory=dict)
    """For each of the other paths: why it was not made."""
    contents: dict[str, bytes] = field(default_factory=dict)
    """The files themselves, if they were made on another machine."""


Outcomes = Generator[tuple[Job, Outcome], None, None]
Runner = Callable[[Sequence[Job], Path], Outcomes]
"""Has jobs made, in any order, with their files in a scratch folder."""


def is_thumbnail(path: str) -> bool:
    """Tell a picture for the overview from a file that the kit asks for."""
    return path.endswith(THUMBNAIL_SUFFIX)


def recipe_of(*ingredients: object) -> str:
    """Hash what goes into a file, and the versions of the packages that make it."""
    text = json.dumps([_library_versions(), *ingredients], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:_RECIPE_DIGITS]


@cache
def _library_versions() -> dict[str, str]:
    return versions_of(LIBRARIES)
