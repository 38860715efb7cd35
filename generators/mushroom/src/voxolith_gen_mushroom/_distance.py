"""A group's shape, as the distance to its surface, and where on a mushroom each point of that surface lies."""

import math
from typing import Any, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from ._bodies import Bodies
from ._patterns import BULGE, HEM, MAP_REACH, MAP_SIDE, NORM_STEPS, PLEAT, ROUND_STEPS, WAVE, Patterns

ON_STEM, ON_SKIRT, ON_GILLS, ON_CAP, ON_MOSS = range(5)

# In design units.
_FAR, _MARGIN = 3.0, 1.5
_SKIRT_THICKNESS, _RIM_THICKNESS, _THINNEST = 0.55, 0.25, 0.6
_SCURF_PITCH, _SCURF_HEIGHT = 1.15, 0.32  # of the ridges above a bulb
_WART_EDGE = (-0.12, 0.45)  # where a wart starts to rise and where it is flat, in nearness from its outline

_ON_THE_SURFACE = 0.25  # a point this near to one mushroom is not tried on the next
_WART_REACH = 0.7  # from the skin: farther off, warts make no difference

_HEM_WANDER, _PLEAT_DEPTH, _SCURF_WANDER = 0.24, 0.22, 0.6  # of the skirt's drop, of its flare, of a ridge's pitch
_FLARE_ENDS = 2.2  # over the dome's height
_TRUMPET = 0.62  # of the cap's radius: how wide a ridged stem is at its top
_RIDGES_END = 0.8  # of the length along which it widens
_STEM_IN_CAP = 0.25  # of the dome's height
_MOSS_DEPTH, _MOSS_LUMPS, _MOSS_SKIN = 1.2, 2.6, 0.6  # design units; a point within the last of its top is on it
_MOSS_BAYS, _MOSS_SLOPE, _LUMP_STEPS = 0.6, 1.5, 5  # of its radius; at its edge; of `Patterns.rounds` to a design unit
_SQUARE_UNDER = 1.7  # voxels of radius: a thinner round stem would be a cross


class Places(NamedTuple):
    """Where some points of the surface lie, each on its nearest mushroom."""

    part: gk.Roles
    """`ON_STEM`, `ON_SKIRT`, `ON_GILLS`, `ON_CAP` or `ON_MOSS`."""
    x: gk.Floats
    """From the axis of the stem or the cap."""
    z: gk.Floats
    out: gk.Floats
    """On a cap or its gills, 0 on the axis and 1 at the rim. On a stem, 0 at the ground and 1 at the gills."""
    up: gk.Floats
    """Above the rim."""
    wart: gk.Floats
    """The nearness to a wart."""
    radius: gk.Floats
    """The cap's."""

    def take(self, which: gk.Indices) -> "Places":
        """Pick some of them."""
        return Places._make(column.take(which) for column in self)


def sample(bodies: Bodies, patterns: Patterns, spacing: float, warts: tuple[float, float] = (0.0, 0.0)) -> gk.Field:
    """Sample the distance. `warts` holds their height, and the nearness at their outline."""
    boxes = np.empty((len(bodies), 2, 3))
    _measure_boxes(bodies, _MARGIN * max(spacing, 1), boxes)
    cells = np.floor(boxes / spacing).astype(np.int64)
    low, high = cells[:, 0].min(axis=0), cells[:, 1].max(axis=0) + 1
    values, (x, y, z) = np.full(high - low, _FAR * max(spacing, 1), np.float32), (low * spacing).tolist()
    _sample(values, (x, y, z), float(spacing), cells - low, bodies, patterns, warts)
    return gk.Field(values, (x, y, z), spacing)


def locate(bodies: Bodies, patterns: Patterns, points: gk.Points, voxel: float) -> Places:
    """Place the centres of surface voxels, which are `voxel` design units wide."""
    x, y, z = (np.ascontiguousarray(axis, np.float32) for axis in points)
    places = Places(np.zeros(len(x), np.uint8), *np.zeros((len(Places._fields) - 1, len(x)), np.float32))
    _locate(x, y, z, float(voxel), bodies, patterns, places)
    return places


@inline_kernel
def _ease(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


@inline_kernel
def _place_in_round(body: Any, x: float, z: float) -> float:
    """Give a heading's place in `Patterns.rounds`. Measuring round a diamond needs no arctangent."""
    quarter = 0.25 * x / (abs(x) + abs(z) + 1e-9)
    turn = (0.25 - quarter if z > 0 else 0.75 + quarter) + body.turn
    return float((turn - math.floor(turn)) * ROUND_STEPS)


@inline_kernel
def _round(patterns: Patterns, row: int, place: float) -> float:
    before = int(place)
    first = patterns.rounds[row, before]
    return float(first + (patterns.rounds[row, before + 1] - first) * (place - before))


@inline_kernel
def _cap_space(body: Any, patterns: Patterns, point: Vec3) -> tuple[float, float, float, float]:
    """Give x, z, out and up as in `Places`, with the cap's tilt and its waves taken out."""
    x, z = point[0] - body.x - body.lean_x, point[2] - body.z - body.lean_z
    place = _place_in_round(body, x, z)
    out = math.sqrt(x * x + z * z) / (body.radius * (1 + body.bulge * _round(patterns, BULGE, place)))
    held = min(out, 1.0)
    fall = body.wave * held * held * _round(patterns, WAVE, place) + body.funnel * (1 - held) * (1 - 0.5 * held)
    return x, z, out, point[1] - body.rim + x * body.slope_x + z * body.slope_z + fall


@inline_kernel
def _dome_distance(body: Any, patterns: Patterns, out: float, up: float) -> float:
    rise = max(up, 0.0) / body.dome
    if body.flare:
        out *= 1 + body.flare * _ease(_FLARE_ENDS * rise)
    total = out + rise + 1e-9
    norm = total * patterns.norms[int(rise / total * NORM_STEPS + 0.5)]
    if body.youth:
        norm += (math.sqrt(out * out + rise * rise) - norm) * body.youth
    return float((norm - 1) * (body.radius + (body.dome - body.radius) * math.sqrt(rise / total)))


@inline_kernel
def _underside(body: Any, out: float) -> float:
    """Give the height of the gills' edge, from the rim's."""
    square = min(out, 1.1) * min(out, 1.1)
    return float((square * square - 1) * body.belly - _RIM_THICKNESS)


@inline_kernel
def _wart_nearness(body: Any, patterns: Patterns, x: float, z: float, up: float) -> float:
    # Unroll the dome, so that warts on its steep sides are as round as those on top.
    along, fall = x * x + z * z + 1e-9, body.dome - min(max(up, 0.0), body.dome)
    zoom = body.wart_zoom * math.sqrt(
        (along + fall * fall) / (along * (body.radius * body.radius + body.dome * body.dome))
    )
    u = min(max((x * zoom / MAP_REACH + 1) * (MAP_SIDE / 2), 0.0), MAP_SIDE - 1.001)
    v = min(max((z * zoom / MAP_REACH + 1) * (MAP_SIDE / 2), 0.0), MAP_SIDE - 1.001)
    i, j, warts = int(u), int(v), patterns.warts
    near = warts[i, j] + (warts[i, j + 1] - warts[i, j]) * (v - j)
    return float(near + (warts[i + 1, j] + (warts[i + 1, j + 1] - warts[i + 1, j]) * (v - j) - near) * (u - i))


@inline_kernel
def _from_stem_axis(body: Any, point: Vec3) -> tuple[float, float]:
    t = min(point[1] / body.height, 1.0)
    x, z = body.lean_x * t * t * (2 - t), body.lean_z * t * t * (2 - t)
    if body.step:
        x, z = math.floor(x / body.step + 0.5) * body.step, math.floor(z / body.step + 0.5) * body.step
    return point[0] - body.x - x, point[2] - body.z - z


@inline_kernel
def _stem_distances(body: Any, patterns: Patterns, x: float, y: float, z: float) -> tuple[float, float]:
    """Give the distances to the stem, which ends inside the cap, and to its skirt."""
    t, away = min(y / body.height, 1.0), math.sqrt(x * x + z * z)
    swelling = _ease(1 - abs(t - body.swell_height) / body.swell_length)
    radius = body.stem * (1 + body.swell * swelling)
    radius = max(radius + (body.neck - radius) * t * t, body.thinnest, _THINNEST)
    if body.step <= 1 and radius < _SQUARE_UNDER * body.step:
        away = max(abs(x), abs(z))
    if body.ridged:
        widening = max(1 - (1 - y / (body.rim - body.funnel / 4)) / body.ridged, 0.0)
        radius += max(_TRUMPET * body.radius - body.neck, 0.0) * min(widening * widening, 1.0)
    if body.scurf and swelling and t > body.swell_height and not body.step:
        ridge = y / _SCURF_PITCH + _SCURF_WANDER * _round(patterns, PLEAT, _place_in_round(body, x, z))
        radius += body.scurf * _SCURF_HEIGHT * _ease(5 * swelling) * (ridge - math.floor(ridge))
    stem = max(away - radius, y - (body.rim - body.funnel + _STEM_IN_CAP * body.dome))
    down = (body.ring_top - y) / body.ring_drop
    if not body.ring_flare or not -0.5 < down < 2:
        return stem, math.inf
    place = _place_in_round(body, x, z)
    outside = away - radius - body.ring_flare * min(max(down, 0.0), 1.0) * (1.5 - 0.5 * min(down, 1.0))
    tear = _round(patterns, HEM, place)
    if body.step:  # in a dense grid a sheet would fall apart, and pleats and all but deep tears would be lumps
        return stem, max(outside, max(down - 1 + _HEM_WANDER * max(tear - 1, 0.0), -down) * body.ring_drop)
    past_hem = max(down - 1 + _HEM_WANDER * tear, -down) * body.ring_drop
    outside -= body.ring_flare * _PLEAT_DEPTH * down * _round(patterns, PLEAT, place)
    thickness = _SKIRT_THICKNESS * (1 + 1.5 * body.ring_flare / body.ring_drop)  # measured level, across a slope
    return stem, max(outside, past_hem, -outside - thickness)


@inline_kernel
def _stem_reach(body: Any) -> float:
    return float(max(body.stem * (1 + body.swell), body.neck) + 1.5 * body.ring_flare)


@inline_kernel
def _moss_top(body: Any, patterns: Patterns, x: float, z: float) -> float:
    """Give the height of the lumpy cushion at a place from the foot. Past its lobed edge, that is under the ground."""
    lobe = _round(patterns, WAVE, 2 * _place_in_round(body, x, z) % ROUND_STEPS)
    inside = body.moss * (1 - _MOSS_BAYS * (1 + lobe) / 2) - math.sqrt(x * x + z * z)
    along, across = (_LUMP_STEPS * x + ROUND_STEPS / 2) % ROUND_STEPS, _LUMP_STEPS * z % ROUND_STEPS
    lumps = _round(patterns, PLEAT, along) + _round(patterns, PLEAT, across)
    return float(min(_MOSS_DEPTH + _MOSS_LUMPS * max(lumps / 2, 0.0), _MOSS_SLOPE * inside))


@inline_kernel
def _is_moss(body: Any, patterns: Patterns, point: Vec3, to_flesh: float) -> bool:
    if not body.moss or point[1] > _MOSS_DEPTH + _MOSS_LUMPS or to_flesh < 0:
        return False
    return bool(point[1] - _moss_top(body, patterns, point[0] - body.x, point[2] - body.z) < min(to_flesh, _MOSS_SKIN))


@kernel
def _measure_boxes(bodies: Bodies, margin: float, boxes: gk.Floats) -> None:
    for i in range(len(bodies)):
        body = bodies[i]
        cap = body.radius * (1 + body.bulge) + margin
        stem = max(_stem_reach(body), body.moss) + margin
        cap = max(cap, stem)
        top = body.rim + body.dome + body.wave + (abs(body.slope_x) + abs(body.slope_z)) * body.radius + margin
        boxes[i, 0, 0], boxes[i, 1, 0] = body.x + min(body.lean_x - cap, -stem), body.x + max(body.lean_x + cap, stem)
        boxes[i, 0, 2], boxes[i, 1, 2] = body.z + min(body.lean_z - cap, -stem), body.z + max(body.lean_z + cap, stem)
        boxes[i, 0, 1], boxes[i, 1, 1] = 0.0, top


@inline_kernel
def _span(low: float, high: float, spacing: float, box: gk.Indices, axis: int) -> range:
    """Give the cells of a box between two distances from the field's corner."""
    return range(max(int(low / spacing), box[0, axis]), min(int(high / spacing), box[1, axis]) + 1)


@inline_kernel
def _sample_stem(
    values: gk.Floats, corner: Vec3, spacing: float, box: gk.Indices, body: Any, patterns: Patterns
) -> None:
    half = max(_stem_reach(body), _TRUMPET * body.radius * (body.ridged > 0)) + _MARGIN * max(spacing, 1.0)
    for y in _span(0.0, body.rim + _STEM_IN_CAP * body.dome + _MARGIN * spacing, spacing, box, 1):
        height = (y + 0.5) * spacing
        left, back = _from_stem_axis(body, (corner[0], height, corner[2]))
        for x in _span(-left - half, half - left, spacing, box, 0):
            for z in _span(-back - half, half - back, spacing, box, 2):
                both = _stem_distances(body, patterns, left + (x + 0.5) * spacing, height, back + (z + 0.5) * spacing)
                values[x, y, z] = min(values[x, y, z], min(both))


@inline_kernel
def _sample_moss(
    values: gk.Floats, corner: Vec3, spacing: float, box: gk.Indices, body: Any, patterns: Patterns
) -> None:
    left, back, half = corner[0] - body.x, corner[2] - body.z, body.moss + spacing
    for x in _span(-left - half, half - left, spacing, box, 0):
        for z in _span(-back - half, half - back, spacing, box, 2):
            top = _moss_top(body, patterns, left + (x + 0.5) * spacing, back + (z + 0.5) * spacing)
            for y in _span(0.0, max(top, 0.0) + _MARGIN, spacing, box, 1):
                values[x, y, z] = min(values[x, y, z], (y + 0.5) * spacing - top)


@inline_kernel
def _cap_distance(body: Any, patterns: Patterns, place: tuple[float, ...], warts: tuple[float, float]) -> float:
    x, z, out, up = place
    cap = max(_dome_distance(body, patterns, out, up), _underside(body, out) - up)
    if warts[0] and abs(cap) < _WART_REACH + warts[0] and up > 0:
        nearness = _wart_nearness(body, patterns, x, z, up) - warts[1]
        rise = _ease((nearness - _WART_EDGE[0]) / (_WART_EDGE[1] - _WART_EDGE[0]))
        cap -= warts[0] * rise * _ease(up - _RIM_THICKNESS)
    return cap


@kernel
def _sample(
    values: gk.Floats,
    corner: Vec3,
    spacing: float,
    cells: gk.Indices,
    bodies: Bodies,
    patterns: Patterns,
    warts: tuple[float, float],
) -> None:
    """Sample each cap by columns, since its waves and its tilt are the same all the way up one."""
    margin = _MARGIN * max(spacing, 1.0) + warts[0]
    for i in range(len(bodies)):
        body, box = bodies[i], cells[i]
        _sample_stem(values, corner, spacing, box, body, patterns)
        if body.moss:
            _sample_moss(values, corner, spacing, box, body, patterns)
        for x in range(box[0, 0], box[1, 0] + 1):
            for z in range(box[0, 2], box[1, 2] + 1):
                foot = corner[0] + (x + 0.5) * spacing, 0.0, corner[2] + (z + 0.5) * spacing
                aside, ahead, out, ground = _cap_space(body, patterns, foot)
                if (out - 1) * body.radius > margin:
                    continue
                for y in _span(_underside(body, out) - ground - margin, body.dome - ground + margin, spacing, box, 1):
                    up = ground + (y + 0.5) * spacing
                    cap = _cap_distance(body, patterns, (aside, ahead, out, up), warts)
                    values[x, y, z] = min(values[x, y, z], cap)
                    if cap > margin and up > 0:
                        break


@inline_kernel
def _on_stem(body: Any, point: Vec3, is_skirt: bool) -> tuple[int, float]:
    """Give the part and `Places.out`, for a point that is measured from the stem's axis."""
    if body.ridged and point[1] > body.height * (1 - body.ridged * _RIDGES_END):
        return ON_GILLS, math.sqrt(point[0] * point[0] + point[2] * point[2]) / body.radius
    return ON_SKIRT if is_skirt else ON_STEM, point[1] / body.height


@kernel
def _locate(
    xs: gk.Floats, ys: gk.Floats, zs: gk.Floats, voxel: float, bodies: Bodies, patterns: Patterns, places: Places
) -> None:
    for i in range(len(xs)):
        point, least = (1.0 * xs[i], 1.0 * ys[i], 1.0 * zs[i]), math.inf
        for body in bodies:
            if max(abs(point[0] - body.x), abs(point[2] - body.z)) > body.reach + 2 * voxel + 1:
                continue
            x, z, out, up, skin, gills = 0.0, 0.0, 0.0, -_FAR, 0.0, math.inf
            stem_x, stem_z, stem, skirt = 0.0, 0.0, math.inf, math.inf
            if point[1] > body.under_cap - 1:
                x, z, out, up = _cap_space(body, patterns, point)
                skin, gills = _dome_distance(body, patterns, out, up), _underside(body, out) - up
            if up < 0:
                stem_x, stem_z = _from_stem_axis(body, point)
                stem, skirt = _stem_distances(body, patterns, stem_x, point[1], stem_z)
            distance = min(max(skin, gills), stem, skirt)
            if _is_moss(body, patterns, point, distance):
                places.part[i] = ON_MOSS
                break
            if distance >= least:
                continue
            least, places.radius[i], places.up[i], places.wart[i] = distance, body.radius, up, 0
            if min(stem, skirt) < gills and up < 0:
                x, z = stem_x, stem_z
                places.part[i], out = _on_stem(body, (x, point[1], z), skirt < stem)
            else:
                places.part[i] = ON_GILLS if gills > skin - 0.1 * voxel and up < 0.3 * voxel else ON_CAP
                places.wart[i] = _wart_nearness(body, patterns, x, z, up) if places.part[i] == ON_CAP else 0
            places.x[i], places.z[i], places.out[i] = x, z, out
            if distance < _ON_THE_SURFACE:
                break
