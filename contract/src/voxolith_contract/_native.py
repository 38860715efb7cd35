"""Checks on a case on its native grid, with one voxel to a design unit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import voxolith_engine as vx

from ._case import Case
from ._coarse import check_coarse
from ._model import GROUNDED_SHARE, check_contents, check_grounded
from ._report import Fault
from ._rig import check_rig

# Neighbours at both ends of the range and between them, and seeds that differ only in high bits.
_SEEDS = (*range(1, 4), *range(70_001, 70_008), *range(vx.MAX_SEED - 2, vx.MAX_SEED + 1), 2**16 + 1, 2**31 + 1)


def check_native(case: Case) -> Iterator[Fault]:
    """Apply every native check to a case."""
    # The generator is first run without the engine, so that the engine's result has something to equal.
    params = case.params()
    before = repr(params)
    model = case.build(params).model
    digest = model.digest()
    if repr(params) != before:
        yield Fault("unmutated", "The build function changed the parameters that it was given.")
    faults = list(check_native_model(model, case.generator))
    if model.voxels_per_metre != vx.NATIVE_SCALE:
        faults.append(Fault("native", f"A design's model must be labelled {vx.NATIVE_SCALE}, not be {model!r}."))
    yield from faults or check_coarse(model, case)  # a broken model would only fail three times more
    # Changed values may switch off all that is random, so only a preset must vary with the seed.
    if case.is_preset:
        yield from _check_seeds(case, digest)
    yield from _check_rebuilt(case, digest)


def check_native_model(
    model: vx.Model, generator: vx.Generator[Any], grounded_share: float = GROUNDED_SHARE
) -> Iterator[Fault]:
    """Apply the checks that need only the model."""
    if not isinstance(model, vx.DenseModel):
        yield Fault("native", f"The native model must be dense, not {model!r}.")
    yield from check_contents(model, generator)
    yield from check_grounded(model, grounded_share)
    if isinstance(model, vx.DenseModel):
        yield from check_rig(model)


def _check_seeds(case: Case, digest: str) -> Iterator[Fault]:
    other = replace(case, seed=case.seed % vx.MAX_SEED + 1)
    if _built_digest(case) != digest:
        yield Fault("repeatable", "A second run with the same seed gave other voxels.")
    elif _built_digest(other) == digest:
        yield Fault("seeded", f"Seed {other.seed} gave the same voxels as seed {case.seed}.")
    elif case.preset == case.generator.default_preset:
        yield from _check_twins(case)


def _check_twins(case: Case) -> Iterator[Fault]:
    first_seeds: dict[str, int] = {}
    for seed in _SEEDS:
        if (first := first_seeds.setdefault(_built_digest(replace(case, seed=seed)), seed)) != seed:
            advice = "Split the rng with rng.branch, and seed no other from its state or its draws."
            yield Fault("twins", f"Seeds {first} and {seed} give the same voxels. {advice}", is_warning=True)
            return


def _check_rebuilt(case: Case, digest: str) -> Iterator[Fault]:
    try:
        state = vx.decode(vx.encode(case.state))
    except vx.VoxolithError as error:
        yield Fault("share-code", f"Its own share code is refused: {error}")
        return
    if vx.generate(state, height=case.fixed_height).model.digest() == digest:
        return
    if _built_digest(case) == digest:
        yield Fault("share-code", f"Its share code rebuilds other voxels, from the preset {state.preset!r}.")
    else:
        yield Fault("repeatable", "The same seed gave other voxels after other calls.")


def _built_digest(case: Case) -> str:
    return case.build().model.digest()
