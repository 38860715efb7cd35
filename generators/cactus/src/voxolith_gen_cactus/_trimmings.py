"""What grows from the skin: spines, flowers and fruit. Sizes here are in design units."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._body import Sites

_SHORTEST_NATIVE_SPINE, _LONGEST_HIDDEN_SPINE = 1.6, 0.9
_SPINE_GIRTH, _AREOLE_RADIUS = 0.035, 0.16  # of a spine's length
_DOTTED = 1.0  # voxels: a coarse grid shows a dot for each tuft whose spines are this long
_SPLAY = 1.15  # radians from the skin's normal

_PETALS = 8
# A flower from its foot, up its outside and over its rim to its middle, in radii.
_FLOWER_RISES, _FLOWER_GIRTHS = np.array([-0.4, 0.5, 0.95, 1.35, 1.05, 1.2, 1.25]), (0.2, 0.35, 0.6, 1, 0.42, 0.25, 0)
_FLOWER_ROLES = np.array([role.SKIN_LIGHT, role.PETAL, role.PETAL, role.PETAL, role.STAMEN, role.STAMEN])
_FRUIT_RISES, _FRUIT_GIRTHS = (
    np.array([-0.3, 0.15, 0.55, 0.95, 1.3, 1.5, 1.52]),
    (0.15, 0.33, 0.48, 0.52, 0.43, 0.25, 0),
)
_FRUIT_ROLES = np.array([role.FRUIT_DARK, role.FRUIT_DARK, role.FRUIT, role.FRUIT, role.FRUIT, role.FRUIT_DARK])


def grow_spines(sites: Sites, count: int, length: float, k: float, rng: Rng) -> list[gk.Part]:
    """Stand a tuft on a felt dot at each site: one spine straight out, and the rest splayed round it."""
    if not (length and len(sites.point)):
        return []
    normal, side, up = (axis[:, None] for axis in gk.frame(sites.normal))
    turn = (rng.uniform(0, gk.TAU, (len(normal), 1)) + np.arange(count) * gk.TAU / max(count - 1, 1))[..., None]
    splay = (_SPLAY * (np.arange(count) > 0))[:, None]
    ways = normal * gk.cos(splay) + (side * gk.cos(turn) + up * gk.sin(turn)) * gk.sin(splay)
    is_native = length >= _SHORTEST_NATIVE_SPINE
    # What the native grid leaves out must keep within a voxel of what it has.
    lengths = (length if is_native else min(length, _LONGEST_HIDDEN_SPINE)) * rng.uniform(0.65, 1, turn.shape)
    tips = sites.point[:, None] + ways * lengths
    paths = np.stack((sites.point[:, None] + 0 * tips, tips), axis=2).reshape(-1, 2, 3)
    spines = gk.Stalks(gk.Skeleton.of_paths(paths, (min(_SPINE_GIRTH * length, 0.3), 0)), role.SPINE, overwrite=False)
    dots = gk.Skeleton.of_paths(np.stack((sites.point,) * 2, axis=1), gk.clamp(_AREOLE_RADIUS * length, 0.3, 0.55))
    felt = gk.Stalks(dots, role.AREOLE if count > 1 else role.SPINE)  # a lone tooth has no felt
    specks = [gk.Dots(sites.point, role.AREOLE)] if is_native and k < 1 and length * k >= _DOTTED else []
    return [*specks, felt.thick_at(k), *[spines.thick_at(k)] * (is_native or k >= gk.FIRST_FINE)]


def grow_flowers(sites: Sites, size: float) -> gk.Sheets:
    """Open a cup of pointed petals at each site."""
    points = np.resize((1.1, 0.55), 2 * _PETALS + 1)
    girths = np.array(_FLOWER_GIRTHS)[:, None] * np.where(np.equal(_FLOWER_GIRTHS, 1)[:, None], points, 1)
    return _turned_on(sites, size, _FLOWER_RISES, girths, _FLOWER_ROLES)


def grow_fruit(sites: Sites, size: float) -> gk.Sheets:
    """Stand an egg with a flat top at each site."""
    return _turned_on(sites, size, _FRUIT_RISES, np.array(_FRUIT_GIRTHS)[:, None] * np.ones(9), _FRUIT_ROLES)


def _turned_on(sites: Sites, size: float, rises: gk.Floats, girths: gk.Floats, roles: gk.Indices) -> gk.Sheets:
    normal, side, up = (axis[:, None, None] for axis in gk.frame(sites.normal))
    turn = (np.arange(girths.shape[1]) * gk.TAU / (girths.shape[1] - 1))[:, None]
    offsets = normal * rises[:, None, None] + (side * gk.cos(turn) + up * gk.sin(turn)) * girths[..., None]
    points = sites.point[:, None, None] + offsets * size
    return gk.Sheets(points, roles[:, None], inside=int(roles[-1]))
