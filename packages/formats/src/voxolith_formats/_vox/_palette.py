"""Which of a `.vox` file's 255 palette indices each role takes."""

import warnings
from collections.abc import Sequence

import voxolith_engine as vx

from .._colors import nearest

_FOLIAGE, _DIRT, _ROCK, _WOOD = range(9, 25), range(25, 41), range(41, 57), range(57, 73)
# What is not listed (soil, snow, anything unknown) is dirt: solid, and easy to break.
_TEARDOWN: dict[vx.Substance, range] = {
    "stone": _ROCK,
    "wood": _WOOD,
    **dict.fromkeys(("leaf", "grass", "moss", "flower", "fruit", "fungus"), _FOLIAGE),
}


def palette_indices(model: vx.Model, palette: str | None) -> tuple[list[int], dict[int, int]]:
    """Give the palette index of each role, and the number of the role whose colour each index shows."""
    numbers = range(1, len(model.roles) + 1)
    if palette is None:
        return list(numbers), {number: number for number in numbers}
    if model.voxels_per_metre != vx.NATIVE_SCALE:
        _warn(
            f"Teardown's voxels are 10 cm, so a model at {model.voxels_per_metre} voxels per metre will be "
            f"{model.voxels_per_metre / vx.NATIVE_SCALE:g} times its true size there."
        )
    indices = [0] * len(numbers)
    owners: dict[int, int] = {}
    for material in (_FOLIAGE, _DIRT, _ROCK, _WOOD):
        members = [number for number in numbers if _TEARDOWN.get(model.roles[number - 1].substance, _DIRT) == material]
        kept = members if len(members) <= len(material) else _most_used(model, members, material)
        owners.update(zip(material, kept, strict=False))
        colors = [model.roles[number - 1].color for number in kept]
        for number in members:
            place = kept.index(number) if number in kept else nearest(model.roles[number - 1].color, colors)
            indices[number - 1] = material[place]
    return indices, owners


def _most_used(model: vx.Model, members: Sequence[int], material: range) -> list[int]:
    counts = model.role_counts()
    ranked = sorted(members, key=lambda number: -counts[model.roles[number - 1].id])
    if merged := sum(counts[model.roles[number - 1].id] > 0 for number in ranked[len(material) :]):
        _warn(
            f"Teardown has {len(material)} colours for a material (indices {material[0]} to {material[-1]}), so "
            f"the {merged} least used roles there take the nearest colour of the others."
        )
    return sorted(ranked[: len(material)])


def _warn(message: str) -> None:
    warnings.warn(message, vx.VoxolithWarning, stacklevel=2)
