"""The rule for all recorded data: it may be added to, but nothing may go or change."""

import json
from collections.abc import Iterator
from typing import Any


def losses(recorded: Any, present: Any, place: str = "") -> Iterator[str]:
    """Say what `present` lacks of `recorded`, or holds differently. Tables may have gained keys, at any depth."""
    if isinstance(recorded, dict) and isinstance(present, dict):
        for key, value in recorded.items():
            inner = f"{place} {key}".strip()
            yield from losses(value, present[key], inner) if key in present else [f"{inner} is gone"]
    elif recorded != present:
        yield f"{place} was {recorded!r}, and is {present!r}"


def key_types(value: Any, path: str = "") -> set[tuple[str, type]]:
    """Give the path of every value in some JSON, such as `.files[].seed`, with its type. All numbers are alike."""
    if isinstance(value, dict):
        return {found for key, inner in value.items() for found in key_types(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {found for inner in value for found in key_types(inner, f"{path}[]")}
    return {(path, float if type(value) is int else type(value))}


def as_json(value: object) -> Any:
    """Give a value as it would be read back from a record."""
    return json.loads(json.dumps(value))
