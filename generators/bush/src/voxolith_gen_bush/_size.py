"""How large one plant is, in design units."""

import math

import voxolith_genkit as gk

from .params import REFERENCE_HEIGHT, BushParams

_LEAF_COVER, _LEAST_COVER = 0.045, 0.9  # of the height, and in design units
_CANE_COVER = 0.55  # of that: a cane's leaves stand beside it more than above it
_SMALLEST_LEAVES = 0.34  # of their size
_TUFT_RISE = 1.0  # design units
_USUAL_CLUMP = 2.6  # design units of radius: the foliage's own parameter must not change the stems
_TALLEST_SPRAY = 0.2  # of the height
_UPRIGHT_SPREAD = 0.4  # of a stem's length: how far the branches of one that does not lean still reach


def crown_radius(params: BushParams) -> float:
    """Give how far it reaches from its middle."""
    shape = params.shape
    return shape.height * shape.length_ratio * (_UPRIGHT_SPREAD + gk.sin(math.radians(shape.lean_deg)))


def leaf_cover(params: BushParams) -> float:
    """Give how far the leaves stand out from the wood."""
    return max(_LEAF_COVER * params.shape.height, _LEAST_COVER)


def wood_height(params: BushParams) -> float:
    """Give the height of the highest twig."""
    cover = leaf_cover(params) * (_CANE_COVER if params.form.arching else 1)
    sprays = 0 if params.form.arching else _spray_height(params)
    return params.shape.height - max(cover + shoots_of(params).headroom, sprays)


def leaf_scale(params: BushParams) -> float:
    """Give the size of its clumps against those of a bush of the reference height. They shrink more slowly."""
    return gk.mix(_SMALLEST_LEAVES, 1, params.shape.height / REFERENCE_HEIGHT)


def tuft_radius(params: BushParams) -> float:
    """Give the radius of a clump of leaves in summer."""
    return params.foliage.cluster_radius * params.form.clump_size * leaf_scale(params)


def body_height(params: BushParams) -> float:
    """Give the height of its cushions or its block, which tufts stand out of."""
    return params.shape.height - max(
        shoots_of(params).headroom + _TUFT_RISE * leaf_scale(params), _spray_height(params)
    )


def _spray_height(params: BushParams) -> float:
    height = _USUAL_CLUMP * params.form.clump_size * leaf_scale(params) * params.form.spray.height
    return min(height, _TALLEST_SPRAY * params.shape.height)


def shoots_of(params: BushParams) -> gk.Foliage:
    """Say what shoots stand up from its leaves."""
    form, scale = params.form, params.shape.height / REFERENCE_HEIGHT
    return gk.Foliage(shoots=form.shoots, shoot_length=form.shoot_length * scale)
