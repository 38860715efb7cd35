"""Checks on a case at the native 10 voxels per metre."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

import voxolith_engine as vx

from ._case import Case
from ._coarse import check_coarse
from ._model import GROUNDED_SHARE, check_contents, check_grounded
from ._report import Fault
from ._rig import check_rig


def check_native(case: Case) -> Iterator[Fault]:
    """Apply every native check to a case."""
    # The generator is first run without the engine, so that the engine's result has something to equal.
    params = _params_of(case)
    before = repr(params)
    model = _build(case, params)
    digest = model.digest()
    if repr(params) != before:
        yield Fault("unmutated", "The build function changed the parameters that it was given.")
    faults = list(check_native_model(model, case.generator))
    yield from faults or check_coarse(model, case)  # a broken model would only fail three times more
    # Changed values may switch off all that is random, so only a preset must vary with the seed.
    if not case.values:
        yield from _check_seeds(case, digest)
    yield from _check_rebuilt(case, digest)


def check_native_model(
    model: vx.Model, generator: vx.Generator[Any], grounded_share: float = GROUNDED_SHARE
) -> Iterator[Fault]:
    """Apply the checks that need only the model."""
    if not isinstance(model, vx.DenseModel) or model.voxels_per_metre != vx.NATIVE_SCALE:
        yield Fault("native", f"Scale {vx.NATIVE_SCALE} must give a dense model at that scale, not {model!r}.")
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


def _check_rebuilt(case: Case, digest: str) -> Iterator[Fault]:
    try:
        state = vx.decode(vx.encode(case.state))
    except vx.VoxolithError as error:
        yield Fault("share-code", f"Its own share code is refused: {error}")
        return
    if vx.generate(state, voxels_per_metre=vx.NATIVE_SCALE).model.digest() == digest:
        return
    if _built_digest(case) == digest:
        yield Fault("share-code", f"Its share code rebuilds other voxels, from the preset {state.preset!r}.")
    else:
        yield Fault("repeatable", "The same seed gave other voxels after other calls.")


def _params_of(case: Case) -> Any:
    return deepcopy(case.generator.with_values(case.generator.presets[case.preset], case.values))


def _build(case: Case, params: Any) -> vx.Model:
    design = vx.load_step(case.generator.build)(params, vx.seeded_random(case.seed))
    if not isinstance(design, vx.Design) or not isinstance(design.model, vx.Model):
        raise TypeError(f"The build function must return a Design with a model, not {type(design).__name__}.")
    return design.model


def _built_digest(case: Case) -> str:
    return _build(case, _params_of(case)).digest()
