"""Making a job's files. Every worker runs this, on whichever machine."""

import os
from pathlib import Path
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from ._job import Job, Outcome, is_thumbnail
from ._options import PICTURE_SUFFIX, options_for
from ._tasks._warnings import overheard_warnings, warn

QUICKEST_COMPRESSION = 1


def make(job: Job, folder: Path, budget: float) -> Outcome:
    """Generate a job's model once, and write as many of its files as can be."""
    try:
        entity = _generate(job, budget)
        outcome = Outcome(_facts_of(entity))
    except vx.OverBudgetError:
        raise  # it may get a larger share
    except Exception as error:  # a stranger's generator can fail in any way
        return failure(job, error)
    with overheard_warnings() as remarks:
        for path in job.paths:
            try:
                outcome.written[path] = [file.name for file in _write(entity, folder / path, job)]
            except Exception as error:
                outcome.errors[path] = _reason(error).replace(f"{folder}{os.sep}", "")
    for remark in remarks:
        warn(remark.replace(f"{folder}{os.sep}", ""))
    return outcome


def failure(job: Job, error: Exception) -> Outcome:
    """Give the outcome of a job that made nothing."""
    return Outcome(errors=dict.fromkeys(job.paths, _reason(error)))


def _generate(job: Job, budget: float) -> vx.Entity:
    entity = vx.generate(job.code, voxels_per_metre=job.scale, memory_budget=budget).with_colors(job.style.colors)
    return formats.fill_solid(entity, memory_budget=budget) if job.style.solid else entity


def _facts_of(entity: vx.Entity) -> dict[str, Any]:
    model = entity.model
    return {
        "generator_version": entity.meta["version"],
        "preset": entity.meta["preset"],
        "scale": model.voxels_per_metre,
        "size": list(model.size),
        "size_in_metres": [side / model.voxels_per_metre for side in model.size],
        "anchor": list(model.anchor),
        "voxels": model.count(),
        "voxel_digest": model.digest(),
    }


def _write(entity: vx.Entity, path: Path, job: Job) -> list[Path]:
    options = options_for(path.name, job.style.options)
    if path.suffix != PICTURE_SUFFIX:
        return formats.save(entity, path, **options)
    from voxolith_genkit.preview import frame_size, render

    entity = formats.apply_palette(entity, options.get("palette"))
    if is_thumbnail(path.name):
        side, samples = job.thumbnail_style
        render(entity, width=side, height=side, samples=samples).save(path, compress_level=QUICKEST_COMPRESSION)
    else:
        width, height = frame_size(entity)
        render(entity, width=width, height=height).save(path)
    return [path]


def _reason(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Choose a coarser scale, a smaller size or fewer jobs."
    return str(error) if isinstance(error, vx.VoxolithError) else f"{type(error).__name__}: {error}"
