"""A generator's declaration: everything that a host can know without running it."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic

from ._design import Design, VoxelsFirst
from ._errors import VoxolithError, brief, fold_name, unknown_name
from ._model import NATIVE_SCALE, SparseModel
from ._params import P, Schema
from ._rng import Rng
from ._roles import Role
from ._shape import Shape
from ._spec import ParamSpec, Value
from ._species import Species, form_of


@dataclass(frozen=True)
class Layout:
    """The parameters that an earlier version had, so that its share codes still open."""

    paths: tuple[str, ...]
    """Its wire paths, in order."""
    option_counts: Mapping[str, int] = field(default_factory=dict)
    """How many options each choice had then, for those that have gained some."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Generator(Generic[P]):
    """A kind of model that can be generated, with parameters of type `P`.

    `build` and `refine` may be written `"package.module:function"`. They are then imported, and numba
    with them, only when something is generated, which keeps listing and decoding instant.
    """

    id: str
    """`namespace/name`, in lower case. It never changes."""
    name: str
    version: str
    """Semver. It changes whenever the same input gives other voxels."""
    description: str
    kind: str
    """The `kind` of its entities."""
    roles: tuple[Role, ...]
    species: Mapping[str, Species[P]] = field(default_factory=dict)
    """Its package's species files, from `load_species`."""
    presets: Mapping[str, P] = field(default_factory=dict)
    """Complete parameter sets by name; the first holds the defaults. If none are given, those of its `species`."""
    build: Callable[[P, Rng], Shape | Design] | str
    """Makes a `Shape`, or a `Design` with one voxel to a design unit."""
    refine: Callable[[Any, int, Rng], SparseModel] | str | None = None
    """For a `Design`: takes it, a factor `k` and an rng, and makes it `k` times finer."""
    scales: tuple[int, ...] = (NATIVE_SCALE,)
    """10, and 10 times each `k` that `refine` takes. The engine makes every other scale from these."""
    past_layouts: tuple[Layout, ...] = ()

    def __post_init__(self) -> None:
        # Every look-up by name reads these, so one generator's mistake in them would break all the others.
        if not isinstance(self.id, str):
            raise VoxolithError(f"A generator's id must be text, not {brief(self.id)}.")
        if not self.presets:
            own = {name: species.params for name, species in self.species.items() if species.generator == self.id}
            object.__setattr__(self, "presets", own)
        if not all(isinstance(name, str) for name in self.presets):
            raise VoxolithError(f"In {self.id}, each preset's name must be text.")
        if not self.presets:
            raise VoxolithError(f"{self.id} needs at least one preset.")
        if NATIVE_SCALE not in self.scales or any(scale <= 0 or scale % NATIVE_SCALE for scale in self.scales):
            raise VoxolithError(f"The scales of {self.id} must be 10 and multiples of it, not {self.scales}.")
        if self.refine is None and set(self.scales) != {NATIVE_SCALE}:
            raise VoxolithError(f"{self.id} declares finer scales but no refine function.")

    def __repr__(self) -> str:
        return f"<Generator {self.id} {self.version}>"

    @cached_property
    def _schema(self) -> Schema:
        return Schema(self.presets[self.default_preset])

    @property
    def params(self) -> tuple[ParamSpec, ...]:
        """Its parameters, in wire order."""
        return self._schema.specs

    @property
    def default_preset(self) -> str:
        """The name of the preset that holds its defaults."""
        return next(iter(self.presets))

    def param(self, path: str) -> ParamSpec:
        """Find a parameter by its path, in camelCase or snake_case."""
        return self._schema.spec(path)

    def preset_name(self, name: str) -> str:
        """Find a preset's proper name from a typed one."""
        for preset in self.presets:
            if isinstance(name, str) and fold_name(preset) == fold_name(name):
                return preset
        raise unknown_name(f"{self.id} preset", name, self.presets)

    def species_of(self, preset: str) -> Species[P]:
        """Give a preset with its colours, life size and tags. One that has no file has the defaults."""
        params = self.presets[preset]
        known = self.species.get(preset) or self._species_like(params, None)
        return replace(known, name=preset, generator=self.id, params=params)

    def _species_like(self, params: P, otherwise: str | None) -> Species[P]:
        """Find the species whose look suits parameters made in Python: the one that their form names, if any."""
        fallback = self.species.get(otherwise or "") or Species(name="", generator=self.id, params=params)
        label = getattr(form_of(params), "species", None)
        named = (one for one in (fallback, *self.species.values()) if one.name)
        return next((one for one in named if label and form_of(one.params).species == label), fallback)

    def _shape(self, params: P, seed: int) -> Shape:
        """Build one individual."""
        built = load_step(self.build)(params, Rng(seed))
        if isinstance(built, Shape):
            return built
        if not isinstance(built, Design):
            raise TypeError(f"The build function of {self.id} must return a Shape or a Design, not {brief(built)}.")

        def refine(k: int) -> SparseModel:
            assert self.refine is not None
            model: SparseModel = load_step(self.refine)(built, k, Rng(seed).branch("refine"))
            return model

        return VoxelsFirst(built, refine, [scale // NATIVE_SCALE for scale in self.scales])

    def values(self, params: P) -> dict[str, Value]:
        """Check a parameter set, and give its values by wire path."""
        values = self._schema.read(params)
        return {spec.path: spec.parse(values[spec.path]) for spec in self.params}

    def with_values(self, params: P, values: Mapping[str, object]) -> P:
        """Copy a parameter set with some values changed.

        Args:
            params: The set to start from, such as `generator.presets["oak"]`.
            values: New values by path, as in `{"shape.height": 90}`. They are checked, and may be given as text.
        """
        return self._schema.write(params, values)


def load_step(step: Callable[..., Any] | str) -> Callable[..., Any]:
    """Give a generator's `build` or `refine`, importing it if it was declared by name."""
    if not isinstance(step, str):
        return step
    try:
        function: Callable[..., Any] = pkgutil.resolve_name(step)
    except Exception as error:  # a stranger's import can fail in any way
        raise VoxolithError(
            f"The generator step {step} could not be loaded: {type(error).__name__}: {error}"
        ) from error
    return function
