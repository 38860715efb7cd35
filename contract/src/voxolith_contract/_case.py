"""A case: one model to check, with the ways to make it and to name it."""

import shlex
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import voxolith_engine as vx

from ._report import Fault, Finding, findings_of


@dataclass(frozen=True)
class Case:
    """A generator with a preset, a seed, some values and a scale."""

    generator: vx.Generator[Any]
    preset: str
    seed: int
    values: Mapping[str, vx.Value] = field(default_factory=dict)
    """Only those that differ from the preset's."""
    scale: int = vx.NATIVE_SCALE

    def __str__(self) -> str:
        words = [f"{self.generator.id}:{self.preset}", "--seed", str(self.seed)]
        for path, value in self.values.items():
            words += ["--set", f"{path}={value}"]
        return shlex.join(words if self.scale == vx.NATIVE_SCALE else [*words, "--scale", str(self.scale)])

    @property
    def state(self) -> vx.State:
        """The case as the engine takes it."""
        return vx.State(self.generator.id, self.preset, self.seed, dict(self.values))

    def with_values(self, values: Mapping[str, vx.Value]) -> "Case":
        """Give the case that has these changes to the preset, in place of this one's."""
        own = self.generator.values(self.generator.presets[self.preset])
        changes = {path: value for path, value in values.items() if value != own[path]}
        return Case(self.generator, self.preset, self.seed, changes, self.scale)

    def generate(self, memory_budget: float = vx.DEFAULT_MEMORY_BUDGET) -> vx.Model:
        """Make the model as a host does."""
        return vx.generate(self.state, voxels_per_metre=self.scale, memory_budget=memory_budget).model

    def findings(self, faults: Iterable[Fault]) -> tuple[Finding, ...]:
        """Run checks on this case. If the generator raises an error, that is one more finding."""
        found = []
        try:
            for fault in faults:
                found.append(fault)  # one by one, to keep those that come before an error
        except (Exception, SystemExit) as error:  # a stranger's code can fail in any way
            found.append(Fault("runs", _describe(error)))
        return findings_of(found, str(self), self._command()) if found else ()

    def _command(self) -> str:
        level, options = ("fine", ["--scale", str(self.scale)]) if self.scale > vx.NATIVE_SCALE else ("verify", [])
        try:
            code = vx.encode(self.state)
            if vx.decode(code).preset == self.preset:
                return shlex.join(["contract", level, code, *options])
        except vx.VoxolithError:
            pass  # the code is what is broken
        return shlex.join(["contract", "full", self.generator.id, "--seed", str(self.seed)])


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"
