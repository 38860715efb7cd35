"""From a name, a seed and some values to an entity."""

import numbers
import random
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from ._coarse import COARSE_SCALES, coarsen
from ._context import DEFAULT_MEMORY_BUDGET, limit_memory
from ._discovery import discover, find_preset, unknown_preset
from ._entity import Entity
from ._errors import VoxolithError, brief
from ._generator import Design, Generator, load_step
from ._model import NATIVE_SCALE, Model
from ._params import P
from ._rng import MAX_SEED, Rng, check_seed
from ._share import State, decode, looks_like_code, write_code

_P_contra = TypeVar("_P_contra", contravariant=True)


def resolve(name: str | State, *, seed: int | None = None, values: Mapping[str, object] | None = None) -> State:
    """Check a request and settle its generator, preset, seed and values, without generating anything.

    `name` is a preset, a generator's id, a share code or a `State`. `seed` and `values` override what it
    holds. Without any seed, a random one is drawn.
    """
    return _settle(name, seed, values)[2]


def encode(name: str | State, *, seed: int | None = None, values: Mapping[str, object] | None = None) -> str:
    """Write the share code for a request, without generating anything."""
    generator, _, state = _settle(name, seed, values)
    return write_code(generator, state)


def generate(
    name: str | State,
    *,
    seed: int | None = None,
    values: Mapping[str, object] | None = None,
    voxels_per_metre: int = NATIVE_SCALE,
    memory_budget: float = DEFAULT_MEMORY_BUDGET,
) -> Entity:
    """Generate an entity from a preset (`"oak"`), a generator's id or a share code.

    `values` maps parameter paths to values. It and `seed` override those of a code; without any seed, a
    random one is drawn. A model whose bricks would pass `memory_budget` bytes is refused.
    """
    generator, params, state = _settle(name, seed, values)
    return _run(generator, params, state, write_code(generator, state), voxels_per_metre, memory_budget)


class TypedGenerate(Protocol[_P_contra]):
    """A generator package's own function, such as `generate_rock`."""

    def __call__(
        self,
        params: _P_contra,
        rng: Rng,
        *,
        voxels_per_metre: int = NATIVE_SCALE,
        memory_budget: float = DEFAULT_MEMORY_BUDGET,
    ) -> Entity:
        """Generate an entity from a parameter object."""


def typed_generate(*generators: Generator[P]) -> TypedGenerate[P]:
    """Make the function that runs some generators, which share one type of parameters, without discovery."""

    def generate_typed(
        params: P,
        rng: Rng,
        *,
        voxels_per_metre: int = NATIVE_SCALE,
        memory_budget: float = DEFAULT_MEMORY_BUDGET,
    ) -> Entity:
        """Generate an entity from a parameter object and `seeded_random(seed)`.

        The rng moves on, so the next call with it gives another individual. The entity has no share code
        if `params` differs from every preset in a field that is not a parameter.
        """
        if not isinstance(rng, Rng):
            raise VoxolithError(f"The rng must come from seeded_random(seed), not be {brief(rng)}.")
        values = generators[0].values(params)
        params = generators[0].with_values(params, values)
        generator, preset, can_be_shared = _nearest_preset(generators, params)
        state = State(generator.id, preset, check_seed(rng.state), values)
        code = write_code(generator, state) if can_be_shared else None
        entity = _run(generator, params, state, code, voxels_per_metre, memory_budget)
        rng.bits()
        return entity

    return generate_typed


def check_scale(generator: Generator[Any], voxels_per_metre: int) -> int:
    """Refuse a scale that is neither one of the generator's nor a coarse one."""
    offered = sorted((*COARSE_SCALES, *generator.scales))
    is_number = isinstance(voxels_per_metre, numbers.Real) and not isinstance(voxels_per_metre, bool)
    if not is_number or voxels_per_metre not in offered:
        raise VoxolithError(
            f"{generator.id} has no scale {brief(voxels_per_metre)}. "
            f"Choose from: {', '.join(map(str, offered))} voxels per metre."
        )
    return int(voxels_per_metre)


def _settle(
    name: str | State, seed: int | None, values: Mapping[str, object] | None
) -> tuple[Generator[Any], Any, State]:
    """Give a request's generator, its parameter object and its state."""
    generator, preset, held_seed, held_values = _look_up(name)
    params = generator.with_values(generator.presets[preset], held_values)
    params = generator.with_values(params, {} if values is None else values)
    if seed is None:
        seed = random.SystemRandom().randint(1, MAX_SEED) if held_seed is None else held_seed
    return generator, params, State(generator.id, preset, check_seed(seed), generator.values(params))


def _look_up(name: str | State) -> tuple[Generator[Any], str, int | None, Mapping[str, object]]:
    if isinstance(name, str):
        if found := find_preset(name):
            return *found, None, {}
        if looks_like_code(name):
            name = decode(name)
    if not isinstance(name, State):
        raise unknown_preset(name)
    generator = discover().generators.get(name.generator)
    if generator is None:
        raise unknown_preset(name.generator)
    return generator, generator.preset_name(name.preset), name.seed, name.values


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


def _run(generator: Generator[P], params: P, state: State, code: str | None, scale: int, budget: float) -> Entity:
    scale, rng = check_scale(generator, scale), Rng(state.seed)
    refine_rng = rng.stream("refine")
    with limit_memory(budget):
        design = load_step(generator.build)(params, rng)
        if not isinstance(design, Design):
            raise TypeError(f"The build function of {generator.id} must return a Design, not {brief(design)}.")
        model: Model = design.model
        if scale < NATIVE_SCALE:
            model = coarsen(model, scale)
        elif scale > NATIVE_SCALE and generator.refine is not None:
            model = load_step(generator.refine)(design, scale // NATIVE_SCALE, refine_rng)
    origin = {
        "generator": generator.id,
        "version": generator.version,
        "preset": state.preset,
        "seed": state.seed,
    }
    return Entity(state.preset, generator.kind, model, {**design.meta, **origin}, dict(design.stats), code)
