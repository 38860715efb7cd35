"""What a run is aimed at: whole generators, or the single models that share codes and species files hold."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import voxolith_engine as vx

from ._case import Case
from ._declaration import is_usable

Subject = vx.Generator[Any] | str

_USUAL_SCALES = [20, 50, 100]


@dataclass(frozen=True)
class Target:
    """A generator, and the cases that its checks start from."""

    generator: vx.Generator[Any]
    cases: tuple[Case, ...]
    is_whole: bool = True
    """Whether the cases are its presets, and not a share code's one model."""

    @cached_property
    def finer_scales(self) -> list[int]:
        """The scales that get the fine checks: those that it declares, or the usual ones for a shape with none."""
        declared = sorted({scale for scale in self.generator.scales if scale > vx.NATIVE_SCALE})
        try:
            return declared or (_USUAL_SCALES if isinstance(self.cases[0].build(), vx.Shape) else [])
        except (Exception, SystemExit):  # for the native checks to report
            return []


def whole(generator: vx.Generator[Any], seed: int) -> Target:
    """Aim at every preset of a generator."""
    presets = [preset for preset in generator.presets if is_usable(generator, preset)]
    return Target(generator, tuple(Case(generator, preset, seed) for preset in presets))


def find_targets(subjects: Sequence[Subject], seed: int) -> list[Target]:
    """Find what some generators, names and share codes stand for. None at all stands for every generator."""
    targets = [_find_target(subject, seed) for subject in subjects or list(vx.discover().generators.values())]
    return [target for place, target in enumerate(targets) if target not in targets[:place]]


@contextmanager
def registered(subjects: Sequence[Subject]) -> Iterator[None]:
    """Let the engine find these generators inside the `with` block, whether they are installed or not."""
    with ExitStack() as undo:
        for subject in subjects:
            if isinstance(subject, vx.Generator):
                undo.callback(_restore, subject.id, vx.discover().generators.get(subject.id))
                vx.register(subject)
        yield


def _restore(generator_id: str, previous: vx.Generator[Any] | None) -> None:
    vx.unregister(generator_id)
    if previous is not None and vx.discover().generators.get(generator_id) is not previous:
        vx.register(previous)


def _find_target(subject: Subject, seed: int) -> Target:
    if isinstance(subject, vx.Generator):
        return whole(subject, seed)
    # By name alone, as a generator must be found even when its presets are what is wrong with it.
    if isinstance(subject, str) and (found := vx.find_preset(subject)):
        return whole(found[0], seed)
    state = vx.resolve(subject, seed=seed if str(subject).lower().endswith(".toml") else None)
    generator = vx.discover().generators[state.generator]
    case = Case(generator, state.preset, state.seed, height=state.height, table=state.species)
    return Target(generator, (case.with_values(state.values),), is_whole=False)
