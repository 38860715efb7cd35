"""Assets: variants that have been generated, and measured for placing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

import voxolith_engine as vx

from .._tile import Floats
from ._footprint import discs_around
from ._variants import Variant, height_of

# Voxels per metre, by the least height in metres. Small things are seen from close by, and need finer voxels.
_SCALES = ((32, 4), (3.5, 8), (1, 16), (0.25, 32), (0, 64))
_MEASURING_SCALE = 8
_LONGEST_IN_VOXELS = 100  # a log is low, but no small thing
_TREE_HEIGHT = 3.5  # metres. A leafy thing below this casts no shade worth growing in, and can be walked through.
_TRUNK_TOP, _STEMS_TOP = 2.0, 0.3  # metres. Wood below this is in the way: a tree's, and a bush's.
_KNEE = 0.5  # metres
_WAIST = 1.0
_SOLE_VOXELS = 2  # what lies this near the ground must rest on it
_SOLE_SAMPLES, _SOFT_SOLE_SAMPLES = 32, 8
_LEVELS, _FEWEST_VOXELS_TALL = 3, 3

Kind = Literal["obstacle", "plant", "cover"]


@dataclass(frozen=True, eq=False)
class Asset:
    """All that placing a model needs to know of it. Lengths are in metres from its anchor."""

    preset: str
    """Or the name of its file."""
    code: str | None
    scale: float
    height: float
    reach: float
    """How far its box goes to any side."""
    discs: Floats
    """Rows of x, z and radius that hold its stone and its trunk, or else its sole."""
    sole: Floats
    """Rows of x and z: some points at which it meets the ground."""
    is_firm: bool
    """Whether nothing else may stand in it."""
    is_tree: bool
    crown: float
    """The radius of its shade, or 0."""
    kind: Kind

    @property
    def radius(self) -> float:
        """How far its discs go from its anchor."""
        return float((np.sqrt(np.square(self.discs[:, :2]).sum(axis=1)) + self.discs[:, 2]).max())

    def level_scales(self) -> list[float]:
        """Give its own scale, and half and a quarter of that while anything of its form is left."""
        scales = (self.scale / 2**level for level in range(1, _LEVELS))
        return [self.scale, *(scale for scale in scales if scale >= 1 and scale * self.height >= _FEWEST_VOXELS_TALL)]


def grow(variant: Variant) -> tuple[Asset, vx.Entity]:
    """Generate a variant at the scale that suits its size, and measure it."""
    entity = _generate(variant)
    return measured(entity, entity.meta["preset"], entity.code), entity


def measured(entity: vx.Entity, preset: str, code: str | None) -> Asset:
    """Measure a model for placing."""
    model, voxel = entity.model, 1 / entity.model.voxels_per_metre
    cells, values = model.voxels()
    points, height = (cells + 0.5 - model.anchor) * voxel, height_of(model)
    substances = np.array(["", *(role.substance for role in model.roles)])
    is_leaf = (substances == "leaf")[values]
    is_bush = is_leaf.any() and height < _TREE_HEIGHT
    is_trunk = (substances == "wood")[values] & (points[:, 1] < (_STEMS_TOP if is_bush else _TRUNK_TOP))
    is_trunk &= entity.kind != "groundcover"  # grass grows through fallen twigs
    is_firm = (substances == "stone")[values] | is_trunk
    is_sole = points[:, 1] <= max(float(points[:, 1].min()), 0) + (_SOLE_VOXELS - 1) * voxel
    # A cactus has a trunk without having wood, and a model from an editor does not say what it is made of.
    if (height >= _TREE_HEIGHT and not is_firm.any()) or (substances == "other")[values].all():
        is_firm = points[:, 1] < max(_TRUNK_TOP, float(points[:, 1].min()) + voxel)
    sole = np.unique(points[is_sole][:, ::2], axis=0)
    samples = _SOLE_SAMPLES if is_firm.any() else _SOFT_SOLE_SAMPLES
    is_obstacle = is_firm.any() and not is_bush and height >= _KNEE
    return Asset(
        preset,
        code,
        model.voxels_per_metre,
        height,
        reach=float(np.abs(points[:, ::2]).max()) + voxel,
        discs=discs_around(points[is_firm][:, ::2] if is_firm.any() else sole, voxel),
        sole=sole[np.unique(np.rint(np.linspace(0, len(sole) - 1, samples)).astype(int))],
        is_firm=bool(is_firm.any()),
        is_tree=bool(is_trunk.any()) and height >= _TRUNK_TOP,
        crown=float(np.ptp(points[is_leaf][:, ::2], axis=0).sum()) / 4 if is_leaf.any() and not is_bush else 0,
        kind="obstacle" if is_obstacle else "plant" if height >= _WAIST else "cover",
    )


def _generate(variant: Variant) -> vx.Entity:
    entity = vx.generate(variant.state, voxels_per_metre=variant.scale or _MEASURING_SCALE)
    scale = variant.scale or _scale_for(entity.model, variant.size)
    if scale != entity.model.voxels_per_metre:
        entity = vx.generate(variant.state, voxels_per_metre=scale)
    if variant.size != 1:
        height = round(height_of(entity.model) * variant.size, 3)
        entity = vx.generate(variant.state, height=height, voxels_per_metre=scale)
    return entity


def _scale_for(model: vx.Model, size: float) -> float:
    height, length = height_of(model) * size, max(model.size) / model.voxels_per_metre * size
    scale = next(scale for least, scale in _SCALES if height >= least)
    while scale * length > _LONGEST_IN_VOXELS and scale > _MEASURING_SCALE:
        scale //= 2
    return scale
