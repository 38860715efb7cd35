"""One model of a kit, and making its files. Every worker runs this, on whichever machine."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from .._outputs import PICTURE_SIDE
from .._picture import SUFFIX, frame_for, is_picture, tallness, write_picture

THUMBNAIL_SIZE = (200, 200)
_THUMBNAIL_SUFFIX = f".thumbnail{SUFFIX}"
_PACKAGES = ("voxolith-cli", "voxolith-engine", "voxolith-formats", "voxolith-genkit")
_RECIPE_DIGITS = 24


@dataclass(frozen=True)
class Style:
    """What decides a model's files, besides its share code and scale."""

    colors: Mapping[str, vx.Color]
    solid: bool
    options: Mapping[str, Any]

    def options_for(self, path: str) -> dict[str, Any]:
        """Give the keywords of `save` that apply to a file."""
        accepted = () if is_picture(path) else formats.options_of(path)
        return {keyword: value for keyword, value in self.options.items() if keyword in accepted}


@dataclass(frozen=True)
class Job:
    """One model, and the files to make of it."""

    stem: str
    asset: str
    generator: str
    code: str
    seed: int
    varied: Mapping[str, vx.Value]
    scale: int
    style: Style
    paths: tuple[str, ...]

    @property
    def thumbnail(self) -> str:
        """The name of its picture for the overview. It changes whenever the picture would."""
        return self.recipe(self.stem + _THUMBNAIL_SUFFIX) + _THUMBNAIL_SUFFIX

    def recipe(self, path: str) -> str:
        """Hash all that decides one of its files. The share code holds the generator's version."""
        style = self.style
        return recipe_of(path, self.code, self.scale, style.colors, style.solid, style.options_for(path))


@dataclass
class Outcome:
    """What came of a job. The files that were made lie in the folder that the worker was given."""

    facts: dict[str, Any] = field(default_factory=dict)
    """What the manifest tells of the model."""
    errors: dict[str, str] = field(default_factory=dict)
    """Why a file was not made, by its path."""
    is_over_budget: bool = False


def make(job: Job, folder: Path, budget: float) -> Outcome:
    """Generate a job's model once, and write as many of its files as can be."""
    try:
        entity = vx.generate(job.code, voxels_per_metre=job.scale, memory_budget=budget).with_colors(job.style.colors)
        if job.style.solid:
            entity = formats.fill_solid(entity, memory_budget=budget)
        outcome = Outcome(_facts_of(entity))
    except Exception as error:  # a stranger's generator can fail in any way
        return failure(job, _reason(error), is_over_budget=isinstance(error, vx.OverBudgetError))
    for path in job.paths:
        try:
            _write(entity, folder / path, job.style)
        except Exception as error:
            outcome.errors[path] = _reason(error).replace(f"{folder}{os.sep}", "")
    return outcome


def failure(job: Job, reason: str, *, is_over_budget: bool = False) -> Outcome:
    """Give the outcome of a job that made nothing."""
    return Outcome({}, dict.fromkeys(job.paths, reason), is_over_budget)


def is_thumbnail(path: str) -> bool:
    """Tell a picture for the overview from a file that the kit asks for."""
    return path.endswith(_THUMBNAIL_SUFFIX)


def recipe_of(*ingredients: object) -> str:
    """Hash what goes into a file, and the versions of the packages that make it."""
    text = json.dumps([package_versions(), *ingredients], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:_RECIPE_DIGITS]


@cache
def package_versions() -> dict[str, str]:
    """Give the versions of the packages, other than generators, that decide the bytes of a file."""
    from importlib.metadata import version

    return {name: version(name) for name in _PACKAGES}


def _facts_of(entity: vx.Entity) -> dict[str, Any]:
    model = entity.model
    return {
        "generator_version": entity.meta["version"],
        "preset": entity.meta["preset"],
        "size": list(model.size),
        "anchor": list(model.anchor),
        "voxels": model.count(),
        "voxel_digest": model.digest(),
    }


def _write(entity: vx.Entity, path: Path, style: Style) -> None:
    if not is_picture(path.name):
        formats.save(entity, path, **style.options_for(path.name))
        return
    from voxolith_genkit.preview import render

    width, height = THUMBNAIL_SIZE if is_thumbnail(path.name) else frame_for([tallness(entity.model)], PICTURE_SIDE)
    write_picture(render(entity, width=width, height=height), str(path))


def _reason(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Choose a coarser scale, a smaller size or fewer --jobs."
    return str(error) if isinstance(error, vx.VoxolithError) else f"{type(error).__name__}: {error}"
