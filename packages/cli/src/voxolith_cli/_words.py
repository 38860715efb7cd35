"""Reading the values that people type after an option. These are argparse types."""

import re
from argparse import ArgumentTypeError
from reprlib import repr as brief

_UNITS = {"k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}


def whole(text: str) -> int:
    """Read a whole number. Whoever uses it knows its range."""
    if not re.fullmatch(r"[+-]?[0-9]{1,40}", text.strip()):
        raise _expected("a whole number", text)
    return int(text)


def ranges(text: str) -> list[range]:
    """Read `1-6`, `3,7,9` or a mixture. They stay ranges, as one may be far too long to list."""
    matches = [re.fullmatch(r"([0-9]{1,18})(?:-([0-9]{1,18}))?", part.strip()) for part in text.split(",")]
    spans = [range(int(match[1]), int(match[2] or match[1]) + 1) for match in matches if match]
    if len(spans) < len(matches) or not all(spans):
        raise _expected("whole numbers from 0 up or rising ranges, as in 1-6 or 3,7,9", text)
    return spans


def number(text: str) -> float:
    """Read a number. Whoever uses it knows its range."""
    try:
        return float(text)
    except ValueError:
        raise _expected("a number", text) from None


def numbers(text: str) -> list[float]:
    """Read `2.5,10,50`."""
    return [number(part) for part in text.split(",")]


def triple(text: str) -> tuple[float, float, float]:
    """Read `X,Y,Z`."""
    try:
        x, y, z = map(float, text.split(","))
    except ValueError:
        raise _expected("three numbers, as in 0.5,0.8,0.5", text) from None
    return x, y, z


def pair(text: str) -> tuple[int, int]:
    """Read `100x50` or `-100,0`. Whoever uses it knows its range."""
    match = re.fullmatch(r"([+-]?[0-9]{1,18}) *[x,*\u00d7] *([+-]?[0-9]{1,18})", text.strip().lower())
    if not match:
        raise _expected("two whole numbers, as in 100x50 or 100,0", text)
    return int(match[1]), int(match[2])


def pixels(text: str) -> tuple[int, int]:
    """Read `WIDTHxHEIGHT`."""
    match = re.fullmatch(r"([0-9]{1,9})[x,]([0-9]{1,9})", text.strip().lower())
    if not match:
        raise _expected("a width and a height, as in 800x600", text)
    return int(match[1]), int(match[2])


def memory(text: str) -> float:
    """Read `500MB` or `4GB` as bytes."""
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+) *([kmgt])(?:i?b)?", text.strip().lower())
    if not match or not float(match[1]):
        raise _expected("an amount above 0 with its unit, as in 500MB or 4GB", text)
    return float(match[1]) * _UNITS[match[2]]


def assignment(text: str) -> tuple[str, str]:
    """Read `NAME=VALUE`."""
    name, equals, value = text.partition("=")
    if not (equals and name.strip()):
        raise _expected("a name, '=' and a value, with no space between them", text)
    return name.strip(), value.strip()


def cut(text: str) -> tuple[str, float, str]:
    """Read `AXIS`, `AXIS=AT` or `AXIS=AT,SIDE` as the arguments of a cut-away."""
    match = re.fullmatch(r"([xyz])(?:=([^,]+))?(?:,(low|high))?", text.strip().lower())
    if not match:
        raise _expected("an axis, then perhaps a fraction and the side to keep, as in z or x=0.4,high", text)
    return match[1], number(match[2] or "0.5"), match[3] or "low"


def _expected(what: str, text: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"expected {what}, not {brief(text)}")
