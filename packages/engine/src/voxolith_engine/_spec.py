"""One parameter's specification: its range, and how a typed value is read and checked."""

import numbers
import re
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ._errors import VoxolithError, brief, fold_name, unknown_name

Value = bool | int | float | str
Kind = Literal["bool", "int", "number", "enum"]

_YES_OR_NO = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)
# Stricter than float(), which reads "1_0" as ten.
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class ParamSpec:
    """What hosts know of a parameter. It is derived from the field that declares it."""

    path: str
    """The wire path, in camelCase: `shape.facetDepth`."""
    kind: Kind
    label: str
    help: str
    group: str
    min: float | None = None
    max: float | None = None
    step: float | None = None
    """A slider's step. A value between two steps is legal."""
    options: tuple[str, ...] = ()

    @property
    def range_text(self) -> str:
        """The legal values, in words."""
        if self.kind == "bool":
            return "yes or no"
        if self.kind == "enum":
            return ", ".join(self.options)
        return f"{self.min:.15g} to {self.max:.15g}"  # plain `g` would round a limit to six digits

    def parse(self, value: object) -> Value:
        """Turn a value, or the text that someone typed for it, into the legal value that it means."""
        if self.kind == "enum":
            return self._parse_option(value)
        if self.kind == "bool":
            return self._parse_switch(value)
        return self._parse_number(value)

    def _parse_option(self, value: object) -> str:
        for option in self.options:
            if isinstance(value, str) and fold_name(value) == fold_name(option):
                return option
        raise unknown_name(f"{self.path} option", value, self.options)

    def _parse_switch(self, value: object) -> bool:
        if isinstance(value, str) and value.strip().lower() in _YES_OR_NO:
            return _YES_OR_NO[value.strip().lower()]
        if isinstance(value, (numbers.Integral, np.bool_)) and value in (0, 1):
            return bool(value)
        raise VoxolithError(f"{self.path} must be yes or no, not {brief(value)}.")

    def _parse_number(self, value: object) -> int | float:
        number: Any = float(value) if isinstance(value, str) and _NUMBER.fullmatch(value.strip()) else value
        if isinstance(number, np.floating):
            number = float(str(number))  # float32(0.4) means 0.4, not the 0.4000000059604645 that it widens to
        is_number = isinstance(number, (float, int, numbers.Real)) and not isinstance(number, bool)
        if is_number and self.min <= number <= self.max:  # NaN fails the comparison, as it should
            if self.kind == "number":
                return float(number) + 0.0  # the sum turns -0.0 into 0.0
            if number == int(number):
                return int(number)
        noun = "a whole number" if self.kind == "int" else "a number"
        raise VoxolithError(f"{self.path} must be {noun} from {self.range_text}, not {brief(value)}.")
