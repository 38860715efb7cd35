"""What the files of the biomes and the worlds say, without making any land."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tomli

from voxolith_scatter import biome_toml

Table = Mapping[str, Any]


def land_title(name: str) -> str:
    """Give a biome's or a world's name as words."""
    return name.replace("-", " ")


def land_table(name: str) -> Table:
    """Read a biome's or a world's file."""
    return tomli.loads(biome_toml(name))


def species_in(table: Table) -> list[str]:
    """Name the presets: first the foremost of each biome and of each layer, and then the rest."""
    biomes = [_foremost_first(_species_by_layer(biome)) for biome in _biomes_of(table)]
    return _foremost_first([*biomes, *_species_by_layer(table)])


def ground_color(table: Table) -> str:
    """Give the middle colour of the surface that lies under all others."""
    surfaces = next(iter(_biomes_of(table)), table["ground"])["surfaces"]
    return _middle(next(iter(surfaces.values()))["colors"])


def world_colors(table: Table) -> dict[str, str]:
    """Give the colours of a world's rock and water, if it names them."""
    ground = table["ground"]
    rock = {"rock": _middle(ground["bedrock"]["colors"])} if "bedrock" in ground else {}
    return rock | ({"water": ground["water_color"]} if "water_color" in ground else {})


def _biomes_of(world: Table) -> list[Table]:
    """Give the layers and the surfaces of each of a world's biomes, with its changes to them."""
    biomes: list[Table] = []
    for name, entry in world.get("biomes", {}).items():
        base = land_table(parent) if (parent := entry.get("extends", name)) else {"layers": {}, "ground": {}}
        layers = _laid_over(base["layers"], entry.get("layers", {}))
        surfaces = _laid_over(base["ground"].get("surfaces", {}), entry.get("surfaces", {}))
        biomes.append({"layers": layers, "surfaces": surfaces})
    return biomes


def _laid_over(base: Table, changes: Table) -> Table:
    return {name: base.get(name, {}) | entry for name, entry in {**base, **changes}.items() if entry is not False}


def _species_by_layer(table: Table) -> list[list[str]]:
    return [layer["species"] for layer in table.get("layers", {}).values() if layer.get("density") != 0]


def _foremost_first(groups: Iterable[Sequence[str]]) -> list[str]:
    filled = [names for names in groups if names]
    return list(dict.fromkeys([*(names[0] for names in filled), *(name for names in filled for name in names)]))


def _middle(colors: Sequence[str]) -> str:
    return colors[len(colors) // 2]
