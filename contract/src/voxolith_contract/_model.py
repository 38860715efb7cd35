"""Checks that hold for a model at any scale: its contents, its anchor, its footing and its shell."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import voxolith_engine as vx

from ._declaration import check_colors
from ._report import Fault, count

GROUND_LAYERS = 2
GROUNDED_SHARE = 0.999
FINE_GROUNDED_SHARE = 0.99
GROUND_HEIGHT_SHARE = 0.02


def check_contents(model: vx.Model, generator: vx.Generator[Any]) -> Iterator[Fault]:
    """Check that a model has voxels, of the generator's roles alone, and its anchor in its box."""
    cells = model.data if isinstance(model, vx.DenseModel) else model.to_sparse().bricks
    highest = int(cells.max(initial=0))
    if not highest:
        yield Fault("not-empty", "The model has no voxels.")
    if highest > len(generator.roles):
        declared = count(len(generator.roles), "role")
        yield Fault("model-roles", f"A voxel holds the value {highest}, and the generator declares {declared}.")
    listed, declared_ids = ([role.id for role in roles] for roles in (model.roles, generator.roles))
    if listed != declared_ids:
        yield Fault("model-roles", f"The model lists the roles {listed}, not the generator's {declared_ids}.")
    yield from check_colors(role for role in model.roles if role not in generator.roles)  # a preset's own skin
    if not all(0 <= place <= side for place, side in zip(model.anchor, model.size, strict=True)):
        yield Fault("anchor", f"The anchor {model.anchor} lies outside the model's box of {model.size}.")


def check_grounded(
    model: vx.Model, share: float, layers: int = GROUND_LAYERS, ignored: Sequence[int] = ()
) -> Iterator[Fault]:
    """Check that `share` of the voxels, those with `ignored` values aside, are joined to the lowest layers."""
    from ._grounding import count_grounded  # brings in numba, which --help and a wrong name do without

    grounded, total = count_grounded(model, layers, ignored)
    if total and grounded / total < share:
        percent = math.floor(10_000 * grounded / total) / 100  # never rounded up to the limit itself
        voxels = f"{total:,} voxels that are not loose" if ignored else count(total, "voxel")
        yield Fault(
            "grounded",
            f"{percent:g}% of {voxels} are 6-connected to the lowest {layers} layers; {100 * share:g}% must be.",
        )


def check_firm_parts_grounded(model: vx.Model, generator: vx.Generator[Any]) -> Iterator[Fault]:
    """Check the footing of a model that is finer than its design, in which loose voxels may float."""
    layers = max(GROUND_LAYERS, math.ceil(GROUND_HEIGHT_SHARE * model.size[1]))
    loose = [value for value, role in enumerate(generator.roles[: vx.MAX_ROLES], 1) if role.loose]
    return check_grounded(model, FINE_GROUNDED_SHARE, layers, loose)


def check_closed(model: vx.Model, native: vx.Model, k: float) -> Iterator[Fault]:
    """Check that a model `k` times finer than `native` lets no air into its hollow."""
    from ._leaks import leaks  # brings in numba

    if leaks(model.to_sparse(), native, k):
        yield Fault("closed", "The shell has a hole: air from outside reaches deep into it, so it cannot be filled.")
