"""Saying how large the voxels of a loaded file are."""

from copy import copy
from dataclasses import replace
from numbers import Real
from reprlib import repr as brief

import voxolith_engine as vx

_SCALES = (1e-3, 1e6)  # voxels per metre: from a kilometre to a micrometre


def check_file_scale(scale: float) -> float:
    """Refuse a number of voxels per metre that is no size, and give it as an int if it is whole."""
    least, most = _SCALES
    if isinstance(scale, bool) or not isinstance(scale, Real) or not least <= scale <= most:
        raise vx.VoxolithError(f"A file's scale is from {least} to {most:,.0f} voxels per metre, not {brief(scale)}.")
    return int(scale) if scale == int(scale) else float(scale)


def with_scale(entity: vx.Entity, scale: float) -> vx.Entity:
    """Give the same voxels another size. A share code would rebuild them at the old one, so it is dropped."""
    model, old = copy(entity.model), entity.model.voxels_per_metre
    model.voxels_per_metre = scale
    unit = entity.meta.get("unit")
    unit = unit if isinstance(unit, (int, float)) else 1 / vx.NATIVE_SCALE
    limbs = tuple(_grown(limb, old / scale) for limb in entity.limbs)
    return replace(entity, model=model, meta={**entity.meta, "unit": unit * old / scale}, code=None, limbs=limbs)


def _grown(limb: vx.Limb, factor: float) -> vx.Limb:
    start, end = ((x * factor, y * factor, z * factor) for x, y, z in (limb.start, limb.end))
    return vx.Limb(start, end, limb.start_radius * factor, limb.end_radius * factor, limb.level)
