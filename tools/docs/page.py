"""One distribution's reference page, from its declarations alone."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

import voxolith_engine as vx

from . import ROOT
from .packages import Package

NOTICE = "<!-- Written by `uv run python -m tools.docs`. Edits made here are lost. -->"
_SWATCHES_IN_A_ROW, _SWATCH_WIDTH, _SWATCH_HEIGHT = 9, 96, 56


def package_page(package: Package) -> str:
    """Write the page as Markdown."""
    return "\n\n".join(_paragraphs(package)) + "\n"


def role_swatches(package: Package) -> str:
    """Draw the roles' colours as SVG, since Markdown cannot colour a cell."""
    roles = list(dict.fromkeys(role for generator in package.generators for role in generator.roles))
    width = min(len(roles), _SWATCHES_IN_A_ROW) * _SWATCH_WIDTH
    height = -(-len(roles) // _SWATCHES_IN_A_ROW) * _SWATCH_HEIGHT
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
    head += 'font-family="sans-serif" font-size="13" text-anchor="middle">'
    return "\n".join([head, *(_swatch(place, role) for place, role in enumerate(roles)), "</svg>\n"])


def value_text(value: object) -> str:
    """Write a value as it would be typed after `--set`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _paragraphs(package: Package) -> Iterator[str]:
    pictures, first = f"../images/generators/{package.name}", package.generators[0].default_preset.replace(" ", "-")
    readme = f"../../{package.folder.relative_to(ROOT).as_posix()}/README.md"
    yield f"{NOTICE}\n# {package.name.capitalize()}"
    yield f"{package.description}\nThe README of [{package.distribution}]({readme}) says how it works.".lstrip()
    yield f"![Every preset]({pictures}-presets.webp)"
    yield f"```sh\nvoxolith generate {first} --seed 42 -o {first}.png -o {first}.vox\n```"
    yield "## Generators"
    yield _table(["Id", "Version", "Makes"], map(_generator_row, package.generators))
    families = _families(package.generators)
    for family in families:
        yield from _declaration(family, f" of {family[0].id}" if len(families) > 1 else "")
    yield f"![The roles' default colours]({pictures}-roles.svg)"
    yield "## What the main parameters do"
    yield "Each strip runs through one parameter's range. A ground square is a metre."
    yield f"![The parameters that change the picture most]({pictures}-parameters.webp)"


def _families(generators: Sequence[vx.Generator[Any]]) -> list[list[vx.Generator[Any]]]:
    """Group the generators that have the same parameters and roles, so that those are listed once."""
    families: dict[object, list[vx.Generator[Any]]] = {}
    for generator in generators:
        families.setdefault((generator.params, tuple(generator.roles)), []).append(generator)
    return list(families.values())


def _declaration(family: Sequence[vx.Generator[Any]], whose: str) -> Iterator[str]:
    specs, roles = family[0].params, family[0].roles
    yield f"## Presets{whose}"
    for generator in family:
        rows = (_preset_row(generator.species_of(name)) for name in generator.presets)
        yield _table([f"`{generator.id}`" if len(family) > 1 else "Preset", "Is", "Tags"], rows)
    yield f"## Parameters{whose}"
    yield "Change one with `--set PATH=VALUE`. `voxolith describe NAME` gives a preset's own values, size and colours."
    yield _table(["Path", "Range", "Meaning"], map(_parameter_row, specs))
    yield f"## Roles{whose}"
    yield "Recolour one with `--color ROLE=#RRGGBB`. Exporters choose materials by substance."
    yield _table(["Substance", "Roles"], _substance_rows(roles))


def _generator_row(generator: vx.Generator[Any]) -> list[str]:
    return [f"`{generator.id}`", generator.version, generator.description]


def _preset_row(species: vx.Species[Any]) -> list[str]:
    return [species.name, species.description, ", ".join(species.tags)]


def _parameter_row(spec: vx.ParamSpec) -> list[str]:
    return [f"`{spec.path}`", spec.range_text, spec.help or spec.label]


def _substance_rows(roles: Sequence[vx.Role]) -> Iterator[list[str]]:
    for substance in dict.fromkeys(role.substance for role in roles):
        yield [substance, ", ".join(f"`{role.id}`" for role in roles if role.substance == substance)]


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def _swatch(place: int, role: vx.Role) -> str:
    row, column = divmod(place, _SWATCHES_IN_A_ROW)
    x, y = column * _SWATCH_WIDTH, row * _SWATCH_HEIGHT
    ink = "#000" if sum(role.color) > 1.5 else "#fff"
    return (
        f'<rect x="{x}" y="{y}" width="{_SWATCH_WIDTH}" height="{_SWATCH_HEIGHT}" fill="{vx.hex_color(role.color)}"/>'
        f'<text x="{x + _SWATCH_WIDTH // 2}" y="{y + _SWATCH_HEIGHT // 2 + 4}" fill="{ink}">{escape(role.id)}</text>'
    )
