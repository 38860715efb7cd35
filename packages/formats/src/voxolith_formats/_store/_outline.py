"""The outline: an entity's parts and layers as JSON, which a `.npz` holds beside their bricks."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal

import numpy as np

import voxolith_engine as vx

from .._checks import BadFileError
from ._record import Count, Origin, Point, Position, Size, check_size, convert, from_json, to_json

_Row = tuple[Literal[-1, 0, 1], Literal[-1, 0, 1], Literal[-1, 0, 1]]
_LAYER_NUMBERS = range(-(2**31), 2**31)


@dataclass(frozen=True)
class _Box:
    size: Size
    anchor: Point
    bricks: Count


@dataclass(frozen=True)
class _Part:
    name: str
    model: Count | None
    parent: Count | None
    position: Position
    rotation: tuple[_Row, _Row, _Row]
    layer: int | None
    hidden: bool


@dataclass(frozen=True)
class Outline:
    """An outline that has been read and checked."""

    digest: str
    models: tuple[_Box, ...]
    layers: tuple[vx.Layer, ...]
    parts: tuple[_Part, ...]

    def assembly(self, models: Sequence[vx.Model], origin: Origin) -> vx.Assembly:
        """Join the outline to the voxels of its models."""
        layers = {layer.number: layer for layer in self.layers}
        parts = []
        for part in self.parts:
            model = None if part.model is None else models[part.model]
            layer = None if part.layer is None else layers[part.layer]
            parts.append(vx.Part(part.name, model, part.parent, part.position, part.rotation, layer, part.hidden))
        return vx.Assembly(tuple(parts), self.layers, origin, self.digest)


def write_outline(assembly: vx.Assembly) -> tuple[bytes, list[vx.SparseModel]]:
    """Describe an assembly, and list its models, each once."""
    distinct = dict.fromkeys(part.model for part in assembly.parts if part.model)
    numbers: dict[vx.Model | None, int] = {model: number for number, model in enumerate(distinct)}
    models = [model.to_sparse() for model in distinct]
    fields = {
        "digest": assembly.digest,
        "models": [{"size": model.size, "anchor": model.anchor, "bricks": len(model.bricks)} for model in models],
        "layers": [asdict(layer) for layer in assembly.layers],
        "parts": [
            {**vars(part), "model": numbers.get(part.model), "layer": part.layer and part.layer.number}
            for part in assembly.parts
        ],
    }
    try:
        read_outline(text := to_json(fields))  # never write what could not be read back
    except (TypeError, BadFileError) as error:
        raise vx.VoxolithError(f"The entity's parts cannot be stored: {error}.") from None
    return text, models


def read_outline(text: bytes) -> Outline:
    """Read an outline, trusting nothing in it."""
    outline = convert(from_json(text, "outline"), Outline, "outline")
    for box in outline.models:
        check_size(box.size)
    layers = {layer.number for layer in outline.layers}
    if not all(number in _LAYER_NUMBERS for number in layers):
        raise BadFileError("the number of one of its layers does not fit 32 bits")
    for place, part in enumerate(outline.parts):
        if part.parent is not None and part.parent >= place:
            raise BadFileError(f"the parent of its part {part.name!r} is not an earlier part")
        if part.model is not None and part.model >= len(outline.models):
            raise BadFileError(f"the model of its part {part.name!r} is missing")
        if part.layer is not None and part.layer not in layers:
            raise BadFileError(f"the layer of its part {part.name!r} is missing")
        if any((np.abs(part.rotation).sum(axis=axis) != 1).any() for axis in (0, 1)):
            raise BadFileError(f"the rotation of its part {part.name!r} is not made of quarter turns")
    return outline
