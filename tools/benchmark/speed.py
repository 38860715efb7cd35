"""Each case's speed beside the TypeScript project's, with all threads and with one."""

import os
import statistics
from collections.abc import Callable, Iterator, Sequence
from unittest.mock import patch

import voxolith_engine as vx
from voxolith_genkit.preview import render

from .cases import Case
from .timing import in_units

SEEDS = (1, 2, 3)


def speed_table(cases: Sequence[Case]) -> Iterator[str]:
    """Measure the cases, and give the lines of a Markdown table."""
    yield _row("Case", "Their units", "Our units", "Times as fast", "On one thread", "Our / their voxels", "Bricks")
    yield "|---|--:|--:|--:|--:|--:|--:|"
    ratios, ratios_alone = [], []
    for case in cases:
        voxels, bricks = _sizes(case)
        work = _work(case)
        units = in_units(work) / len(SEEDS)
        with patch.dict(os.environ, VOXOLITH_THREADS="1"):
            ratios_alone.append(case.units / (in_units(work) / len(SEEDS)))
        ratios.append(case.units / units)
        yield _row(
            f"{case.job} {case.preset} at {case.scale}",
            f"{case.units:g}",
            f"{units:.3g}",
            f"{ratios[-1]:.1f}",
            f"{ratios_alone[-1]:.1f}",
            f"{voxels:,} / {case.voxels:,}",
            f"{bricks:,} / {case.bricks:,}" if case.bricks else "",
        )
    means = [f"**{statistics.geometric_mean(column):.1f}**" for column in (ratios, ratios_alone)]
    yield _row("**Geometric mean**", "", "", *means, "", "")


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _model(case: Case, seed: int) -> vx.Model:
    return vx.generate(case.preset, seed=seed, voxels_per_metre=case.scale).model


def _sizes(case: Case) -> tuple[int, int]:
    sizes = [(model.count(), len(model.to_sparse().bricks)) for model in (_model(case, seed) for seed in SEEDS)]
    return sum(voxels for voxels, _ in sizes) // len(SEEDS), sum(bricks for _, bricks in sizes) // len(SEEDS)


def _work(case: Case) -> Callable[[], object]:
    if case.job == "render":
        models = [_model(case, seed) for seed in SEEDS]
        return lambda: [render(model, samples=1) for model in models]
    return lambda: [_model(case, seed).size for seed in SEEDS]
