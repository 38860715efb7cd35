"""Hanging clumps of leaves in a volume, and shading those leaves that show."""

from typing import NamedTuple

import numpy as np

from voxolith_engine import Rng, VoxolithError

from .._checks import FARTHEST, check_array, check_roles
from .._grids._scan import Indices, Mask
from .._grids._volume import Owners, Volume, Voxels, check_grid, surface_in_role
from .._maths._cover import cover_threshold
from .._maths._noise import Noise, hash01
from .._maths._vectors import Floats, Points, Roles
from ._canopy import shade_by_exposure, sky_occlusion
from ._clumps import Clumps, check_clumps
from ._clusters import place_clusters
from ._foliage import Foliage, LeafRoles
from ._sprays import Sprays

# What counts toward a leaf's tone: its clump's place and chance, its own place in the clump, and its height.
_BY_DEPTH, _BY_CHANCE, _BY_LIFT, _BY_HEIGHT = 0.5, 0.2, 0.25, 0.7
_SPECKLE, _SPECKLE_FREQUENCY = 1.6, 0.55  # the second is per voxel
_DRIFT, _DRIFT_FREQUENCY = 0.65, 0.05  # against chance, and per voxel
_FIRST_DEATHS, _LATER_DEATHS = 0.05, 0.8  # shares of the clumps, times the sickness and its square
_LIGHT_STEPS = 6
_BROWN_BELOW = 0.55  # the speckle, in a dead clump of a plant that is hardly sick


class Leafage(NamedTuple):
    """The leaf voxels that have an open face, and the clump that each belongs to."""

    voxels: Voxels
    clump: Indices
    lift: Floats
    """From -1 at the bottom of its clump, or the dark foot of its spray, to 1 at the top or the tip."""

    def take(self, which: Mask | Indices) -> "Leafage":
        """Pick some of the voxels."""
        return Leafage(self.voxels.take(which), self.clump[which], self.lift[which])


def hang_leaves(
    volume: Volume,
    owner: Owners,
    clumps: Clumps,
    roles: LeafRoles,
    foliage: Foliage,
    rng: Rng,
    *,
    top: float,
    sides: tuple[float, float] | None = None,
) -> Leafage:
    """Draw and shade the clumps, and drop any leaves that hold on to nothing. `owner` receives their numbers.

    They are clipped at the height `top`, and at `sides` from the origin along x and z.
    """
    check_grid("owner", owner, np.uint16, volume.size)
    check_roles("roles", roles, len(LeafRoles._fields), 1)
    centres, radii, _ = clumps = check_clumps(clumps)
    side_x, side_z = check_array("sides", FARTHEST if sides is None else sides, (2,), 0)
    bounds = (-side_x, -FARTHEST, -side_z), (side_x, top, side_z)
    place_clusters(volume, centres, radii, roles.dark, rng, ragged=foliage.ragged, bounds=bounds, owner=owner)
    return shade_leaves(volume, owner, clumps, roles, foliage, rng)


def spray_marks(sprays: Sprays, clumps: int) -> Indices:
    """Give each stroke a number for an owner array, which tells both its clump and how light it is."""
    steps = _light_steps(clumps)
    step = np.clip((sprays.light + 1) * (steps / 2) + 1, min(steps, 1), steps).astype(np.int64)
    return sprays.clump + clumps * step


def _light_steps(clumps: int) -> int:
    return min((1 << 16) // max(clumps, 1) - 1, _LIGHT_STEPS)


def shade_leaves(
    volume: Volume,
    owner: Owners,
    clumps: Clumps,
    roles: LeafRoles,
    foliage: Foliage,
    rng: Rng,
    has_sprays: bool = False,
) -> Leafage:
    """Drop what floats, and shade what was drawn in `roles.dark` with its clump's number, or its mark, in `owner`."""
    centres, radii = clumps.centres, clumps.radii
    volume.prune_floating()
    leaves = surface_in_role(volume, roles.dark)
    clump = owner.reshape(-1).take(leaves.index).astype(np.int64)
    if not len(leaves):
        return Leafage(leaves, clump, np.empty(0))
    steps = _light_steps(len(centres)) * has_sprays
    if clump.max() >= len(centres) * (steps + 1):
        raise VoxolithError("The volume holds leaves that are not of these clumps: hang them all in one call.")
    # By mark: a clump's own voxels are lifted by their height in it, and those of its spray by their light.
    by_height, base = np.zeros((2, steps + 1, len(centres)))
    by_height[0] = 1 / np.maximum(radii[:, 1], 1)
    base[0], base[1:] = -centres[:, 1] * by_height[0], (np.arange(steps)[:, None] * 2 + 1) / max(steps, 1) - 1
    lift = leaves.point.y * _of_clump(by_height.reshape(-1), clump) + _of_clump(base.reshape(-1), clump)
    clump = np.tile(np.arange(len(centres)), steps + 1).take(clump)
    leafage = Leafage(leaves, clump, lift)
    volume.paint(leaves, _shades(volume, leafage, clumps, roles, foliage, rng))
    return leafage


def _of_clump(values: Floats, clump: Indices) -> Floats:
    return values.astype(np.float32).take(clump)


def _shades(volume: Volume, leafage: Leafage, clumps: Clumps, roles: LeafRoles, foliage: Foliage, rng: Rng) -> Roles:
    leaves, clump, lift = leafage
    y, noise = leaves.point.y, Noise(rng.bits())
    chance = _BY_CHANCE * foliage.mottle * rng.random(len(clumps.depths))
    outerness = _of_clump(_BY_DEPTH * (1 - clumps.depths) + chance, clump) + _BY_LIFT * lift
    height = (y - y.min()) / (np.ptp(y) + 1)
    tones = roles.dark, roles.mid, roles.light, roles.edge
    speckle = noise.value(leaves.point, _SPECKLE_FREQUENCY) * _SPECKLE
    sky = 1 - sky_occlusion(volume, leaves)
    shades = shade_by_exposure(tones, outerness, _BY_HEIGHT * height, sky, speckle * foliage.mottle)

    # Accents come in drifts of neighbouring clumps; death takes single ones.
    sick = 1 - foliage.health
    drift = _DRIFT * noise.value(Points(*clumps.centres.T), _DRIFT_FREQUENCY, layer=1)
    drift = drift + (1 - _DRIFT) * rng.random(len(clumps.depths))
    is_accent = drift >= cover_threshold(drift, foliage.accents)
    is_dead = hash01(noise.seed, np.arange(len(drift))) < sick * (_FIRST_DEATHS + _LATER_DEATHS * sick)
    shades[is_accent.take(clump) & (shades != roles.dark)] = roles.accent
    shades[is_dead.take(clump) & (speckle < _BROWN_BELOW + sick)] = roles.dead
    return shades
