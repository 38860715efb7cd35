"""What the page is asked to show, and the entity that answers it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import voxolith_engine as vx

Subject = str | os.PathLike[str] | vx.State | vx.Entity

_USUAL_SCALES = (1, 2, 5, 10, 20, 50, 100)
_SCALES_OF_SMALL_THINGS = (200, 500, 1000)
# The scales on offer for a height in metres are those that make the model this many voxels tall.
_FEWEST_VOXELS, _MOST_VOXELS = 2, 2000


@dataclass(frozen=True)
class Request:
    """The settings of the page. Its controls only display them, and may round a value that is exact here."""

    subject: vx.State | vx.Entity
    """What to generate, or an entity that is shown as it is."""
    scale: float | None = None
    """Voxels per metre, or `None` for the native grid."""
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
        """Start again from another state, in its own colours, and at this scale if that suits it."""
        return Request(state, self.scale if self.scale and _suits(state, self.scale) else None)


def generator_of(state: vx.State) -> vx.Generator[Any]:
    """Give the generator that a state is for."""
    return vx.discover().generators[state.generator]


def scales_of(state: vx.State, present: float | None) -> list[float]:
    """List the scales to offer for a state. Any other is legal too, so the present one is among them."""
    usual = (*_USUAL_SCALES, *generator_of(state).scales, *(_SCALES_OF_SMALL_THINGS if state.height else ()))
    return sorted({*(scale for scale in usual if _suits(state, scale)), *([present] if present else [])})


def _suits(state: vx.State, scale: float) -> bool:
    if isinstance(state.height, float):  # its limits are known only once it is built
        return _FEWEST_VOXELS <= scale * state.height <= _MOST_VOXELS
    try:
        vx.check_scale(generator_of(state), scale, state)
    except vx.VoxolithError:
        return False
    return True


def first_request(subject: Subject | None, scale: float | None, colors: Mapping[str, vx.Color | str]) -> Request:
    """Check what the viewer is to open on."""
    if isinstance(subject, vx.Entity):
        if scale not in (None, subject.model.voxels_per_metre):
            raise vx.VoxolithError(f"{subject.id!r} is a finished model, so its scale cannot be chosen.")
        vx.recolor(subject.model.roles, colors)
        return Request(subject, subject.model.voxels_per_metre, dict(colors))
    state = vx.resolve(_first_generator() if subject is None else subject)
    generator = generator_of(state)
    vx.recolor(generator.roles, colors)
    return Request(state, vx.check_scale(generator, scale, state), dict(colors))


def _first_generator() -> str:
    for generator_id in vx.discover().generators:
        return generator_id
    raise vx.VoxolithError("No generator is installed, so there is only a model file to view. Name one.")


class Entities:
    """Makes entities, and keeps the last, so that a new colour or a download does not generate it again."""

    def __init__(self, memory_budget: float) -> None:
        self.memory_budget = memory_budget
        self._last: tuple[vx.State, float | None, vx.Entity] | None = None

    def make(self, request: Request) -> vx.Entity:
        """Give a request's entity, in its own colours. Any thread may call this."""
        if isinstance(request.subject, vx.Entity):
            return request.subject
        if (last := self._last) and last[:2] == (request.subject, request.scale):
            return last[2]
        entity = vx.generate(request.subject, voxels_per_metre=request.scale, memory_budget=self.memory_budget)
        self._last = request.subject, request.scale, entity
        return entity
