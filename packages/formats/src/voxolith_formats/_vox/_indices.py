"""Which of a `.vox` file's 255 palette indices each role takes."""

from collections.abc import Container, Sequence

import voxolith_engine as vx

from .._checks import warn
from .._colors import nearest

_INDICES = range(1, 256)
_TEARDOWN_SCALE = 10
_GLASS, _FOLIAGE, _DIRT, _ROCK, _WOOD = range(1, 9), range(9, 25), range(25, 41), range(41, 57), range(57, 73)
# After wood come masonry, metals, plastic and ice, and later what is unphysical. The rest has no material.
_MATERIALS = {*range(9, 193), *range(225, 241)}
# What is not listed (soil, snow, anything unknown) is dirt: solid, and easy to break.
_TEARDOWN: dict[vx.Substance, range] = {
    "stone": _ROCK,
    "wood": _WOOD,
    **dict.fromkeys(("leaf", "grass", "moss", "flower", "fruit", "fungus"), _FOLIAGE),
}


def plain_indices(model: vx.Model) -> tuple[list[int], dict[int, int]]:
    """Give the palette index of each role, and the number of the role whose colour each index shows.

    A role takes its own index, or else its number, or else the lowest that is free.
    """
    numbers = range(1, len(model.roles) + 1)
    owners = _own_indices(model.roles, numbers)
    homeless = [number for number in numbers if number not in owners.values()]
    owners |= {number: number for number in homeless if number not in owners}
    homeless = [number for number in homeless if owners[number] != number]
    owners.update(zip([index for index in _INDICES if index not in owners], homeless, strict=False))
    return sorted(owners, key=owners.__getitem__), owners


def teardown_indices(model: vx.Model) -> tuple[list[int], dict[int, int]]:
    """Do the same for Teardown, which takes a voxel's material from the range that its index is in."""
    if model.voxels_per_metre != _TEARDOWN_SCALE:
        warn(
            f"Teardown's voxels are 10 cm, so a model at {model.voxels_per_metre:g} voxels per metre will be "
            f"{model.voxels_per_metre / _TEARDOWN_SCALE:g} times its true size there."
        )
    roles = dict(enumerate(model.roles, 1))
    owners = _own_indices(model.roles, {number for number, role in roles.items() if _names_a_material(role)})
    indices = {number: index for index, number in owners.items()}
    for material in (_FOLIAGE, _DIRT, _ROCK, _WOOD):
        members = [
            n for n, role in roles.items() if n not in indices and _TEARDOWN.get(role.substance, _DIRT) == material
        ]
        free = [index for index in material if index not in owners]
        kept = members if len(members) <= len(free) else _most_used(model, members, material, len(free))
        owners.update(zip(free, kept, strict=False))
        colors = [roles[owners[index]].color for index in material if index in owners]
        for number in members:
            indices[number] = (
                free[kept.index(number)] if number in kept else material[nearest(roles[number].color, colors)]
            )
    return [indices[number] for number in roles], owners


def _own_indices(roles: Sequence[vx.Role], numbers: Container[int]) -> dict[int, int]:
    """Let those of `numbers` that have an index keep it. Of two that want the same, the earlier does."""
    wishes = [(role.index, number) for number, role in enumerate(roles, 1) if number in numbers]
    return {index: number for index, number in reversed(wishes) if index is not None}


def _names_a_material(role: vx.Role) -> bool:
    """Tell whether a role's own index says more of it than its substance. Low indices are mostly just the first."""
    is_glass = role.material is not None and role.material.opacity < 1
    return role.substance == "other" and (role.index in _MATERIALS or (is_glass and role.index in _GLASS))


def _most_used(model: vx.Model, members: Sequence[int], material: range, room: int) -> list[int]:
    counts = model.role_counts()
    ranked = sorted(members, key=lambda number: -counts[model.roles[number - 1].id])
    if merged := sum(counts[model.roles[number - 1].id] > 0 for number in ranked[room:]):
        warn(
            f"Teardown has {len(material)} colours for a material (indices {material[0]} to {material[-1]}), so "
            f"the {merged} least used roles there take the nearest colour of the others."
        )
    return sorted(ranked[:room])
