"""Putting a body in leaf: dark cores under a coat of flat tufts, with young shoots, blossom and berries on it."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._accents import grow_bunches, grow_sprigs, grow_trusses
from ._body import Body, Layer, Sites
from ._size import leaf_scale, tuft_radius
from .params import BushParams

_BAREST, _FEWEST = 0.5, 0.55  # of the body's size and of the tufts, on a bush with hardly a leaf
_FULL = 0.88  # a bush as leafy as this has them all
_CROWN_TOP = 0.85  # of the height: tufts above it are never thinned
_CLOSEST, _MOST_ROWS = 2.0, 30  # design units between tufts, and rows of them in the height
_SIZES = (0.75, 1.25)
_SMALLEST = 1.05  # design units
_WANDER = 0.4  # of a tuft's radius
_BILLOW_SIZE = (0.42, 0.3, 0.42)  # of the height, from one to the next
_HIGHEST_BILLOW = 0.9  # of the height
_LOOK_UP = 0.4  # of a billow: a site is shaded if the surface this far above it stands farther out
# Against 1 for the underside of a cushion.
_SHADE_AT_TOP, _CANE_SHADE, _SHADE_UNDER_BILLOW, _SHADE_BY_CHANCE = 0.4, -0.35, 0.5, 0.22
_CANE_GAP, _BARE_CANE = 1.15, 0.2  # of the tufts' spacing, and of a cane's length
_LOWEST_TIP = 0.3  # of the height
_LOWEST_ACCENT, _STEEPEST_OVERHANG = 0.12, -0.25  # of the height; and how far down its site may face


class Coat(NamedTuple):
    """A plan for a crown, and what each of its clumps is."""

    plan: gk.CrownPlan
    plant: gk.Indices
    is_blossom: gk.Mask
    is_eye: gk.Mask
    is_berry: gk.Mask


def grow_coat(body: Body, stems: gk.Skeleton, params: BushParams, blossom: float, berries: float, rng: Rng) -> Coat:
    """Cover a body in tufts. `blossom` and `berries` say how much of each it bears today."""
    height, leafiness = params.shape.height, _leafiness(params)
    spacing = max(params.form.clump_gap * leaf_scale(params), _CLOSEST, height / _MOST_ROWS)
    body = body.shrunk(gk.mix(_BAREST, 1, leafiness))
    sites, padding = _billowed(body.surface(spacing, rng.branch("surface")), params, rng.branch("billows"))
    shown = sites.take((sites.facing[:, 1] > _STEEPEST_OVERHANG) & (sites.point[:, 1] > _LOWEST_ACCENT * height))
    sites = sites.join(_on_bare_wood(stems, body, spacing, params))
    threads, sprigs = grow_sprigs(shown, params, rng.branch("sprigs"))
    tufts, facing = _tufts(sites, gk.mix(_FEWEST, 1, leafiness / _FULL), params, rng.branch("tufts"))
    kinds, kind_of_tuft = _kinds(params), tint_of(tufts.plant, params)
    hearts = np.array([spray.heart if spray.ribs else 1 for spray in kinds])[kind_of_tuft, None]
    layers = {
        "sprigs": sprigs,  # first, since a thread takes the shade of the clump with its number
        "berries": grow_bunches(shown, berries, params, rng.branch("berries")),
        "blossom": grow_trusses(shown.take(tint_of(shown.plant, params) == 0), blossom, params, rng.branch("trusses")),
        "tufts": tufts._replace(radii=tufts.radii * hearts),
        "padding": padding,
        "cores": body.cores(),
    }
    kind = np.repeat(list(layers), [len(layer.plant) for layer in layers.values()])
    middle, radii, shade, plant = map(np.concatenate, zip(*layers.values(), strict=True))
    clumps = gk.Clumps(middle, np.maximum(radii, _SMALLEST), shade + _SHADE_AT_TOP * middle[:, 1] / height)
    numbers, sprays = np.flatnonzero(kind == "tufts"), []
    for tint, spray in enumerate(kinds):
        feet, ways, sizes, own = (part[kind_of_tuft == tint] for part in (tufts.middle, facing, tufts.radii, numbers))
        sprays.append(gk.grow_sprays(spray, feet, ways, sizes[:, 0], own, rng.branch(f"sprays {tint}")))
    is_blossom, petals = kind == "blossom", params.form.petals
    is_eye = is_blossom & (np.cumsum(is_blossom) % (petals + 1) == 1)
    return Coat(gk.CrownPlan(clumps, threads, gk.Sprays.join(sprays)), plant, is_blossom, is_eye, kind == "berries")


def tint_of(plant: gk.Indices, params: BushParams) -> gk.Indices:
    """Give the colour of each plant's leaves: 0 for the usual one, 1 for the warm and 2 for the cool."""
    return plant % 3 * params.form.tints


def _kinds(params: BushParams) -> tuple[gk.Spray, ...]:
    """Give the kind of foliage for each tint."""
    form = params.form
    return (form.spray, *form.tint_sprays, form.spray, form.spray)[: 3 if form.tints else 1]


def _leafiness(params: BushParams) -> float:
    foliage = params.foliage
    return (
        foliage.density * gk.mix(0.5, 1, params.look.health) * (1 - foliage.macro_threshold * foliage.macro_threshold)
    )


def _billowed(sites: Sites, params: BushParams, rng: Rng) -> tuple[Sites, Layer]:
    """Push the surface out in billows that are light on top. Also give dark clumps to fill them."""
    noise, height, radius = gk.Noise(rng.bits()), params.shape.height, tuft_radius(params)
    places = sites.point / height / _BILLOW_SIZE * 2
    swell, above = (noise.signed(gk.Points(*(places + (0, up, 0)).T)) for up in (0, _LOOK_UP))
    push = sites.facing * (swell * params.form.billows * height)[:, None]
    room = _HIGHEST_BILLOW * height - sites.point[:, 1]
    push[:, 1] = np.where(room > 0, np.minimum(push[:, 1], room), 0)
    shade = sites.shade + _SHADE_UNDER_BILLOW * (above - swell * 1.3)
    under = sites.take(swell * params.form.billows * height > radius / 3)
    padding = Layer.dark(under.point, radius)
    return sites._replace(point=sites.point + push, shade=shade), padding


def _on_bare_wood(stems: gk.Skeleton, body: Body, spacing: float, params: BushParams) -> Sites:
    """Give sites along the canes that stand out of the body, or on the tips of other wood that does."""
    if params.form.arching:
        spots = gk.spots_along(stems, spacing * _CANE_GAP)
        run = (stems.end - stems.start)[spots.segment]
        hand = np.arange(len(run))[:, None] % 2 * 2 - 1
        aside = gk.normalize(run[:, ::-1] * (1, 0, -1)) * hand * tuft_radius(params)
        points = (spots.point + aside)[spots.t > _BARE_CANE]
    else:
        points = stems.end[stems.is_tip & (stems.end[:, 1] > _LOWEST_TIP * params.shape.height)]
    points = points[~body.holds(points)]
    shade = np.full(len(points), _CANE_SHADE * params.form.arching)
    return Sites(points, np.zeros_like(points), shade, np.zeros(len(points), np.int64))


def _tufts(sites: Sites, share: float, params: BushParams, rng: Rng) -> tuple[Layer, gk.Vectors]:
    """Give tufts on a share of the sites, and the way that each faces."""
    radius, is_top = tuft_radius(params), sites.point[:, 1] > _CROWN_TOP * params.shape.height
    points = sites.point + rng.uniform(-_WANDER, _WANDER, sites.point.shape) * radius
    radii = radius * rng.uniform(*_SIZES, (len(points), 1)) * (1, params.form.clump_flatten, 1)
    shade = sites.shade + rng.uniform(-_SHADE_BY_CHANCE, _SHADE_BY_CHANCE, len(points))
    kept = (rng.random(len(points)) < share) | is_top
    return Layer(points[kept], radii[kept], shade[kept], sites.plant[kept]), sites.facing[kept]
