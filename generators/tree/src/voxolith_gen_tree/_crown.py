"""A tree's parameters, as the toolkit's foliage, leaves and cones."""

import math

import voxolith_genkit as gk

from .params import REFERENCE_HEIGHT, TreeParams
from .roles import CONE

_RAGGED = 0.75
_MOTTLE_OF_SPRAYS = 0.3  # their leaves have tones of their own, which speckle would blur
_CLEARANCE = 0.015  # of the height: leaves on the ground would look like legs
_CLOSEST_CLUMPS = 0.8  # design units
_SMALL_TREE_COVER = 0.9  # design units more of radius, on the smallest tree
_EVERGREEN_HOLES = 0.75  # of a broadleaf's
_CONE_RADIUS = 0.72  # design units
_LEAF_AREA = 0.29  # the radii squared of all the leaves in a cubic design unit
_SPRIGS = 1.25  # in a cubic design unit


def foliage_of(params: TreeParams, deepest_level: int) -> gk.Foliage:
    """Say where this crown's clumps sit, and how full it is."""
    form, foliage, season = params.form, params.foliage, gk.SEASONS[params.look.season]
    scale, size = leaf_scale(params), (1 if form.evergreen else season.leaf_size) * foliage.enabled
    radius = foliage.cluster_radius * form.clump_size * scale * size + _SMALL_TREE_COVER * max(1 - scale, 0)
    # The shell grows with the crown's width, so that a narrow crown has one too.
    deepest_shell = 16 + 0.125 * form.width[1] * params.shape.height
    return gk.Foliage(
        clump_radius=radius * (size > 0),
        clump_spacing=max(foliage.spacing * form.clump_gap * scale, _CLOSEST_CLUMPS),
        first_level=max(deepest_level - form.leafy_levels, 0) + 1,
        bough_level=form.boughs,
        fray=form.fray,
        strands=form.strands,
        strand_length=form.strand_length * params.shape.height / REFERENCE_HEIGHT,
        clearance=_CLEARANCE * params.shape.height,
        spire=form.spire,
        flatten=form.clump_flatten,
        ragged=_RAGGED,
        density=min(0.45 + 1.4 / foliage.spacing, 1),  # a short twig has only its tip to give up
        shell_depth=deepest_shell * foliage.shell_depth / (foliage.shell_depth + 22),
        holes=foliage.macro_threshold * (_EVERGREEN_HOLES if form.evergreen else 1),
        health=params.look.health,
        accents=season.accents,
        mottle=_MOTTLE_OF_SPRAYS if form.spray.ribs else 1,
        spray=form.spray,
    )


def leaves_of(params: TreeParams) -> gk.Leaves:
    """Say what a single leaf or sprig is like."""
    form = params.form
    if form.evergreen if form.needles is None else form.needles:
        return gk.Leaves(count=_SPRIGS, radius=form.leaf_size, needles=True, tilt=0.6)
    return gk.Leaves(count=_LEAF_AREA / (form.leaf_size * form.leaf_size), radius=form.leaf_size, point=0.8, tilt=0.75)


def cones_of(params: TreeParams) -> gk.Cones:
    """Give a smaller tree fewer and smaller cones."""
    count, scale = math.ceil(params.form.cones * params.shape.height / REFERENCE_HEIGHT), leaf_scale(params)
    return gk.Cones(CONE, count, params.form.cone_length * scale, _CONE_RADIUS * scale)


def leaf_scale(params: TreeParams) -> float:
    """Leaves shrink more slowly than the tree does: twigs cannot get thinner than a voxel, and must stay covered."""
    return gk.mix(0.16, 1, params.shape.height / REFERENCE_HEIGHT)
