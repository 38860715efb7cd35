"""Settling a request: from a name, a seed and some values to everything that decides a model but its scale."""

import os
import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ._discovery import discover, find_preset, unknown_preset
from ._generator import Generator
from ._rng import MAX_SEED, check_seed
from ._roles import Role, recolor
from ._scale import Height, check_height
from ._share import State, decode, looks_like_code, write_code
from ._species import DESIGN_UNIT, Look, Species, season_parameter
from ._species_files import check_table, is_species_file, read_species_file, species_of
from ._stored_sizes import at_stored_size

Name = str | os.PathLike[str] | State
"""A preset, a generator's id, a species file, a share code or a `State`."""


@dataclass(frozen=True)
class Request:
    """A request that has been checked. The species' `params` hold the request's values."""

    generator: Generator[Any]
    species: Species[Any]
    state: State

    @property
    def unit(self) -> float:
        """The metres in a design unit, unless a height in metres decides that."""
        return self.species.life_unit if self.state.height == "life" else DESIGN_UNIT

    @property
    def look(self) -> Look:
        """The colours and hints for the season that was asked for."""
        season = season_parameter(self.generator.params)
        return self.species.look_in(season and self.state.values[season.path])


def resolve(
    name: Name,
    *,
    seed: int | None = None,
    values: Mapping[str, object] | None = None,
    height: Height | None = None,
) -> State:
    """Check a request and settle all that a share code holds, without generating anything.

    The arguments are those of `generate`, which takes the resulting `State` as its `name`.

    Args:
        name: A preset, a generator's id, a species file, a share code or a `State`.
        seed: Which individual. By default a share code's own, or else a random one.
        values: Parameters to change, by path: `{"look.season": "autumn"}`.
        height: How tall the model is, in metres, or `"life"` or `"design"`. A preset is life size by default.
    """
    return settle(name, seed, values, height).state


def encode(
    name: Name,
    *,
    seed: int | None = None,
    values: Mapping[str, object] | None = None,
    height: Height | None = None,
) -> str:
    """Write the share code for a request, without generating anything. The arguments are those of `resolve`."""
    request = settle(name, seed, values, height)
    return write_code(request.generator, request.state)


def roles_of(name: Name) -> tuple[Role, ...]:
    """Give the roles that a model will have, in its species' colours for its season.

    Args:
        name: A preset, a generator's id, a species file, a share code or a `State`.
    """
    request = settle(name, 1, None, None)
    return recolor(request.generator.roles, request.look.colors)


def find_species(name: Name) -> Species[Any]:
    """Give the species that a name stands for. Its `params` are what the generator's `build` is handed.

    Args:
        name: A preset, a generator's id, a species file, a share code or a `State`.
    """
    return settle(name, 1, None, None).species


def settle(name: Name, seed: int | None, values: Mapping[str, object] | None, height: Height | None) -> Request:
    """Look a name up, and lay the rest over what it holds."""
    generator, held, has_seed = _look_up(name)
    species = at_stored_size(species_of(generator, held.preset, held.species), held)
    params = generator.with_values(generator.with_values(species.params, held.values), {} if values is None else values)
    if seed is None:
        seed = held.seed if has_seed else random.SystemRandom().randint(1, MAX_SEED)
    height = first_height(height, held.height, species.height)
    state = State(generator.id, held.preset, check_seed(seed), generator.values(params), height, held.species)
    return Request(generator, with_borrowed_look(generator, replace(species, params=params), state), state)


def first_height(*heights: Height | None) -> Height | None:
    """Check and give the first height that is set."""
    return next((check_height(height) for height in heights if height is not None), None)


def with_borrowed_look(generator: Generator[Any], species: Species[Any], state: State) -> Species[Any]:
    """Apply a parameter called `species`: it takes the look of the first of the package's that has that value."""
    wanted, table = state.values.get("species"), state.species or {}
    own = None if "generator" in table else getattr(generator.presets[state.preset], "species", None)
    lender = next((one for one in generator.species.values() if getattr(one.params, "species", None) == wanted), None)
    if wanted is None or wanted == own or lender is None:
        return species
    return replace(species, look=lender.look.under(Look(table.get("colors", {}), table.get("minecraft", {}))))


def _look_up(name: Name) -> tuple[Generator[Any], State, bool]:
    """Give a name's generator, what the name holds, and whether that includes a seed."""
    if isinstance(name, str) and (found := find_preset(name)):
        generator, preset = found
        return generator, State(generator.id, preset, 1, {}, generator.species_of(preset).height), False
    if not isinstance(name, State) and is_species_file(name):
        generator, preset, table, values = read_species_file(Path(os.fspath(name).strip()))
        return generator, State(generator.id, preset, 1, values, species=table), False
    if isinstance(name, str) and looks_like_code(name):
        name = decode(name)
    if not isinstance(name, State):
        raise unknown_preset(name)
    if name.generator not in (installed := discover().generators):
        raise unknown_preset(name.generator)
    generator = installed[name.generator]
    species = None if name.species is None else check_table(generator, name.species)
    return generator, replace(name, preset=generator.preset_name(name.preset), species=species), name.seed is not None
