"""What each mesh of a model costs in three.js, and how far its picture is from that of the full mesh."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import voxolith_engine as vx
from voxolith_formats import save

from .three import Drawing, Three, share_that_differs

_MESHES = ("roles", "opaque", "cutout")
_FRAME = (1024, 1024)
# From above and from below, in diagonals of the model's box. Neither looks along the grid.
_VIEWS = ((0.67, 0.34, 0.8), (-0.88, -0.13, 0.65))
_SEED, _ROUNDS = 1, 3
_HEADINGS = ("Model", "Triangles", "MB", "Draw calls", "Pixels that differ", "Seconds to save")


class Cost(NamedTuple):
    """One mesh of one model."""

    triangles: int
    megabytes: float
    calls: int
    differing: float
    """The share of the model's pixels that differ from those of the `roles` mesh, in the worse of two views."""


def costs_of(entity: vx.Entity, three: Three, folder: Path) -> dict[str, Cost]:
    """Save each mesh of an entity in a folder, and draw it."""
    model, costs, full = entity.model, {}, list[Drawing]()
    size = np.divide(model.size, model.voxels_per_metre)
    middle = size / 2 - np.divide(model.anchor, model.voxels_per_metre)
    eyes = middle + np.linalg.norm(size) * np.array(_VIEWS)
    for mesh in _MESHES:
        (path,) = save(entity, folder / f"{mesh}.glb", mesh=mesh)
        three.load(path)
        drawings = [three.draw(eye, middle.tolist(), size=_FRAME) for eye in eyes.tolist()]
        full = full or drawings
        differing = max(share_that_differs(a.picture, b.picture) for a, b in zip(drawings, full, strict=True))
        costs[mesh] = Cost(drawings[0].triangles, path.stat().st_size / 1e6, drawings[0].calls, differing)
    return costs


def costs_table(models: Sequence[tuple[str, float | None]], three: Three, folder: Path) -> Iterator[str]:
    """Give the lines of a Markdown table. A model is a preset and a scale, or `None` for its native grid."""
    yield _row(*_HEADINGS)
    yield "|---" + "|--:" * (len(_HEADINGS) - 1) + "|"
    for name, scale in models:
        entity = vx.generate(name, seed=_SEED, voxels_per_metre=scale)
        costs = list(costs_of(entity, three, folder).values())
        saving = (_seconds(partial(save, entity, folder / "timed.glb", mesh=mesh)) for mesh in _MESHES)
        yield _row(
            f"{name} at {scale}" if scale else name,
            " / ".join(f"{cost.triangles:,}" for cost in costs),
            " / ".join(f"{cost.megabytes:.2f}" for cost in costs),
            " / ".join(str(cost.calls) for cost in costs),
            " / ".join(f"{cost.differing:.1%}" for cost in costs[1:]),
            " / ".join(f"{seconds:.3f}" for seconds in saving),
        )


def _seconds(work: Callable[[], object]) -> float:
    """Time some work in processor time, which other programs disturb least."""
    times = []
    for _ in range(_ROUNDS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
