"""Snow on plants. It lies only under clear sky: inside a crown it would look like dandruff."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from voxolith_engine import Rng

from .._bricks._stamps import Stamps, stamp
from .._bricks._writer import SparseWriter
from .._checks import check_factor, check_number, check_vectors, check_whole, check_wholes
from .._grids._scan import Indices
from .._grids._volume import Owners, Volume, check_grid
from .._maths._cover import cover_threshold
from .._maths._noise import Noise
from .._maths._vectors import Vectors, normalize
from .._skeletons._limbs import draw_limbs
from .._skeletons._skeleton import Skeleton

_MOUND_RADII = (0.8, 0.95, 1.1)  # native voxels


class Snow(NamedTuple):
    """Where the native snow lies, so that it can be drawn again more finely."""

    segments: Indices
    """For each voxel of snow on wood, the skeleton's segment under it."""
    points: Vectors
    """The centres of the other voxels that bear snow."""


def settle_snow(
    volume: Volume,
    role: int,
    share: float,
    top: float,
    rng: Rng,
    owner: Owners | None = None,
    wood: Collection[int] = (),
) -> Snow:
    """Lay a voxel of snow on `share` of the voxels that see the sky, up to the height `top`.

    Nothing is painted over, so the plant under the snow stays as it is. `owner` holds the segment of each
    voxel whose role is among `wood`.
    """
    role, top = check_whole("role", role, 1, 255), check_number("top", top)
    if owner is not None:
        check_grid("owner", owner, np.uint16, volume.size)
    if not check_number("share", share, 0, 1):
        return Snow(np.empty(0, np.int64), np.empty((0, 3)))
    skin = volume.surface()
    tops = skin.take(volume.is_under_sky(skin) & (skin.point.y + 1 < min(top, volume.corner[1] + volume.size[1])))
    # Snow stays on broad, level things first.
    drifts = Noise(rng.bits()).value(tops.point, 0.16)
    hold = drifts + 1.2 * volume.crowding(tops) + 0.4 * volume.surface_normals(tops).y
    under = tops.take(hold >= cover_threshold(hold, share))
    volume.set(under.point.stacked() + (0, 1, 0), role)
    on_wood = np.isin(under.role, list(wood)) & (owner is not None)
    segments = np.empty(0) if owner is None else owner.reshape(-1)[under.index[on_wood]]
    return Snow(segments.astype(np.int64), under.point.take(~on_wood).stacked())


def draw_snow(writer: SparseWriter, skeleton: Skeleton, snow: Snow, k: float, role: int, rng: Rng) -> None:
    """Draw snow `k` times finer: a ridge along each limb that bore it, and mounds on everything else."""
    k, points = check_factor(k), check_vectors("points", snow.points)
    segments = check_wholes("segments", snow.segments, (np.size(snow.segments),), 0, len(skeleton) - 1, np.int64)
    if len(segments):
        is_level = np.abs(normalize(skeleton.end - skeleton.start)[:, 1]) < 0.8
        is_laden = np.bincount(segments, minlength=len(skeleton)) > 0.3 * skeleton.lengths()
        limbs = skeleton.take(is_level & is_laden)
        start_rise, end_rise = (
            0.1 * radius + np.minimum(radius, 0.3) for radius in (limbs.start_radius, limbs.end_radius)
        )
        ends = limbs.start + start_rise[:, None] * (0, 1, 0), limbs.end + end_rise[:, None] * (0, 1, 0)
        ridges = Skeleton(*ends, limbs.start_radius * 0.9, limbs.end_radius * 0.9, limbs.level, limbs.stem)
        draw_limbs(writer, ridges, k, role, overwrite=False)
    if len(points):
        domes = Stamps.balls([radius * k for radius in _MOUND_RADII], flatten=0.85, dome=True)
        wander = rng.uniform(-0.2, 0.2, points.shape) + (0, 0.2, 0)
        centres = (points + wander) * k + writer.anchor
        stamp(writer, domes, centres, rng.integer(0, 2, len(points)), role, overwrite=False)
