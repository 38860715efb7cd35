"""What lies among the blades: fallen leaves, sticks, roots, cones, shells, cushions of moss and clover."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from ._shoots import QUARTER_TURN, UNDER_THE_TOP
from ._tufts import patch_area, spread_over_patch
from .params import GrassCarpet, GrassParams
from .roles import VALUES

_RAMPS = {
    "litter": ("litter.deep", "litter.lo", "litter.mid", "litter.hi"),
    "wood": ("deadwood.lo", "deadwood.lo", "deadwood.mid", "deadwood.hi"),
    "green": ("blade.lo", "blade.mid", "blade.hi", "blade.sun"),
}
_BYTES_PER_PIECE = 40_000
_AT_EDGE, _SMALLER_BY_CHANCE = 0.65, 0.3  # a factor on the last piece's size, and the most that any piece loses
_ROOM = 3.5  # in the patch's radii: the length of a piece that can lie only in its middle
_THICKEST = 0.25  # a radius, over the patch's height

# A piece is drawn lying along x, and 1 long. Tones go from 0, the darkest, to 3.
_LEAF_OUTLINE, _LEAF_COLUMNS = np.array((0, 0.06, 0.75, 0.6, 1, 0.7, 0.8, 0.4, 0)), np.array((-1, -0.12, 0.12, 1))
_LEAF_LIFT, _LEAF_CURL = 0.3, 0.35  # the most that its tip and its edges rise: of its length, and of its width
_STICK = gk.even_steps(10)
_KINK, _STICK_LIFT, _STICK_TAPER = 0.035, 0.12, 0.4  # of its length, and its tip's radius over its butt's
_FORKS = ((3, 0.42), (5, -0.34), (7, 0.22))  # a node, and the fork's length: negative to the left
_STRANDS, _TWIST, _SPLINTERING = 4, 0.7, 1.8  # along a thick stick, in turns; and how far they part at its butt
_STRANDED_FROM = 1.0  # design units of radius
_ROOT_WAVES, _ROOT_WANDER, _ROOT_HUMP = 1.6, 0.07, 0.07  # along a root, and of its length
_CONE_OUTLINE, _CONE_SCALES = (0.6, 1, 0.9, 0.6, 0.2), 26
_RIBS, _SHELL_SPREAD, _SHELL_RINGS = 9, 0.85, gk.even_steps(4)  # the spread is in radians to each side
_KNOBS, _KNOB_RADIUS = 30, 0.3  # on a cushion, and of its radius
_TREFOIL_OUTLINE, _TREFOIL_RISE = np.array((0, 0.55, 0.95, 1, 0.55)), (0.2, 0.75)  # the rise is of the patch's height


class _Pieces(NamedTuple):
    """The pieces of one kind. Places and sizes are over the patch's height."""

    kind: GrassCarpet
    place: gk.Vectors
    heading: gk.Floats
    size: gk.Floats
    height: int
    """The patch's, in design units."""
    rng: Rng

    def draws(self, low: float, high: float, *axes: int) -> gk.Floats:
        """Give each piece some numbers by chance."""
        return self.rng.uniform(low, high, (len(self.size), *axes))

    def laid(self, along: gk.Floats, up: gk.Floats, aside: gk.Floats) -> gk.Vectors:
        """Bring points `[pieces, ...]` from each piece's own axes to the patch's."""
        along, up, aside = np.broadcast_arrays(along, up, aside)
        heading, size, x, z = (
            column.reshape(-1, *[1] * (along.ndim - 1)) for column in (self.heading, self.size, *self.place.T[::2])
        )
        cos, sin = gk.cos(heading) * size, gk.sin(heading) * size
        return gk.vector(x + along * cos - aside * sin, up * size, z + along * sin + aside * cos)

    def radii(self) -> gk.Floats:
        """Give a column of half thicknesses, over each piece's own length."""
        return np.minimum(self.kind.girth / 2, _THICKEST / self.size)[:, None]

    def roles(self, tones: gk.Floats) -> gk.Roles:
        """Give the roles of some tones."""
        ramp = np.array([VALUES[role] for role in _RAMPS[self.kind.tones]], np.uint8)
        return ramp.take(np.floor(tones).astype(np.int64), mode="clip")


def carpet_parts(params: GrassParams, rng: Rng) -> list[gk.Part]:
    """Strew each kind over the patch, the largest near its middle. Every piece touches the ground."""
    sketch, top = gk.Sketch(), params.shape.height - UNDER_THE_TOP
    for number, kind in enumerate(params.form.carpet):
        own, count = rng.branch(f"kind {number}"), max(round(patch_area(params) / kind.area), 1)
        check_working_memory(count * _BYTES_PER_PIECE, f"a carpet of {count:,} pieces")
        # The first place is left to the strongest tuft.
        places, weakness = (column[1:] for column in spread_over_patch(params, count + 1, own))
        size = kind.size * gk.mix(1, _AT_EDGE, weakness - weakness.min()) * (1 - _SMALLER_BY_CHANCE * own.random(count))
        if params.shape.patch == "round":  # a long piece would reach far out of it
            places = places * np.maximum(1 - size / (_ROOM * params.shape.footprint), 0)[:, None]
        heading = own.uniform(0, gk.TAU, count)
        _SHAPES[kind.shape](sketch, _Pieces(kind, places / top, heading, size / top, params.shape.height, own))
    return sketch.parts(top)


def _leaves(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """Each has one colour, so that it can be told from those that it lies on."""
    t, across = gk.even_steps(len(_LEAF_OUTLINE) - 1)[:, None], _LEAF_OUTLINE[:, None] * _LEAF_COLUMNS
    across = across * pieces.kind.girth / 2
    up = pieces.draws(0, _LEAF_LIFT, 1, 1) * t * t + pieces.draws(0, 2 * _LEAF_CURL, 1, 1) * np.abs(across)
    sketch.add_sheets(pieces.laid(t - 0.5, up, across), pieces.roles(pieces.draws(0.6, 4, 1, 1) - (0, 0.4, 0)))


def _sticks(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """Each lies on its butt, and has forks that rise from it to left and right."""
    radii = pieces.radii() * gk.mix(1, _STICK_TAPER, _STICK)
    aside = pieces.draws(-_KINK, _KINK, len(_STICK)).cumsum(axis=1)
    up = 0.7 * radii + pieces.draws(0, _STICK_LIFT, 1) * _STICK * _STICK
    tone, t = pieces.draws(1, 3.6, 1), gk.even_steps(3)
    _add_wood(sketch, pieces, np.stack(np.broadcast_arrays(_STICK - 0.5, up, aside)), radii, tone)
    for node, length in _FORKS[: pieces.kind.forks]:
        reach = pieces.draws(0.4, 1, 1) * length
        rise = up[:, node, None] + np.abs(reach) * t * t * pieces.draws(0.1, 0.9, 1)
        fork = pieces.laid(_STICK[node] - 0.5 + np.abs(reach) * t * 0.8, rise, aside[:, node, None] + reach * t * 0.7)
        _add_round(sketch, fork, radii[:, node, None] * gk.mix(0.65, 0.3, t) * pieces.size[:, None], pieces.roles(tone))


def _roots(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """They snake out from the middle of the patch, and hump up out of the ground on their way."""
    count = len(pieces.size)
    headings = pieces.heading[0] + (np.arange(count) + pieces.draws(-0.3, 0.3)) * (gk.TAU / count)
    pieces, radii = pieces._replace(place=0 * pieces.place, heading=headings), pieces.radii() * (1 - 0.85 * _STICK)
    hump, bend = (gk.sin(gk.TAU * (_ROOT_WAVES * _STICK + pieces.draws(0, 1, 1))) for _ in range(2))
    up, aside = np.maximum(hump, 0) * _ROOT_HUMP * _STICK * (1 - _STICK) * 2, bend * _ROOT_WANDER * np.sqrt(_STICK)
    _add_wood(sketch, pieces, np.stack(np.broadcast_arrays(_STICK, up, aside)), radii, pieces.draws(1, 3, 1))


def _add_wood(sketch: gk.Sketch, pieces: _Pieces, paths: gk.Floats, radii: gk.Floats, tone: gk.Floats) -> None:
    """Add `[3, pieces, nodes]`. Thick wood is strands of several tones, which twist round it as its grain does."""
    sizes = pieces.size[:, None]
    if (radii * sizes).max() * pieces.height < _STRANDED_FROM:
        _add_round(sketch, pieces.laid(*paths), radii * sizes, pieces.roles(tone))
        return
    _add_round(sketch, pieces.laid(*paths), 0.7 * radii * sizes, pieces.roles(0 * tone))
    for strand in range(_STRANDS):
        turn = gk.TAU * (strand / _STRANDS + _TWIST * _STICK)
        out = radii / 2 * gk.mix(_SPLINTERING, 1, np.minimum(5 * _STICK, 1))
        along = paths[0] - (_STICK == 0) * pieces.draws(0, 0.1, 1)
        points = pieces.laid(along, paths[1] + out * gk.sin(turn), paths[2] + out * gk.cos(turn))
        _add_round(
            sketch, points, radii * sizes * np.where(_STICK, 0.55, 0.25), pieces.roles(0 * tone + 2 + strand % 2)
        )


def _cones(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """A dark core lies on its side, under scales with pale tips."""
    t, radius, size = (np.arange(_CONE_SCALES) + 0.5) / _CONE_SCALES, pieces.radii(), pieces.size[:, None]
    girth, turn = radius * gk.interp(t, _CONE_OUTLINE), np.arange(_CONE_SCALES) * gk.GOLDEN_ANGLE
    axis = pieces.laid(t - 0.5, 0.5 * radius, 0 * t)
    tips = pieces.laid(t - 0.4, 0.5 * radius + girth * gk.sin(turn), girth * gk.cos(turn))
    scales = np.stack((axis, gk.mix(axis, tips, 0.7), tips), axis=2).reshape(-1, 3, 3)
    _add_round(sketch, scales, (0.2 * girth * size).reshape(-1, 1), pieces.roles(np.array((1, 2))))
    _add_round(sketch, axis, 0.6 * girth * size, pieces.roles(np.zeros(1)))


def _shells(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """Ribs fan out from a hinge, over a dome."""
    out, fan = _SHELL_RINGS[:, None], 2 * gk.even_steps(_RIBS) - 1
    reach = out * (1 - 0.2 * fan * fan)
    up = pieces.radii()[..., None] * 4 * out * (1 - out) * (1 - fan * fan)
    points = pieces.laid(reach * gk.cos(fan * _SHELL_SPREAD) - 0.5, up, reach * gk.sin(fan * _SHELL_SPREAD))
    sketch.add_sheets(points, pieces.roles(pieces.draws(1, 4, 1, 1) - np.arange(_RIBS) % 2 * 0.7))


def _cushions(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """Each is a low dome of knobs, which are paler toward its top."""
    radius, t = pieces.size[:, None] / 2, (np.arange(_KNOBS) + 0.5) / _KNOBS
    ways = gk.direction(pieces.heading[:, None] + np.arange(_KNOBS) * gk.GOLDEN_ANGLE, QUARTER_TURN * np.sqrt(t))
    ways = ways * (1, min(2 * pieces.kind.girth, 1), 1)
    knobs = pieces.place[:, None] + ways * ((1 - _KNOB_RADIUS) * radius)[..., None]
    spokes = np.stack(np.broadcast_arrays(pieces.place[:, None], knobs), axis=2).reshape(-1, 2, 3)
    tones = pieces.draws(1.6, 3.2, 1) - 2 * t + pieces.draws(0, 0.9, _KNOBS)
    girths = np.minimum(_KNOB_RADIUS * radius, _THICKEST).repeat(_KNOBS, 0)
    _add_round(sketch, spokes, girths, pieces.roles(tones.reshape(-1, 1)))


def _trefoils(sketch: gk.Sketch, pieces: _Pieces) -> None:
    """A stalk holds three round leaflets level, each with a pale band. The larger stand higher."""
    rise = gk.mix(*_TREFOIL_RISE, pieces.draws(0, 1) * pieces.size / pieces.size.max()) / pieces.size
    nothing, t = np.zeros((len(rise), 2)), gk.even_steps(len(_TREFOIL_OUTLINE) - 1)[:, None]
    sketch.add_stalks(pieces.laid(nothing, rise[:, None] * (0, 1), nothing), 0, pieces.roles(np.zeros(1)))
    across = _TREFOIL_OUTLINE[:, None] * (-1, 0, 1) * pieces.kind.girth / 2
    roles = pieces.roles(pieces.draws(0.5, 2.8, 1, 1) + np.array((0, 1, 0, 0))[:, None])
    for leaflet in range(3):
        turned = pieces._replace(heading=pieces.heading + leaflet * gk.TAU / 3)
        sketch.add_sheets(turned.laid(t / 2, rise[:, None, None], across), roles)


def _add_round(sketch: gk.Sketch, paths: gk.Vectors, radii: gk.Floats, roles: gk.Roles) -> None:
    """Add stalks, held down so that no part of them passes the patch's height."""
    sketch.add_stalks(gk.vector(paths[..., 0], np.minimum(paths[..., 1], 1 - radii), paths[..., 2]), radii, roles)


_SHAPES = {"leaf": _leaves, "stick": _sticks, "root": _roots, "cone": _cones, "shell": _shells}
_SHAPES |= {"cushion": _cushions, "trefoil": _trefoils}
