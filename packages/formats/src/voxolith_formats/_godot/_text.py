"""Godot's text format for scenes: resources first, then the nodes that use them."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import BinaryIO

import voxolith_engine as vx

from .._names import plain_name

# Version 4, from Godot 4.3 on, holds bytes in base64.
_HEADING = "[gd_scene format=4]\n"
_NOT_IN_NAMES = re.compile(r'[.:@/"%\\\0-\x1f]')


class Raw(str):
    """A value that is already written in the format, such as `Vector2(1, 0)`."""


class Scene:
    """A scene that is being put together."""

    def __init__(self) -> None:
        self._resources: list[str] = []
        self._nodes: list[str] = []
        self._paths: set[str] = set()
        self._repeats: dict[str, int] = {}

    def add_resource(self, kind: str, properties: Mapping[str, object]) -> Raw:
        """Add a resource, and give the value that refers to it."""
        name = f"{kind}_{len(self._resources)}"
        self._resources.append(_section(f'sub_resource type="{kind}" id="{name}"', properties))
        return Raw(f'SubResource("{name}")')

    def add_node(self, name: str, kind: str, parent: str | None, properties: Mapping[str, object]) -> str:
        """Add a node under the one whose path is `parent`, or else as the root, and give its own path."""
        wanted = name = plain_name(_NOT_IN_NAMES.sub("_", name).strip()) or kind
        while f"{parent}/{name}" in self._paths:  # of two siblings with one name, Godot would lose one
            self._repeats[wanted] = self._repeats.get(wanted, 1) + 1
            name = f"{wanted}{self._repeats[wanted]}"
        self._paths.add(f"{parent}/{name}")
        place = "" if parent is None else f" parent={_written(parent)}"
        self._nodes.append(_section(f'node name={_written(name)} type="{kind}"{place}', properties))
        return "." if parent is None else f"{parent}/{name}".removeprefix("./")

    def write(self, file: BinaryIO) -> None:
        """Write the file."""
        sections = [_HEADING, *self._resources, *self._nodes]
        for place, section in enumerate(sections, 1):
            file.write(section.encode("utf-8", "replace"))
            vx.report_progress("writing", place, len(sections))


def numbers(kind: str, values: Iterable[float]) -> Raw:
    """Write a value such as `Vector3(1, 2, 3)`."""
    return Raw(f"{kind}({', '.join(f'{value:.9g}' for value in values)})")


def metadata(facts: Mapping[str, object]) -> dict[str, object]:
    """Give the properties in which a node keeps some facts. Their names must be identifiers."""
    return {"metadata/" + re.sub(r"\W|^(?=\d)", "_", key, flags=re.ASCII): value for key, value in facts.items()}


def quoted(text: str) -> str:
    """Write a string."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\0", "") + '"'


def _section(heading: str, properties: Mapping[str, object]) -> str:
    return f"\n[{heading}]\n" + "".join(f"{name} = {_written(value)}\n" for name, value in properties.items())


def _written(value: object) -> str:
    match value:
        case Raw():
            return value
        case str():
            return quoted(value)
        case bytes():
            return f'PackedByteArray("{base64.b64encode(value).decode()}")'
        case list():
            return f"[{', '.join(map(_written, value))}]"
        case dict():
            return "{\n" + ",\n".join(f"{_written(key)}: {_written(item)}" for key, item in value.items()) + "\n}"
    return str(value).lower()
