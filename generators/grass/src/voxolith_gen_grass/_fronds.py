"""A fern's parts: fronds with divided leaflets, and the fiddleheads that they unroll from."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from ._shoots import ALONG, QUARTER_TURN, STEPS, UNDER_THE_TOP, Shoots, is_near_an_axis
from ._tones import tone_roles
from ._tufts import Tufts
from .params import GrassParams
from .roles import VALUES

_BYTES_PER_LEAFLET = 1200  # with its veins, its ribbons, and the shoot that bears it
_USUAL_RADIUS, _WIDTH_BY_RADIUS = 0.7, 0.35  # a frond is this share wider for each unit more of `shape.radius`
_LEAST_GAP, _CLOSEST_LEAFLETS = 1.0, 2.05  # design units; voxels
_SWEEP, _SAG = 0.17, 0.2  # of a leaflet's length: forward, and down
_ROLL, _FEATHERING = (0.12, 1.15), 0.45  # radians about the midrib, if flat and if rolled; and the sweep at its tip
_ROLLED_SWEEP = 0.5  # forward, on a frond that stands on edge
_ROLLED_FROM_K = 0.7  # on a coarser grid all fronds lean along x or z, and on edge they would be a bare cross
_AXES = np.eye(3)
_LONGEST_CURL = 4.5  # design units: a longer leaflet curls no more
_RIB_RADII = 0.42 - 0.34 * np.arange(STEPS + 1) / STEPS  # over `shape.radius`
_LEAFLET_NODES = np.array([0, 0.4, 1.0])
_LEAFLET_OUTLINE = np.array([0.85, 1.0, 0.0])
_WIDEST_LEAFLET = 1.0  # half of it, in design units
_NARROWEST = 0.6  # the shortest leaflets' width, over the longest's
# Tones: of the oldest frond's foot, and what is added toward the heart and toward a leaflet's tip.
_OLDEST_TONE, _YOUTH_TONE, _EDGE_TONE = 0.06, 0.24, 0.2
_USUAL_PALING, _DEEPENING = 0.48, 0.55  # of any more paling, this share darkens the foot instead

_DIVIDED_FROM_K = 4
_LONGEST_LOBE = 0.36  # of the gap between leaflets: longer ones would tangle with their neighbours
_LOBE_GAP, _CLOSEST_LOBES = 0.66, 3.4  # design units; voxels
_LOBE_OUTLINE, _LOBE_SWEEP, _LOBE_WIDTHS = (
    (1.1, 1.1, 0.95, 0.7, 0.3),
    0.35,
    np.array([0.55, 0.24]),
)  # widths: of the gap

_COIL_STEPS, _COIL_TURNS = 22, 1.3
_SMALLEST_COIL = 1.7  # voxels
_FIDDLEHEAD_HEIGHTS, _FIDDLEHEAD_LEAN = (0.7, 0.92), 0.16  # of the height; and outward, over its own
_FIDDLEHEAD_RADIUS = 0.62  # over `shape.radius`


def frond_parts(fronds: Shoots, params: GrassParams, k: float) -> list[gk.Part]:
    """Make each shoot a midrib with leaflets. The young ones, in the heart of the tuft, are the palest."""
    height, paths, across = params.shape.height, fronds.paths(), fronds.across()
    gap = max(_LEAST_GAP + params.form.leaflet_gap * height, _CLOSEST_LEAFLETS / k)
    longest = fronds.length * params.form.leaflets * (1 + _WIDTH_BY_RADIUS * (params.shape.radius - _USUAL_RADIUS))
    leaflets = gk.grow_leaflets(
        paths, across, longest, outline=params.form.frond_outline, spacing=gap, bare=params.form.bare
    )
    check_working_memory(len(leaflets.t) * _BYTES_PER_LEAFLET, f"{len(leaflets.t):,} leaflets")
    is_rolled = (params.form.rolled and k >= _ROLLED_FROM_K) & is_near_an_axis(fronds.heading)
    if params.form.feathered and k >= 1:
        leaflets = _feathered(leaflets, np.take(_ROLL, is_rolled) * np.sign(fronds.shade))
    else:
        leaflets = _along_axes(leaflets, gk.direction(fronds.heading, QUARTER_TURN), is_rolled)
    paling = params.form.paling
    age_tone = _OLDEST_TONE + _YOUTH_TONE * (1 - fronds.outer) - _DEEPENING * (paling - _USUAL_PALING)
    tone = age_tone[leaflets.rib] + paling * leaflets.t
    # Native leaflets are straight lines, and a fine one must stay within a voxel of its line.
    size = gk.length(leaflets.reach)
    swept = gk.dot(leaflets.reach, leaflets.forward) / size
    curl = leaflets.forward * (_SWEEP * (1 - 2 * swept))[:, None] - (0, _SAG, 0)
    curl *= np.minimum(size, _LONGEST_CURL)[:, None] * (k >= gk.FIRST_FINE)
    out = _LEAFLET_NODES[:, None]
    veins = leaflets.foot[:, None] + leaflets.reach[:, None] * out + curl[:, None] * (out * out)
    veins[..., 1] = gk.clamp(veins[..., 1], 0, height - UNDER_THE_TOP)
    is_divided = k >= _DIVIDED_FROM_K
    share = min(params.form.leaflet_width, _LONGEST_LOBE) if is_divided else params.form.leaflet_width
    width = min(share * gap, _WIDEST_LEAFLET) * gk.mix(_NARROWEST, 1, size / longest[leaflets.rib])
    widths = width[:, None] * _LEAFLET_OUTLINE * (0 if k < gk.FIRST_FINE else 0.3 if is_divided else 1)
    roles = tone_roles(fronds, leaflets.rib, tone[:, None] + _EDGE_TONE * _LEAFLET_NODES[1:])
    rib_roles = tone_roles(fronds, slice(None), age_tone[:, None] + paling * ALONG - _OLDEST_TONE)
    return [
        *([_lobes(fronds, leaflets, veins, width, tone, k)] if is_divided else []),
        gk.Ribbons(gk.Skeleton.of_paths(veins, widths), roles, leaflets.forward.repeat(len(out) - 1, axis=0)),
        gk.Stalks(gk.Skeleton.of_paths(paths, params.shape.radius * _RIB_RADII), rib_roles),
    ]


def _feathered(leaflets: gk.Leaflets, roll: gk.Floats) -> gk.Leaflets:
    """Turn each frond about its midrib, and sweep its leaflets forward, the more so toward its tip."""
    reach = gk.rotate_around(leaflets.reach, leaflets.forward, roll[leaflets.rib])
    return leaflets._replace(reach=reach + leaflets.forward * (gk.length(reach) * _FEATHERING * leaflets.t)[:, None])


def _along_axes(leaflets: gk.Leaflets, lean: gk.Vectors, is_rolled: gk.Mask) -> gk.Leaflets:
    """Lay each leaflet along an axis, as one clean row of voxels. On a diagonal frond they make a herringbone.

    Leaflets are level, but those of a rolled frond turn into the upright plane of its midrib.
    """
    size = gk.length(leaflets.reach)[:, None]
    way = leaflets.reach + lean[leaflets.rib] * (size / 2)
    on_edge = gk.cross(leaflets.forward, leaflets.reach) + leaflets.forward * (size * _ROLLED_SWEEP)
    way = np.where(is_rolled[leaflets.rib, None], on_edge, way * (1, 0, 1))
    return leaflets._replace(reach=np.sign(way) * size * _AXES[np.abs(way).argmax(axis=1)])


def _lobes(
    fronds: Shoots, leaflets: gk.Leaflets, veins: gk.Vectors, width: gk.Floats, tone: gk.Floats, k: float
) -> gk.Ribbons:
    """Divide each leaflet into pairs of lobes along its vein."""
    gap = max(_LOBE_GAP, _CLOSEST_LOBES / k)
    lobes = gk.grow_leaflets(veins, leaflets.forward, width, outline=_LOBE_OUTLINE, spacing=gap, sweep=_LOBE_SWEEP)
    paths = np.stack((lobes.foot, lobes.foot + lobes.reach), axis=1)
    roles = tone_roles(fronds, leaflets.rib[lobes.rib], (tone[lobes.rib] + _EDGE_TONE * lobes.t)[:, None])
    return gk.Ribbons(gk.Skeleton.of_paths(paths, gap * _LOBE_WIDTHS), roles, lobes.forward)


def fiddlehead_parts(tufts: Tufts, params: GrassParams, k: float, rng: Rng) -> list[gk.Stalks]:
    """Stand coiled shoots in the heart of each tuft, if the grid has room for a coil."""
    height, form = params.shape.height, params.form
    if not form.fiddleheads or form.coil * height * k < _SMALLEST_COIL:
        return []
    tuft, turn = np.divmod(np.arange(len(tufts.centre) * form.fiddleheads), form.fiddleheads)
    stature = gk.mix(*_FIDDLEHEAD_HEIGHTS, (turn + rng.random(len(tuft))) / form.fiddleheads)
    stature *= height * gk.mix(form.weakest, 1, tufts.vigour[tuft])
    outward = gk.direction((turn + tuft + rng.integer(0, 3)) * QUARTER_TURN, QUARTER_TURN)
    # In the shoot's own plane, the stalk rises to the coil's outer side, and the coil rolls over and inward.
    wound = np.arange(_COIL_STEPS + 1) / _COIL_STEPS
    angle, radius = wound * (_COIL_TURNS * gk.TAU), form.coil * height * (1 - 0.72 * wound)
    rising = np.arange(4) / 4
    out = np.concatenate((np.zeros(len(rising)), radius[0] - radius * gk.cos(angle)))
    up = np.concatenate((np.zeros(len(rising)), radius * gk.sin(angle)))
    share = np.concatenate((rising, np.ones(len(wound))))
    out, up = out + stature[:, None] * _FIDDLEHEAD_LEAN * np.sqrt(share), up + stature[:, None] * share
    feet = (np.floor(tufts.centre[tuft]) + 0.5) * (1, 0, 1)
    paths = feet[:, None] + outward[:, None] * out[..., None] + up[..., None] * (0, 1, 0)
    roles = np.where(
        share[:-1] < 0.5, VALUES["stalk"], np.where(share[:-1] < 1, VALUES["blade.hi"], VALUES["blade.sun"])
    )
    skeleton = gk.Skeleton.of_paths(paths, params.shape.radius * _FIDDLEHEAD_RADIUS)
    return [gk.Stalks(skeleton, np.tile(roles, len(tuft)))]
