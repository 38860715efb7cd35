"""Writing a whole species file, with comments, for someone to start from."""

import ast
import dataclasses
import inspect
import json
import textwrap
from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from ._catalogue import VERSION
from ._request import Name, Request, settle
from ._roles import hex_color, recolor
from ._species import form_of

_WIDTH = 110
_MINECRAFT = "Minecraft blocks, by substance or role id. plant stands for a small plant at block size."


def species_toml(name: Name) -> str:
    """Write a species file that gives the same voxels as `name`: a preset, a species file or a share code."""
    request = settle(name, 1, None, None)
    # A generator without species files may keep anything in its presets, so only extending one is sure to match.
    is_whole = request.state.preset in request.generator.species
    form = form_of(request.species.params) if is_whole or "form" in (request.state.species or {}) else None
    sections = [
        _heading(request, is_whole),
        _values(request),
        *(_tables("form", form) if form else ()),
        *_looks(request, is_whole),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _heading(request: Request, is_whole: bool) -> list[str]:
    species, generator = request.species, request.generator
    return [
        *_comment(f"A species for {generator.id} {generator.version}. Grow it with: voxolith generate FILE.toml"),
        _line("version", VERSION),
        _line("generator", generator.id) if is_whole else _line("extends", f"{generator.id}:{request.state.preset}"),
        _line("name", species.name),
        _line("description", species.description),
        _line("tags", species.tags),
        *_comment("Lengths below are in design units. At life size, one is this many metres."),
        _line("life_unit", species.life_unit),
        *_comment('The height unless another is asked for: metres, "life", or "design" for a design unit of 0.1 m.'),
        _line("height", request.state.height or "design"),
    ]


def _values(request: Request) -> list[str]:
    lines = ["[values]"]
    for spec in request.generator.params:
        lines += _comment(f"{spec.label} ({spec.range_text}). {spec.help}")
        lines.append(_line(spec.path, request.state.values[spec.path]))
    return lines


def _tables(key: str, form: Any, is_listed: bool = False, is_first: bool = True) -> Iterator[list[str]]:
    """Write a dataclass as a table, and then those within it. Only the first of a list has comments."""
    notes = ChainMap(*map(_field_notes, type(form).__mro__[:-1] if is_first else ()))
    lines, inner = [f"[[{key}]]" if is_listed else f"[{key}]"], list[list[str]]()
    for name, value in ((field.name, getattr(form, field.name)) for field in dataclasses.fields(form)):
        note = _comment(notes.get(name, ""))
        is_list = isinstance(value, (tuple, list))
        parts = [part for part in (value if is_list else [value]) if dataclasses.is_dataclass(part)]
        for place, part in enumerate(parts):
            first, *rest = _tables(f"{key}.{name}", part, is_list, is_first and not place)
            inner += [(note if not place else []) + first, *rest]
        if not parts and value is not None:
            lines += [*note, _line(name, value)]
    yield from (lines, *inner)


def _looks(request: Request, is_whole: bool) -> Iterator[list[str]]:
    species, look = request.species, request.species.look
    yield [
        *_comment("Each role's colour, all year round."),
        "[colors]",
        *(
            "# " * (not is_whole and role.id not in look.colors) + _line(role.id, hex_color(role.color))
            for role in recolor(request.generator.roles, look.colors)
        ),
    ]
    yield [*_comment(_MINECRAFT), *_section("minecraft", look.minecraft)]
    for season, changes in species.seasons.items():
        for part, entries in (("colors", changes.colors), ("minecraft", changes.minecraft)):
            if entries:
                yield _section(f"seasons.{_key(season)}.{part}", entries)


def _section(key: str, entries: Mapping[str, str]) -> list[str]:
    return [f"[{key}]", *(_line(name, value) for name, value in entries.items())]


def _line(key: str, value: object) -> str:
    # JSON's numbers, strings and lists are TOML's too.
    return f"{_key(key)} = {json.dumps(value, ensure_ascii=False)}"


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else json.dumps(key, ensure_ascii=False)


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text.replace("`", ""), _WIDTH)]


def _field_notes(form: type) -> dict[str, str]:
    """Read the text under each field of a dataclass, which Python keeps only in the source."""
    try:
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(form))).body
    except (OSError, TypeError):  # it was typed into a notebook or a prompt
        return {}
    return {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for field, note in pairwise(getattr(definition, "body", ()))
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }
