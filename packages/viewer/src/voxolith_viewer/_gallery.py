"""The gallery's cards: every preset of every generator, every world and every biome."""

import hashlib
import secrets
import sys
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import voxolith_engine as vx
from voxolith_scatter import BIOMES, WORLDS

from ._design import opening_state
from ._lands import ground_color, land_table, land_title, species_in, world_colors
from ._notes import explain, note

Card = dict[str, Any]
"""A search takes its `kind`, `tags` and `groups` for what it is. Its `about` and `keywords` only mention things."""

_RUN = secrets.token_hex(8)
_STAMP_DIGITS = 12
_PICTURED_SPECIES = 4  # on the card of a world or a biome
_SOURCE_SUFFIXES = (".py", ".toml")
_OF_PLANTS = ("leaf", "grass", "flower")


def preset_cards() -> list[Card]:
    """List the presets, with the largest kinds first. One that cannot be described is left out, with a note."""
    cards = []
    for generator in vx.discover().generators.values():
        for preset in generator.presets:
            try:
                cards.append(_preset_card(generator, preset))
            except Exception as error:  # a stranger's declarations can fail in any way
                note(f"The preset {preset!r} of {generator.id} is left out. {explain(error)}")
    counts = Counter(card["kind"] for card in cards)
    return sorted(cards, key=lambda card: (-counts[card["kind"]], card["kind"]))


def file_cards(entities: Mapping[str, vx.Entity]) -> list[Card]:
    """List some finished models, given by their keys."""
    blank = {"about": "", "kind": "file", "tags": [], "groups": [], "keywords": []}
    return [
        {**blank, "name": entity.id, "address": {"file": key, "recall": ""}, "pictures": [{"file": key}]}
        for key, entity in entities.items()
    ]


def land_cards(presets: list[Card]) -> list[Card]:
    """List the worlds and the biomes whose species are all among the presets. Their pictures are those presets'."""
    by_name, cards = {card["name"]: card for card in presets}, []
    for name in (*WORLDS, *BIOMES):
        table, kind = land_table(name), "world" if name in WORLDS else "biome"
        species = species_in(table)
        if all(one in by_name for one in species):
            card = {
                "name": land_title(name),
                "about": table["description"],
                "kind": kind,
                "tags": [word for word in name.split("-") if any(word in preset["tags"] for preset in presets)],
                "groups": [],
                "keywords": species,
                "address": {kind: name},
                "species": species,
                "pictures": [by_name[one]["pictures"][0] for one in species[:_PICTURED_SPECIES]],
                "colors": {"ground": ground_color(table), **(world_colors(table) if kind == "world" else {})},
            }
            cards.append(card)
    return cards


def _preset_card(generator: vx.Generator[Any], preset: str) -> Card:
    species = generator.species_of(preset)
    code = vx.encode(opening_state(generator, preset))
    return {
        "name": preset,
        "about": species.description or generator.description,
        "groups": [generator.name, *(["plant"] if _is_plant(generator) else [])],
        "keywords": [],
        "kind": generator.kind,
        "tags": species.tags,
        "address": {"code": code},
        "pictures": [{"code": code, "stamp": _stamp(generator, species)}],
    }


def _is_plant(generator: vx.Generator[Any]) -> bool:
    return any(role.substance in _OF_PLANTS for role in generator.roles)


def _stamp(generator: vx.Generator[Any], species: vx.Species[Any]) -> str:
    """Give a text that changes whenever a preset's picture may have, so that a browser can keep the picture."""
    is_installed = generator.id in vx.discover().distributions
    package = type(species.params).__module__.partition(".")[0]
    changed = _last_change(package) if is_installed else _RUN
    facts = repr((changed, _last_change("voxolith_genkit"), _last_change("voxolith_viewer"), species))
    return hashlib.sha256(facts.encode()).hexdigest()[:_STAMP_DIGITS]


@cache
def _last_change(package: str) -> float | str:
    """Tell when a package's source last changed. An author edits a generator without raising its version."""
    folders = getattr(sys.modules.get(package), "__path__", ())
    files = [file for folder in folders for file in Path(folder).rglob("*") if file.suffix in _SOURCE_SUFFIXES]
    return max((file.stat().st_mtime for file in files), default=_RUN)
