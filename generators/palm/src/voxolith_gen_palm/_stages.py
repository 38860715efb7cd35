"""The living stages of a palm, each as a change to the mature plant's parameters."""

from dataclasses import replace

from .params import CROWN_SPAN, PalmParams

# Of the mature plant's height.
_SAPLING, _YOUNG, _ANCIENT = 0.22, 0.5, 1.1
_SHORTEST = 16  # design units


def at_stage(params: PalmParams) -> PalmParams:
    """Give the parameters that grow this stage. Dead wood is cut from the mature plant."""
    change = {"sapling": _sapling, "young": _young, "ancient": _ancient}.get(params.shape.stage)
    return change(params) if change else params


def _sapling(params: PalmParams) -> PalmParams:
    """A few upright leaves straight from the ground, or a few thin canes."""
    leaf, trunk = params.form.leaf, params.form.trunk
    if leaf.span < CROWN_SPAN:
        leaf = replace(leaf, count=6, length=1.2, stalk=max(leaf.stalk, 0.25), tilt=(4, 40), arch=0.65 * leaf.arch)
        leaf = replace(leaf, width=0.8 * leaf.width)
    else:
        leaf = replace(leaf, count=6, length=2.6 * leaf.length)
    trunk = replace(
        trunk, suckers=0, count=max(trunk.count // 4, 1), radius=1.6 * trunk.radius, spacing=3 * trunk.spacing
    )
    return _barren(_resized(params, _SAPLING, leaf=replace(leaf, skirt=0), trunk=trunk))


def _young(params: PalmParams) -> PalmParams:
    """A crown of nearly its full size, on a short trunk that is already as thick as it will be."""
    leaf, trunk = params.form.leaf, params.form.trunk
    tilt = leaf.tilt[0], 0.78 * leaf.tilt[1]
    leaf = replace(leaf, count=round(0.7 * leaf.count), length=1.5 * leaf.length, tilt=tilt, arch=0.85 * leaf.arch)
    leaf = replace(leaf, skirt=leaf.skirt // 4, skirt_span=leaf.skirt_span / 4)
    trunk = replace(trunk, count=max(trunk.count // 2, 1), radius=1.7 * trunk.radius, spacing=1.5 * trunk.spacing)
    return _barren(_resized(params, _YOUNG, leaf=leaf, trunk=trunk))


def _ancient(params: PalmParams) -> PalmParams:
    """A palm never thickens: it is taller and more bent, with a larger foot, a smaller crown and more dead leaves."""
    leaf, trunk = params.form.leaf, params.form.trunk
    skirt, skirt_span = leaf.skirt + leaf.skirt // 3 + 3 * (leaf.span < CROWN_SPAN), min(1.5 * leaf.skirt_span, 0.9)
    leaf = replace(leaf, count=round(0.8 * leaf.count), length=0.8 * leaf.length, skirt=skirt, skirt_span=skirt_span)
    trunk = replace(trunk, count=trunk.count + trunk.count // 2, flare=1.6 * trunk.flare, taper=0.85 * trunk.taper)
    ancient = _resized(params, _ANCIENT, leaf=leaf, trunk=trunk)
    shape, look = ancient.shape, ancient.look
    return replace(
        ancient, shape=replace(shape, lean_deg=shape.lean_deg + 5), look=replace(look, health=0.8 * look.health)
    )


def _resized(params: PalmParams, size: float, **form: object) -> PalmParams:
    shape = replace(params.shape, height=max(round(params.shape.height * size), _SHORTEST))
    return replace(params, shape=shape, form=replace(params.form, **form))  # type: ignore[arg-type]


def _barren(params: PalmParams) -> PalmParams:
    return replace(params, form=replace(params.form, fruit="none"))
