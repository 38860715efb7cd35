"""The gallery's cards: every preset of every generator, and every biome."""

import hashlib
import secrets
import sys
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import tomli

import voxolith_engine as vx
from voxolith_scatter import BIOMES, biome_toml

from ._design import opening_state
from ._notes import explain, note

Card = dict[str, Any]
"""A search takes its `kind`, `tags` and `groups` for what it is. Its `about` and `keywords` only mention things."""

_RUN = secrets.token_hex(8)
_STAMP_DIGITS = 12
_PICTURED_SPECIES = 4  # on a biome's card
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


def biome_cards(presets: list[Card]) -> list[Card]:
    """List the biomes whose species are all among the presets."""
    by_name, cards = {card["name"]: card for card in presets}, []
    for name in BIOMES:
        table = biome_table(name)
        species = _species_in(table)
        if all(one in by_name for one in species):
            ground = next(iter(table["ground"]["surfaces"].values()))["colors"]
            card = {
                "name": biome_title(name),
                "about": table["description"],
                "kind": "biome",
                "tags": [word for word in name.split("-") if any(word in preset["tags"] for preset in presets)],
                "groups": [],
                "keywords": species,
                "address": {"biome": name},
                "species": species,
                "pictures": [by_name[one]["pictures"][0] for one in species[:_PICTURED_SPECIES]],
                "ground": ground[len(ground) // 2],
            }
            cards.append(card)
    return cards


def biome_title(name: str) -> str:
    """Give a biome's name as words."""
    return name.replace("-", " ")


def biome_table(name: str) -> dict[str, Any]:
    """Read a biome's file."""
    return tomli.loads(biome_toml(name))


def _species_in(biome: Mapping[str, Any]) -> list[str]:
    """Name a biome's presets: first the foremost of each layer, and then the rest."""
    layers = [layer["species"] for layer in biome["layers"].values()]
    return list(dict.fromkeys([*(names[0] for names in layers), *(name for names in layers for name in names)]))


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
