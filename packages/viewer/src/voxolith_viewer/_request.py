"""What the page is asked to show, and the entity that answers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import voxolith_engine as vx


@dataclass(frozen=True)
class Request:
    """The settings of the page. Its controls only display them, and may round a value that is exact here."""

    subject: vx.State | vx.Entity
    """What to generate, or an entity that is shown as it is."""
    scale: int = vx.NATIVE_SCALE
    colors: Mapping[str, vx.Color | str] = field(default_factory=dict)
    """The roles that were given another colour."""

    @property
    def code(self) -> str | None:
        """The share code, which needs no generating."""
        return self.subject.code if isinstance(self.subject, vx.Entity) else vx.encode(self.subject)

    def changed(self, *, seed: int | None = None, values: Mapping[str, object] | None = None) -> "Request":
        """Copy it with another seed or other values, which are checked."""
        if isinstance(self.subject, vx.Entity):
            raise vx.VoxolithError(f"{self.subject.id!r} is a finished model, and has no seed or parameters.")
        return replace(self, subject=vx.resolve(self.subject, seed=seed, values=values))

    def turned_to(self, state: vx.State) -> "Request":
        """Start again from another state, in its own colours, and at this scale if its generator has it."""
        return Request(state, self.scale if self.scale in scales_of(state) else vx.NATIVE_SCALE)


def generator_of(state: vx.State) -> vx.Generator[Any]:
    """Give the generator that a state is for."""
    return vx.discover().generators[state.generator]


def scales_of(state: vx.State) -> list[int]:
    """List every scale at which a state can be generated."""
    return sorted((*vx.COARSE_SCALES, *generator_of(state).scales))


def first_request(
    subject: str | vx.State | vx.Entity | None, scale: int | None, colors: Mapping[str, vx.Color | str]
) -> Request:
    """Check what the viewer is to open on."""
    if isinstance(subject, vx.Entity):
        if scale not in (None, subject.model.voxels_per_metre):
            raise vx.VoxolithError(f"{subject.id!r} is a finished model, so its scale cannot be chosen.")
        vx.recolor(subject.model.roles, colors)
        return Request(subject, subject.model.voxels_per_metre, dict(colors))
    state = vx.resolve(_first_generator() if subject is None else subject)
    generator = generator_of(state)
    vx.recolor(generator.roles, colors)
    return Request(state, vx.check_scale(generator, vx.NATIVE_SCALE if scale is None else scale), dict(colors))


def _first_generator() -> str:
    for generator_id in vx.discover().generators:
        return generator_id
    raise vx.VoxolithError("No generator is installed, so there is only a model file to view. Name one.")


class Entities:
    """Makes entities, and keeps the last, so that a new colour or a download does not generate it again."""

    def __init__(self, memory_budget: float) -> None:
        self.memory_budget = memory_budget
        self._last: tuple[vx.State, int, vx.Entity] | None = None

    def make(self, request: Request) -> vx.Entity:
        """Give a request's entity, in its generator's colours. Any thread may call this."""
        if isinstance(request.subject, vx.Entity):
            return request.subject
        if (last := self._last) and last[:2] == (request.subject, request.scale):
            return last[2]
        entity = vx.generate(request.subject, voxels_per_metre=request.scale, memory_budget=self.memory_budget)
        self._last = request.subject, request.scale, entity
        return entity
