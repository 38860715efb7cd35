"""Checks on a case at scales that no generator declares, and at heights."""

import math
from collections.abc import Iterator
from dataclasses import replace

import voxolith_engine as vx

from ._case import Case
from ._model import FINE_GROUNDED_SHARE, check_closed, check_contents, check_firm_parts_grounded, check_grounded
from ._outline import outline_faults, span
from ._report import Fault, Finding

# One for each way of drawing: next to nothing, coarse, a little finer than the design, and refined.
SCALES = (0.5, 3.7, 14.5, 27.5)
# The dear ones, which only a generator's first preset is put to.
FINEST_SCALES = (61.3, 100)
HEIGHT_TOLERANCE = 0.03  # of the height, or else one voxel
_OUTLINE_TOLERANCE = 0.1  # of the longest side: leaves and bumps are drawn anew on each grid
_FIRST_SHELL = 2  # voxels to a design unit
# Metres, and about how many voxels to a design unit. Without those, the model is on its native grid.
_HEIGHTS = ((0.3, None), (40.0, 0.6), (2.5, 2.2))


def check_sizes(case: Case, checked_scales: list[int]) -> tuple[Finding, ...]:
    """Check a case at other scales than `checked_scales`, which get the fine checks, and at some heights."""
    try:
        design = case.build()
        layers = span(design.model, 1)[1]
    except (Exception, SystemExit):  # the native checks say more about that
        return case.findings(_check_built(case))
    is_first = case.preset == case.generator.default_preset or not case.is_preset
    scales = [scale for scale in (*SCALES, *FINEST_SCALES * is_first) if scale not in checked_scales]
    findings = case.findings(_check_redrawn(design), "sizes")
    for scaled in (replace(case, scale=scale) for scale in scales):
        findings += scaled.findings(_check_scale(scaled, design), "sizes")

    own = case.height or case.species.height
    trials: list[tuple[vx.Height, float | None]] = [("life", None), *[(own, None)] * isinstance(own, float)]  # type: ignore[list-item]
    trials += [(metres, k and float(f"{k * layers / metres:.3g}")) for metres, k in _HEIGHTS]
    for height, scale in trials:
        findings += case.findings(_check_height(case, design.model, height, scale), "sizes", case.named(height, scale))
    return findings


def _check_built(case: Case) -> Iterator[Fault]:
    yield from check_contents(case.build().model, case.generator)


def _check_redrawn(design: vx.Shape | vx.Design) -> Iterator[Fault]:
    """The engine draws one shape several times to fit a height."""
    k = SCALES[-1] / vx.NATIVE_SCALE
    if isinstance(design, vx.Shape) and design.draw(k).digest() != design.draw(k).digest():
        yield Fault("repeatable", f"One shape gave other voxels when it was drawn again at k = {k:g}.")


def _check_scale(case: Case, design: vx.Shape | vx.Design) -> Iterator[Fault]:
    model, native = case.generate(), design.model
    faults = list(check_contents(model, case.generator))
    if not faults:
        # Without a shape, these scales are the engine's resampling, which the author cannot mend.
        faults += (fault._replace(is_warning=not isinstance(design, vx.Shape)) for fault in _check_footing(model, case))
        if case.is_preset:
            slack = 1 + 1 / case.k + _OUTLINE_TOLERANCE * max(native.size)
            faults += (Fault("outline", message) for message in outline_faults(model, native, case.k, slack))
        if case.k >= _FIRST_SHELL:
            faults += check_closed(model, native, case.k)
    yield from faults


def _check_footing(model: vx.Model, case: Case) -> list[Fault]:
    """Accept the native rule or the fine one: where leaves start to float is up to the generator."""
    if case.k < 1:
        return list(check_grounded(model, FINE_GROUNDED_SHARE))
    faults = list(check_firm_parts_grounded(model, case.generator))
    return faults and list(check_grounded(model, FINE_GROUNDED_SHARE, math.ceil(2 * case.k))) and faults


def _check_height(case: Case, native: vx.Model, height: vx.Height, scale: float | None) -> Iterator[Fault]:
    model = vx.generate(case.state, height=height, voxels_per_metre=scale).model
    if faults := list(check_contents(model, case.generator)):
        yield from faults
        return
    (native_low, native_high), (low, high) = span(native, 1), span(model, 1)
    metres = native_high * case.species.life_unit if isinstance(height, str) else height
    wanted = metres * model.voxels_per_metre
    # A design may stand a layer above its floor. Any more than that is not part of the height.
    layers = high - max(low - math.ceil(native_low * wanted / native_high), 0)
    if abs(layers - wanted) > max(HEIGHT_TOLERANCE * wanted, 1) + 1e-6:
        yield Fault(
            "height",
            f"The model is {layers / model.voxels_per_metre:.4g} m tall, and must be within "
            f"{HEIGHT_TOLERANCE:.0%} or one voxel of {metres:.4g} m.",
        )
