"""Finding generators: those installed with an entry point, and those registered by hand."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from ._errors import VoxolithError, VoxolithWarning, brief, fold_name, unknown_name
from ._generator import Generator

ENTRY_POINT_GROUP = "voxolith.generators"
_OUR_NAMESPACE, _OUR_DISTRIBUTIONS = "voxolith/", "voxolith-gen-"

_registered: dict[str, Generator[Any]] = {}


@dataclass(frozen=True)
class Discovery:
    """What was found in this environment."""

    generators: Mapping[str, Generator[Any]]
    """By id."""
    distributions: Mapping[str, str]
    """The distribution that each installed generator came from, by the generator's id."""
    failures: Mapping[str, str]
    """Why an entry point could not be used, by its name and distribution."""


def discover() -> Discovery:
    """Find every generator, and every entry point that failed. Entry points are read once a process."""
    installed = _installed()
    everything = dict(sorted({**installed.generators, **_registered}.items()))
    homes = {
        name: home for name, home in installed.distributions.items() if everything[name] is installed.generators[name]
    }
    return Discovery(everything, homes, dict(installed.failures))


def generators() -> dict[str, Generator[Any]]:
    """Give the generators by id. One that fails to import is named in a warning and left out."""
    found = discover()
    for name, reason in found.failures.items():
        warnings.warn(f"The generator {name} could not be loaded: {reason}", VoxolithWarning, stacklevel=2)
    return dict(found.generators)


def register(generator: Generator[Any]) -> None:
    """Make a generator known without installing it. It replaces any other with its id."""
    if not isinstance(generator, Generator):
        raise VoxolithError(f"Only a Generator can be registered, not {brief(generator)}.")
    _registered[generator.id] = generator


def unregister(generator_id: str) -> None:
    """Forget a generator that was registered by hand."""
    if _registered.pop(generator_id, None) is None:
        raise unknown_name("registered generator", generator_id, _registered)


def find_preset(name: str) -> tuple[Generator[Any], str] | None:
    """Find the generator and preset that a typed name stands for, if there is one.

    Args:
        name: A preset (`"oak"`), a generator's id, or both (`"voxolith/rock:boulder"`), in any letter case.
    """
    typed = fold_name(name) if isinstance(name, str) else ""
    named = ((generator, _presets_by_name(generator).get(typed)) for generator in discover().generators.values())
    claims = [(generator, preset) for generator, preset in named if preset is not None]
    claims = [claim for claim in claims if not _is_ours(claim[0].id)] or claims  # a user's own name wins
    if len(claims) > 1:
        forms = ", ".join(f"{generator.id}:{preset}" for generator, preset in claims)
        raise VoxolithError(f"More than one generator answers to {brief(name)}. Write one of: {forms}.")
    return claims[0] if claims else None


def is_free_name(name: str, generator_id: str) -> bool:
    """Tell whether a new generator could have a preset called `name`, without losing it to an installed one.

    Args:
        name: The name that users would type.
        generator_id: The id that the new generator will have, which decides who wins a shared name.
    """
    claim = find_preset(name)
    return claim is None or (_is_ours(claim[0].id) and not _is_ours(generator_id))


def _is_ours(generator_id: str) -> bool:
    return generator_id.startswith(_OUR_NAMESPACE) and generator_id not in _registered


def unknown_preset(name: object) -> VoxolithError:
    """Make the error for a name that nothing answers to. A generator that failed to load may be why."""
    found = discover()
    presets = [preset for generator in found.generators.values() for preset in generator.presets]
    error = unknown_name("preset or generator", name, [*presets, *found.generators])
    return VoxolithError(f"{error}{failure_notes()}")


def failure_notes() -> str:
    """Say, for the end of an error message, which generators could not be loaded."""
    failures = discover().failures
    return "".join(f" The generator {name} could not be loaded: {why}." for name, why in failures.items())


@lru_cache(maxsize=256)
def _presets_by_name(generator: Generator[Any]) -> dict[str, str]:
    """Map every name that a generator answers to onto a preset. Its id stands for the first, unless one is so named."""
    ids = [generator.id, generator.id.partition("/")[2]]
    names = dict.fromkeys(map(fold_name, ids), generator.default_preset)
    for preset in generator.presets:
        names |= {fold_name(prefix + preset): preset for prefix in ("", *(f"{name}:" for name in ids))}
    return names


@cache
def _installed() -> Discovery:
    from importlib.metadata import entry_points  # slow to import, and the typed functions never need it

    found: dict[str, Generator[Any]] = {}
    distributions: dict[str, str] = {}
    failures: dict[str, str] = {}
    entries = [
        (entry, entry.dist.name if entry.dist else entry.module) for entry in entry_points(group=ENTRY_POINT_GROUP)
    ]
    # Ours come last, so that a user's distribution keeps an id that both have.
    entries.sort(key=lambda pair: (pair[1].startswith(_OUR_DISTRIBUTIONS), pair[0].value))
    for entry, distribution in entries:
        try:
            generator = entry.load()
            if not isinstance(generator, Generator):
                raise TypeError(f"{entry.value} is not a Generator")
            if generator.id in found:
                raise ValueError(f"the id {generator.id} is taken by {distributions[generator.id]}")
        except (Exception, SystemExit) as error:  # a stranger's import can fail in any way
            failures[f"{entry.name} ({distribution})"] = f"{type(error).__name__}: {error}"
        else:
            found[generator.id], distributions[generator.id] = generator, distribution
    return Discovery(found, distributions, failures)
