"""From a request to an entity."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, Protocol, TypeVar, overload

import numpy as np

from ._context import DEFAULT_MEMORY_BUDGET, limit_memory
from ._draw import draw_at_unit, draw_to_height
from ._entity import Entity
from ._errors import VoxolithError, brief
from ._generator import Generator
from ._params import P
from ._request import Name, Request, first_height, settle, with_borrowed_look
from ._rng import Rng, check_seed
from ._scale import Height, check_number_of_voxels, round_off, voxels_per_unit
from ._shape import Limb, Shape
from ._share import State, write_code
from ._species import DESIGN_UNIT
from ._species_files import naming_form

_P_contra = TypeVar("_P_contra", contravariant=True)

_LIMB_DECIMALS = 5


def generate(
    name: Name,
    *,
    seed: int | None = None,
    values: Mapping[str, object] | None = None,
    height: Height | None = None,
    voxels_per_metre: float | None = None,
    memory_budget: float = DEFAULT_MEMORY_BUDGET,
) -> Entity:
    """Generate an entity, as in `generate("grass", seed=1, voxels_per_metre=50)`.

    Args:
        name: A preset, a generator's id, a species file (`"my-oak.toml"`), a share code or a `State`.
        seed: Which individual, from 0 to 2**32 - 1. By default a share code's own, or else a random one.
        values: Parameters to change, by path: `{"look.season": "autumn"}`.
        height: How tall the model is, in metres, or `"life"` or `"design"`. A preset is life size by default.
        voxels_per_metre: The scale. By default the native grid: one voxel to a design unit, whatever the height.
        memory_budget: The most bytes that a fine model's voxels may take. A larger one raises `OverBudgetError`.
    """
    request = settle(name, seed, values, height)
    return drawer_of(request, write_code(request.generator, request.state), memory_budget)(voxels_per_metre)


class TypedGenerate(Protocol[_P_contra]):
    """A generator package's own function, such as `generate_rock`."""

    def __call__(
        self,
        params: _P_contra,
        rng: Rng,
        *,
        height: Height | None = None,
        voxels_per_metre: float | None = None,
        memory_budget: float = DEFAULT_MEMORY_BUDGET,
    ) -> Entity:
        """Generate an entity from a parameter object."""


def typed_generate(*generators: Generator[P]) -> TypedGenerate[P]:
    """Make a function, such as `generate_rock(params, rng)`, that generates from a parameter object.

    Args:
        generators: One or more generators that take the same type of parameters. They need not be installed.
    """

    def generate_typed(
        params: P,
        rng: Rng,
        *,
        height: Height | None = None,
        voxels_per_metre: float | None = None,
        memory_budget: float = DEFAULT_MEMORY_BUDGET,
    ) -> Entity:
        """Generate an entity from a parameter object and `seeded_random(seed)`. The keywords are `vx.generate`'s.

        The rng moves on, so the next call with it gives another individual. The entity has no share code
        if `params` differs from every preset in a field that is not a parameter.
        """
        if not isinstance(rng, Rng):
            raise VoxolithError(f"The rng must come from seeded_random(seed), not be {brief(rng)}.")
        values = generators[0].values(params)
        params = generators[0].with_values(params, values)
        generator, preset, can_be_shared = _nearest_preset(generators, params)
        species = generator.species_of(preset) if can_be_shared else generator._species_like(params, preset)
        state = State(generator.id, preset, check_seed(rng.state), values, first_height(height, species.height))
        request = Request(generator, with_borrowed_look(generator, replace(species, params=params), state), state)
        code = write_code(generator, state) if can_be_shared else None
        entity = drawer_of(request, code, memory_budget)(voxels_per_metre)
        rng.bits()
        return entity

    return generate_typed


@overload
def check_scale(generator: Generator[Any], voxels_per_metre: float, state: State | None = None) -> float: ...
@overload
def check_scale(generator: Generator[Any], voxels_per_metre: None, state: State | None = None) -> None: ...
def check_scale(generator: Generator[Any], voxels_per_metre: float | None, state: State | None = None) -> float | None:
    """Refuse a scale that `generate` would refuse, as far as that is known without building.

    Args:
        generator: The generator that would make the model.
        voxels_per_metre: The scale to check. `None`, the native grid, is always legal.
        state: The request, from `resolve`, since the legal range depends on its height. By default the first preset.
    """
    if not isinstance(generator, Generator):
        raise VoxolithError(f"check_scale takes a Generator, such as generators() lists, not {brief(generator)}.")
    if state is not None:
        return _check_scale(settle(state, None, None, None), voxels_per_metre)
    species = generator.species_of(generator.default_preset)
    return _check_scale(
        Request(generator, species, State(generator.id, species.name, 1, {}, species.height)), voxels_per_metre
    )


def _check_scale(request: Request, voxels_per_metre: float | None) -> float | None:
    if voxels_per_metre is None:
        return None
    scale = check_number_of_voxels(voxels_per_metre)
    if not isinstance(request.state.height, float):
        voxels_per_unit(scale, 1 / request.unit, request.generator.scales)
    return scale


def _nearest_preset(generators: tuple[Generator[P], ...], params: P) -> tuple[Generator[P], str, bool]:
    """Find the preset that `params` is closest to, and whether its parameters alone can make `params`."""
    values = generators[0].values(params)
    candidates = [(generator, name) for generator in generators for name in generator.presets]

    def distance(candidate: tuple[Generator[P], str]) -> tuple[bool, int]:
        generator, name = candidate
        theirs = generator.values(generator.presets[name])
        changes = {path: value for path, value in values.items() if theirs[path] != value}
        return generator.with_values(generator.presets[name], changes) != params, len(changes)

    nearest = min(candidates, key=distance)
    return *nearest, not distance(nearest)[0]


def drawer_of(request: Request, code: str | None, budget: float) -> Callable[[float | None], Entity]:
    """Give a function that draws one individual at any scale. Its calls share one shape."""
    build = cache(lambda: request.generator._shape(request.species.params, request.state.seed))
    return partial(_run, request, build, code, budget)


def _run(
    request: Request, build: Callable[[], Shape], code: str | None, budget: float, voxels_per_metre: float | None
) -> Entity:
    generator, state, scale = request.generator, request.state, _check_scale(request, voxels_per_metre)
    with limit_memory(budget), naming_form(generator, state.preset, state.species):
        shape = build()
        if isinstance(state.height, float):
            model, unit = draw_to_height(shape, state.height, scale, generator.scales)
        else:
            model, unit = draw_at_unit(shape, request.unit, scale, generator.scales)
    look = request.look
    meta = {
        **shape.meta,
        "generator": generator.id,
        "version": generator.version,
        "preset": state.preset,
        "seed": state.seed,
        **({} if round_off(unit) == DESIGN_UNIT else {"unit": round_off(unit)}),
        **({"minecraft": dict(look.minecraft)} if look.minecraft else {}),
    }
    name = request.species.name if state.species else state.preset
    model = model.with_colors(look.colors) if look.colors else model
    return Entity(name, generator.kind, model, meta, dict(shape.stats), code, limbs=_in_metres(shape.limbs(), unit))


def _in_metres(limbs: Sequence[Limb], unit: float) -> tuple[Limb, ...]:
    if not limbs:
        return ()
    lengths = np.array([(*start, *end, first, last) for start, end, first, last, _ in limbs], float)
    rows = np.round(lengths * unit, _LIMB_DECIMALS).tolist()
    return tuple(
        Limb(tuple(row[:3]), tuple(row[3:6]), row[6], row[7], limb.level) for row, limb in zip(rows, limbs, strict=True)
    )
