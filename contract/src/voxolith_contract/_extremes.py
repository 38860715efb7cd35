"""Every parameter at its limits, one at a time, and what that shows about idle parameters and roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import voxolith_engine as vx

from ._case import Case
from ._native import check_native_model
from ._report import Fault, Finding

EXTREME_GROUNDED_SHARE = 0.99

Look = tuple[str, tuple[vx.Role, ...]]


def extremes_of(spec: vx.ParamSpec) -> Sequence[vx.Value]:
    """List a parameter's minimum and maximum, or all its options."""
    if spec.kind == "enum":
        return spec.options
    return (False, True) if spec.kind == "bool" else (spec.parse(spec.min), spec.parse(spec.max))


@dataclass
class Sweep:
    """The extremes of one preset, and what was seen in them."""

    base: Case
    finer_scales: Sequence[int] = ()
    roles_seen: set[str] = field(default_factory=set)
    _looks: dict[str, set[Look]] = field(default_factory=dict)

    def cases(self) -> Iterator[tuple[str, Case]]:
        """List each extreme with its parameter's path, leaving out those that the preset has anyway."""
        for spec in self.base.generator.params:
            for value in extremes_of(spec):
                case = self.base.with_values({**self.base.values, spec.path: value})
                if case.values != self.base.values:
                    yield spec.path, case

    def run(self) -> tuple[Finding, ...]:
        """Check every extreme."""
        # Whatever is wrong with the preset itself has been reported by `verify`.
        self.base.findings(self._check("", self.base))
        return tuple(finding for path, case in self.cases() for finding in case.findings(self._check(path, case)))

    def responds_to(self, path: str) -> bool:
        """Tell whether an extreme of this parameter changed the native model's voxels or colours."""
        return bool(self._looks.get(path, set()) - self._looks.get("", set()))

    def responds_when_refined(self, path: str) -> bool:
        """Tell the same of the first finer scale, for a parameter that only adds detail."""
        finer = self.finer_scales
        cases = [self.base, *(case for changed, case in self.cases() if changed == path)]
        try:
            return bool(finer) and len({_look(replace(case, scale=min(finer)).generate()) for case in cases}) > 1
        except Exception:  # a refinement that breaks is for the fine checks to report
            return False

    def _check(self, path: str, case: Case) -> Iterator[Fault]:
        model = case.generate()
        self._looks.setdefault(path, set()).add(_look(model))
        self.roles_seen |= {role for role, voxels in model.role_counts().items() if voxels}
        yield from check_native_model(model, case.generator, EXTREME_GROUNDED_SHARE)


def check_idle_parameters(sweeps: Sequence[Sweep], active_paths: set[str]) -> Iterator[Fault]:
    """Warn of each parameter of one generator that changed no native model, and changes no finer one."""
    for spec in sweeps[0].base.generator.params if sweeps else ():
        if spec.path not in active_paths and not any(sweep.responds_when_refined(spec.path) for sweep in sweeps):
            yield Fault("idle-parameter", f"{spec.path} changes nothing on any preset.", is_warning=True)


def _look(model: vx.Model) -> Look:
    return model.digest(), model.roles
