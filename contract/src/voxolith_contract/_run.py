"""A run of the contract: which checks each level applies to which cases, step by step."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

import voxolith_engine as vx

from ._case import Case
from ._declaration import check_declaration
from ._extremes import Sweep, check_idle_parameters
from ._fuzz import Trial, random_cases, shrink
from ._report import Fault, Finding, Step, count, findings_of
from ._stages import Outcome, extremes_stage, fine_stage, native_stage, sizes_stage
from ._targets import Subject, Target, find_targets, registered, whole
from ._workers import Mapper, workers

DEFAULT_SEED = 42
DEFAULT_CASES = 50
_MOST_JOBS = 61  # all that Windows allows
# Shrinking takes dozens of runs, and later failures are mostly the first ones again.
_MOST_SHRUNK = 5
_ROLES_ALONE = "roles"  # in place of a level: only the stages that note which roles appear


@dataclass
class Run:
    """One level of the contract, applied to some generators."""

    level: str
    subjects: Sequence[Subject]
    seed: int = DEFAULT_SEED
    cases: int = DEFAULT_CASES
    scales: Sequence[int] = ()
    jobs: int = 1
    _roles_seen: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def steps(self) -> Iterator[Step]:
        """Run the checks, giving each step as it ends. A wrong request is refused before the first."""
        with registered(self.subjects):
            self.seed = vx.seeded_random(self.seed).state
            targets = find_targets(self.subjects, self.seed)
            self._check_request(targets)
            if not self.subjects:
                yield from self._discovery()
            with workers(self.jobs) as mapper:
                started = [self._start(target, mapper, self.level) for target in targets]
                for target, outcomes in zip(targets, started, strict=True):
                    yield from self._finish(target, outcomes)
            if self.level == "full":
                yield from (self._idle_roles(target, targets) for target in targets if target.is_whole)

    def _check_request(self, targets: Sequence[Target]) -> None:
        if isinstance(self.cases, bool) or not isinstance(self.cases, int) or self.cases < 1:
            raise vx.VoxolithError(f"The number of cases must be a whole number from 1 up, not {self.cases!r}.")
        if not 1 <= self.jobs <= _MOST_JOBS:
            raise vx.VoxolithError(f"The number of jobs must be from 1 to {_MOST_JOBS}, not {self.jobs}.")
        for scale in self.scales:
            offered = sorted({offer for target in targets for offer in target.finer_scales})
            if scale not in offered:
                choices = ", ".join(map(str, offered)) or "(none)"
                raise vx.VoxolithError(f"No generator here has the finer scale {scale!r}. Choose from: {choices}.")

    def _discovery(self) -> Iterator[Step]:
        found, command = vx.discover(), f"contract {self.level}"
        for name, reason in found.failures.items():
            yield Step(name, findings_of([Fault("loads", reason)], name, command))
        if not found.generators:
            fault = Fault("loads", "No generator was found. Install one into the environment that runs this command.")
            yield Step("discovery", findings_of([fault], "this environment", command))

    def _declaration(self, generator: vx.Generator[Any]) -> Step:
        findings = findings_of(check_declaration(generator), generator.id, self._command("verify", generator))
        return Step(f"{generator.id} {generator.version}: declaration", findings)

    def _start(self, target: Target, mapper: Mapper, level: str) -> Iterator[Outcome]:
        """Hand a level's cases to the workers, and give the outcomes to wait for."""
        cases, work = list(target.cases), []
        if level in ("verify", "full"):
            work.append(mapper(native_stage, cases))
        if level in ("fine", "full", _ROLES_ALONE):
            scales = self._chosen_scales(target)
            work.append(mapper(fine_stage, [replace(case, scale=scale) for case in cases for scale in scales]))
        if level in ("sizes", "full"):
            work.append(mapper(partial(sizes_stage, target.finer_scales), cases))
        if level in ("full", _ROLES_ALONE):
            work.append(mapper(extremes_stage, cases))
        return chain.from_iterable(work)

    def _finish(self, target: Target, outcomes: Iterable[Outcome]) -> Iterator[Step]:
        generator, active_paths = target.generator, set[str]()
        yield self._declaration(generator)
        for outcome in outcomes:
            self._roles_seen[generator.id] |= outcome.roles_seen
            active_paths |= outcome.active_paths
            yield outcome.step
        if self.level == "fuzz":
            yield from self._fuzz(target)
        if self.level == "full" and target.is_whole:
            sweeps = [Sweep(case, target.finer_scales) for case in target.cases]
            faults = check_idle_parameters(sweeps, active_paths)
            findings = findings_of(faults, generator.id, self._command("full", generator))
            yield Step(f"{generator.id}: every parameter changes something", findings)

    def _idle_roles(self, target: Target, targets: Sequence[Target]) -> Step:
        generator = target.generator
        unseen = [role.id for role in generator.roles]
        for relative in _family(generator, targets):
            if unseen and relative.id not in self._roles_seen:  # it is not in this run, and may use the role
                for outcome in self._start(whole(relative, self.seed), map, _ROLES_ALONE):
                    self._roles_seen[relative.id] |= outcome.roles_seen
            unseen = [role for role in unseen if role not in self._roles_seen.get(relative.id, ())]
        faults = [Fault("idle-role", f"{role!r} appears in no preset or extreme.", is_warning=True) for role in unseen]
        findings = findings_of(faults, generator.id, self._command("full", generator))
        return Step(f"{generator.id}: every role appears", findings)

    def _fuzz(self, target: Target) -> Iterator[Step]:
        scales = self._chosen_scales(target) if self.scales else [vx.NATIVE_SCALE]
        for scale in scales if target.cases else ():
            findings: list[Finding] = []
            failed = too_large = 0
            for number, drawn in enumerate(random_cases(target.cases, self.cases, self.seed), 1):
                trial = Trial(replace(drawn, scale=scale))
                found = trial.findings()
                failed, too_large = failed + bool(found), too_large + trial.is_too_large
                findings += _shrunk(trial.case, found) if found and failed <= _MOST_SHRUNK else found
                vx.report_progress(target.generator.id, number, self.cases)
            checked = count(self.cases - too_large, "random case")
            skipped = f", and {too_large} too large to check" if too_large else ""
            yield Step(f"{target.generator.id} at scale {scale}: {checked}{skipped}", tuple(findings))

    def _chosen_scales(self, target: Target) -> list[int]:
        return [scale for scale in target.finer_scales if not self.scales or scale in self.scales]

    def _command(self, level: str, generator: vx.Generator[Any]) -> str:
        seed = [] if self.seed == DEFAULT_SEED else ["--seed", str(self.seed)]
        return shlex.join(["contract", level, str(generator.id), *seed])


def _family(generator: vx.Generator[Any], targets: Sequence[Target]) -> list[vx.Generator[Any]]:
    """List the generators of one distribution, this one first. Those of none count as one, within a run."""
    found = vx.discover()
    home = found.distributions.get(generator.id)
    candidates = found.generators.values() if home else [target.generator for target in targets]
    return [generator, *(other for other in candidates if found.distributions.get(other.id) == home)]


def _shrunk(case: Case, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    """Give the findings of the smallest case that fails as this one first does, and any that it lacks."""
    check = findings[0].check
    smallest = shrink(case, lambda smaller: any(finding.check == check for finding in Trial(smaller).findings()))
    shrunk = Trial(smallest).findings()
    checks = {finding.check for finding in shrunk}
    return shrunk + tuple(finding for finding in findings if finding.check not in checks)
