"""Refinement: the same design, some number of times finer."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from voxolith_engine import DenseModel, Rng, SparseModel, VoxolithError, unknown_name

from .._bricks._writer import SparseWriter, finer_size
from .._checks import check_cell_count, check_factor, check_whole
from .._grids._scan import FILLED, SURFACE, Indices, Mask, scan
from .._maths._vectors import Points, Roles
from .._solids._field import Field
from ._blades import draw_blades
from ._leaves import draw_leaves, random_bytes
from ._native import role_table
from ._rules import Blades, Crisp, Leaves, Rule, Smooth
from ._shell import draw_shell

_FACES = ("all", "outside")
_MAX_FACTOR = 64


def refine(
    model: DenseModel,
    k: float,
    rng: Rng,
    rules: Mapping[int, Rule] | None = None,
    *,
    default: Rule = Smooth(),  # noqa: B008 - it is frozen
    field: Field | None = None,
    faces: Literal["all", "outside"] = "all",
    onto: SparseWriter | None = None,
) -> SparseModel:
    """Make a model `k` times finer. Only its surface is visited, and a solid comes out as a closed shell.

    Args:
        model: The native model.
        k: The fine voxels along one native voxel: over 1, and at most 64. `Crisp` and `Blades` need a whole number.
        rng: For bumps, leaves and blades.
        rules: What each role becomes, by its number, as in `{BRICK: Crisp()}`.
        default: The rule for the other roles.
        field: The shape that the voxels were sampled from, with the anchor at its origin. Without one, a smooth shape
            is guessed from the voxels.
        faces: `"outside"` leaves out the walls of enclosed rooms.
        onto: A writer from `SparseWriter.finer` that holds what was drawn beforehand, such as limbs.
    """
    if not isinstance(model, DenseModel):
        raise VoxolithError("Only a dense model can be refined.")
    if faces not in _FACES:
        raise unknown_name("choice of faces", faces, _FACES)
    if not (field is None or isinstance(field, Field)):
        raise VoxolithError(f"field must be a Field, such as mass.field(), not a {type(field).__name__}.")
    check_cell_count(model.size)
    if (k := check_factor(k, _MAX_FACTOR)) == 1:
        raise VoxolithError("k must be over 1: a model is its own native scale.")
    writer = onto or SparseWriter.finer(model, k)
    if writer.size != finer_size(model, k):
        raise VoxolithError(f"The writer's size, {writer.size}, is not {k} times the model's, {model.size}.")
    every_rule = _complete(rules or {}, default, len(model.roles))
    if k != int(k) and role_table(every_rule, Crisp, Blades).any():
        raise VoxolithError(f"The Crisp and Blades rules follow the native grid, so k must be whole, not {k:.15g}.")

    if role_table(every_rule, Smooth, Crisp).any():
        draw_shell(writer, model, k, every_rule, rng.branch("shell"), field, faces == "outside")
    blades = {value: rule for value, rule in every_rule.items() if isinstance(rule, Blades)}
    leaves = {value: rule for value, rule in every_rule.items() if isinstance(rule, Leaves)}
    if blades:
        cells, roles = _cells_of(model, scan(model.data, FILLED), role_table(blades, Blades))
        draw_blades(writer, model, cells, roles, int(k), blades, rng.branch("blades"))
    if leaves:
        cells, roles = _cells_of(model, _leafy_voxels(model, leaves, rng.branch("buried")), role_table(leaves, Leaves))
        draw_leaves(writer, cells, roles, k, leaves, rng.branch("leaves"))
    return writer.finish()


def _leafy_voxels(model: DenseModel, rules: Mapping[int, Leaves], rng: Rng) -> Indices:
    """List the voxels with an open face, and then each role's share of the buried ones."""
    surface, shares = scan(model.data, SURFACE), np.zeros(256, np.int16)
    shares[list(rules)] = [round(rule.buried * 256) for rule in rules.values()]
    if not shares.any():
        return surface
    filled = scan(model.data, FILLED)
    chosen = filled[random_bytes(rng, len(filled)) < shares.take(model.data.reshape(-1).take(filled))]
    is_on_surface = surface.take(np.searchsorted(surface, chosen), mode="clip") == chosen
    return np.concatenate((surface, chosen[~is_on_surface]))


def _cells_of(model: DenseModel, index: Indices, is_wanted: Mask) -> tuple[Points, Roles]:
    """Give the cells and roles of those of some voxels whose roles are wanted."""
    roles = model.data.reshape(-1).take(index)
    wanted = np.flatnonzero(is_wanted.take(roles))
    places, (_, height, depth) = index.take(wanted).astype(np.int32), model.size
    rows = places // depth
    return Points(rows // height, rows - rows // height * height, places - rows * depth), roles.take(wanted)


def _complete(rules: Mapping[int, Rule], default: Rule, role_count: int) -> dict[int, Rule]:
    for value, rule in (*rules.items(), (1, default)):
        check_whole("a rule's voxel value", value, 1, role_count)
        if not isinstance(rule, Rule):
            raise VoxolithError(f"A rule is one of Smooth, Crisp, Leaves, Blades and Skip, not {rule!r}.")
        for tone in rule.tones if isinstance(rule, Leaves) else ():
            check_whole("a tone", tone, 1, role_count)
    return {value: rules.get(value, default) for value in range(1, role_count + 1)}
