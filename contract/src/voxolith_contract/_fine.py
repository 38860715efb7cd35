"""Checks on a case at a finer scale. None of them lays the model out densely."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

import voxolith_engine as vx

from ._case import Case
from ._model import check_closed, check_contents, check_firm_parts_grounded
from ._report import Fault, count

MAX_BRICKS = 1_000_000
SLOW_SECONDS = 20


@dataclass
class FineRun:
    """The checks on one case, and what is measured on the way."""

    case: Case
    summary: str = "no model"
    roles_seen: set[str] = field(default_factory=set)
    is_too_large: bool = False

    def faults(self) -> Iterator[Fault]:
        """Apply every fine check. Only a preset is held to the limits on size and time."""
        try:
            native = replace(self.case, scale=vx.NATIVE_SCALE).generate()
            model, _ = self._timed_model()
        except vx.OverBudgetError:
            self.is_too_large, self.summary = True, "too large to check"
            if self.case.is_preset:
                yield Fault("bricks", f"The model would have far over {MAX_BRICKS:,} bricks.")
            return
        yield from _check_model(model, native, self.case)

        counts, bricks, digest = model.role_counts(), len(model.bricks), model.digest()
        self.roles_seen = {role for role, voxels in counts.items() if voxels}
        del model  # two at once could be a gigabyte
        again, seconds = self._timed_model()  # the first run has done any compiling
        self.summary = f"{count(sum(counts.values()), 'voxel')}, {count(bricks, 'brick')}, {seconds:.2f} s"
        if again.digest() != digest:
            yield Fault("repeatable", "A second run with the same seed gave other voxels.")
        if self.case.is_preset:
            yield from _check_cost(bricks, seconds)

    def _timed_model(self) -> tuple[vx.SparseModel, float]:
        # The engine refuses on an estimate, so a preset gets room to show its true size.
        budget = vx.DEFAULT_MEMORY_BUDGET if self.case.is_preset else MAX_BRICKS * vx.BRICK**3
        start = perf_counter()
        model = self.case.generate(budget).to_sparse()
        return model, perf_counter() - start


def _check_model(model: vx.SparseModel, native: vx.Model, case: Case) -> Iterator[Fault]:
    from ._grounding import brick_keys  # these bring in numba
    from ._strays import find_strays

    k = int(case.k)
    if shared := len(model.coords) - len(np.unique(brick_keys(model)[0])):
        yield Fault("sparse", f"The place of {count(shared, 'brick')} is taken by another brick.")
    faults = [*check_contents(model, case.generator), *_check_scaled(model, native, k)]
    yield from faults or check_closed(model, native, k)  # a shell that is empty or out of place has no inside
    yield from check_firm_parts_grounded(model, case.generator)
    strays = find_strays(model, native, k)
    if strays.total:
        yield Fault(
            "near-design",
            f"The model has {count(strays.total, 'voxel')} outside its box or over one native voxel from the "
            f"native model, as at {strays.example}.",
        )


def _check_scaled(model: vx.Model, native: vx.Model, k: int) -> Iterator[Fault]:
    size, anchor = tuple(k * side for side in native.size), tuple(k * place for place in native.anchor)
    if model.size != size:
        yield Fault("scaled", f"The size is {model.size}, and {k} times the native size is {size}.")
    if not np.allclose(model.anchor, anchor, rtol=0, atol=1e-6):
        yield Fault("scaled", f"The anchor is {model.anchor}, and {k} times the native anchor is {anchor}.")


def _check_cost(bricks: int, seconds: float) -> Iterator[Fault]:
    if bricks > MAX_BRICKS:
        yield Fault("bricks", f"The model has {bricks:,} bricks, over the limit of {MAX_BRICKS:,}.")
    if seconds > SLOW_SECONDS:
        yield Fault("time", f"The model took {seconds:.1f} s, over {SLOW_SECONDS} s.", is_warning=True)
