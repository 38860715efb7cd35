"""What the checks find, and how it is put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from voxolith_engine import printable


class Fault(NamedTuple):
    """What one check has to say against its subject."""

    check: str
    message: str
    is_warning: bool = False


@dataclass(frozen=True)
class Finding:
    """A failure or a warning."""

    check: str
    """The check's name, as docs/contract.md lists it."""
    subject: str
    """A generator's id, or one model as the arguments of `voxolith generate`."""
    message: str
    command: str
    """The command that finds it again, once the generator is installed."""
    is_warning: bool = False

    def __str__(self) -> str:
        severity = "warn" if self.is_warning else "FAIL"
        lines = f"{severity}  {self.subject}", f"{self.check}: {self.message}", f"reproduce: {self.command}"
        return "\n      ".join(map(printable, lines))


class Step(NamedTuple):
    """One line of a run: what was checked, and what came of it."""

    title: str
    findings: tuple[Finding, ...] = ()


def findings_of(faults: Iterable[Fault], subject: str, command: str) -> tuple[Finding, ...]:
    """Tie some faults to their subject, and to the command that finds them."""
    return tuple(Finding(fault.check, subject, fault.message, command, fault.is_warning) for fault in faults)


@dataclass(frozen=True)
class Report:
    """Everything that a run found. It is true when nothing failed."""

    findings: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return self.passed()

    def __str__(self) -> str:
        totals = f"{count(len(self.failures), 'failure')}, {count(len(self.warnings), 'warning')}."
        return "\n".join([*map(str, self.warnings + self.failures), totals])

    @property
    def failures(self) -> tuple[Finding, ...]:
        """The findings that break the contract."""
        return tuple(finding for finding in self.findings if not finding.is_warning)

    @property
    def warnings(self) -> tuple[Finding, ...]:
        """The findings that break it only when it is strict."""
        return tuple(finding for finding in self.findings if finding.is_warning)

    def passed(self, *, strict: bool = False) -> bool:
        """Tell whether nothing failed. With `strict`, a warning is a failure too."""
        return not (self.findings if strict else self.failures)

    def assert_passed(self, *, strict: bool = False) -> None:
        """Fail the calling test, with every finding in the message, unless the contract holds."""
        __tracebackhide__ = True  # pytest then points at the author's line
        if not self.passed(strict=strict):
            raise AssertionError(f"The contract does not hold.\n{self}")


def count(number: int, noun: str) -> str:
    """Write a number of things: `1 voxel`, `2,048 voxels`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
