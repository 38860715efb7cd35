"""Assemblies: the named objects, groups and layers that an artist built a model from."""

from copy import copy
from dataclasses import dataclass, replace

from ._model import Model
from ._rig import Vec3

Rotation = tuple[tuple[int, int, int], tuple[int, int, int], tuple[int, int, int]]


@dataclass(frozen=True)
class Layer:
    """A set of parts that an editor shows or hides together."""

    number: int
    name: str = ""
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class Part:
    """An object, or a group of them. Its point `p` lies at `rotation @ (p - model.anchor) + position`."""

    name: str
    """Empty if the artist gave none. Names may repeat."""
    model: Model | None = None
    """Its own voxels, anchored at its pivot. Copies of an object share one model, and a group has none."""
    parent: int | None = None
    """The index of an earlier part, which it moves with."""
    position: Vec3 = (0.0, 0.0, 0.0)
    """In voxels, from its parent's pivot, or else from the whole model's anchor."""
    rotation: Rotation = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    """The rows of a matrix that turns by quarter turns, and may mirror."""
    layer: Layer | None = None
    hidden: bool = False
    """Whether it is itself hidden. So is all that has a hidden layer or parent: none of it is in the whole model."""


@dataclass(frozen=True, eq=False)
class Assembly:
    """The parts of one model. Where they overlap, the later is seen."""

    parts: tuple[Part, ...]
    layers: tuple[Layer, ...]
    origin: tuple[int, int, int]
    """Where the origin of the editor's world lies, in the whole model's voxels."""
    digest: str
    """That of the whole model, so that parts never stand in for voxels that have changed since."""

    def parts_of(self, whole: Model) -> tuple[Part, ...]:
        """Give the parts with the roles and the scale of `whole`, or none if they do not make up that model."""
        if whole.digest() != self.digest:
            return ()
        models = {model: copy(model) for model in {part.model for part in self.parts} if model}
        for model in models.values():
            model.roles, model.voxels_per_metre = whole.roles, whole.voxels_per_metre
        return tuple(replace(part, model=models[part.model]) if part.model else part for part in self.parts)
