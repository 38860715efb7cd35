"""A case: one model to check, with the ways to make it and to name it."""

import shlex
import traceback
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import voxolith_engine as vx

from ._report import Fault, Finding, findings_of


@dataclass(frozen=True)
class Case:
    """A generator with a preset, a seed, some values, a scale and a height."""

    generator: vx.Generator[Any]
    preset: str
    seed: int
    values: Mapping[str, vx.Value] = field(default_factory=dict)
    """Only those that differ from the preset's."""
    scale: float = vx.NATIVE_SCALE
    """As a generator declares one: 10 times the voxels to a design unit, however long that unit is."""
    height: vx.Height | None = None
    """What a share code asked for."""
    table: dict[str, Any] | None = None
    """A user's species, as a `State` holds it."""

    def __str__(self) -> str:
        is_native = self.scale == vx.NATIVE_SCALE
        return self.named(self.fixed_height, None if is_native else self.voxels_per_metre)

    @property
    def state(self) -> vx.State:
        """The case as the engine takes it."""
        own = None if self.table else self.generator.species_of(self.preset).height
        return vx.State(self.generator.id, self.preset, self.seed, dict(self.values), self.height or own, self.table)

    @property
    def species(self) -> vx.Species[Any]:
        """Its preset's species, or the user's."""
        return vx.find_species(self.state) if self.table else self.generator.species_of(self.preset)

    @property
    def form(self) -> dict[str, Any]:
        """The form keys that the user's species sets."""
        return dict((self.table or {}).get("form", {}))

    @property
    def is_preset(self) -> bool:
        """Whether nothing of the preset has been changed."""
        return not self.values and not self.table

    @property
    def k(self) -> float:
        """The voxels to a design unit."""
        return self.scale / vx.NATIVE_SCALE

    @property
    def fixed_height(self) -> Literal["life"] | None:
        """The height that it is checked at. One in metres would have the engine choose `k`, and trim the box."""
        return None if self.height is None and self.species.height is None else "life"

    @property
    def voxels_per_metre(self) -> float:
        """The scale to ask the engine for."""
        return self.k / self.species.life_unit if self.fixed_height else self.scale

    def named(self, height: vx.Height | None, voxels_per_metre: float | None) -> str:
        """Give the arguments of `voxolith generate` for this case at a height and a scale."""
        words = [
            vx.encode(self.state) if self.table else f"{self.generator.id}:{self.preset}",
            "--seed",
            str(self.seed),
        ]
        for path, value in self.values.items():
            words += ["--set", f"{path}={value}"]
        words += [] if height is None else ["--height", str(height)]
        return shlex.join(words if voxels_per_metre is None else [*words, "--scale", f"{voxels_per_metre:.10g}"])

    def with_values(self, values: Mapping[str, vx.Value]) -> "Case":
        """Give the case that has these changes to the preset, in place of this one's."""
        own = self.generator.values(self.generator.presets[self.preset])
        return replace(self, values={path: value for path, value in values.items() if value != own[path]})

    def with_form(self, form: Mapping[str, Any]) -> "Case":
        """Give the case that sets these form keys, in place of this one's."""
        table = {key: value for key, value in {**(self.table or {}), "form": dict(form)}.items() if value != {}}
        return replace(self, table=table or None, height=self.state.height)

    def params(self) -> Any:
        """Give a copy of what the build function is handed."""
        return deepcopy(self.generator.with_values(self.species.params, self.values))

    def build(self, params: Any = None) -> vx.Shape | vx.Design:
        """Run the build function without the engine."""
        build = vx.load_step(self.generator.build)
        design = build(self.params() if params is None else params, vx.seeded_random(self.seed))
        if not isinstance(design, vx.Shape | vx.Design) or not isinstance(design.model, vx.Model):
            raise TypeError(
                f"The build function must return a Shape, or a Design with a model, not {type(design).__name__}."
            )
        return design

    def generate(self, memory_budget: float = vx.DEFAULT_MEMORY_BUDGET) -> vx.Model:
        """Make the model as a host does."""
        return vx.generate(
            self.state, height=self.fixed_height, voxels_per_metre=self.voxels_per_metre, memory_budget=memory_budget
        ).model

    def findings(self, faults: Iterable[Fault], level: str = "", subject: str = "") -> tuple[Finding, ...]:
        """Run checks on this case. If the generator raises an error, that is one more finding.

        `level` is the one that has the checks, if neither `verify` nor `fine` does.
        """
        found = []
        try:
            for fault in faults:
                found.append(fault)  # one by one, to keep those that come before an error
        except (Exception, SystemExit) as error:  # a stranger's code can fail in any way
            found.append(Fault("runs", _describe(error)))
        return findings_of(found, subject or str(self), self._command(level)) if found else ()

    def _command(self, level: str) -> str:
        is_fine = not level and self.scale > vx.NATIVE_SCALE
        level, options = ("fine", ["--scale", str(self.scale)]) if is_fine else (level or "verify", [])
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
