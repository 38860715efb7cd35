"""What the weather has done to each part of a rock: the broad, slow fields that its paint is decided from."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Indices

from ._carving import Labels
from ._cracks import beside_crack, crack_gap, crack_opening, crack_planes
from ._patterns import CUSHION
from ._stones import CUSHION_LABEL, FIRST_CRYSTAL_LABEL, FIRST_EXTRA_LABEL, FIRST_RUBBLE_LABEL, Stones
from .params import RockParams

# The columns of a weather table, which has a row for each point. All can be blended between native voxels.
FIELDS = 10
FIRST_CRACK, SECOND_CRACK, CRACK_OPENING = 0, 1, 2  # see _cracks
TONE = 3  # from -1, a crevice, to 1, a worn edge
MINERAL = 4  # from -1, cool, to 1, warm
BED_LEVEL = 5  # see Beds
DAMP = 6  # design units under the edge of the damp
MOSS, LICHEN, SNOW = 7, 8, 9  # scores of how readily each takes
CRYSTALLINE = -10.0
"""The mineral of a crystal, and its score for moss and lichen, which never take to it."""

# Frequencies, per design unit.
_MOTTLE_FREQUENCY, _PATCH_FREQUENCY, _RUN_FREQUENCY = (0.05, 0.08, 0.05), 0.06, (0.22, 0.02, 0.22)
_FACE_SHIFT = np.float32(16)  # design units along the normal: blotches end at an edge, and so each face has its own
_FEWEST_PATCHES = 3  # across the main stone
_BRINK = 1.5  # design units: how far behind a face its top is looked for
_FLAT = (-0.05, 0.09)  # the bulges between which a face is neither a crevice nor an edge
_SEAM, _DEEPEST_CREVICE = 0.14, 0.35  # what each neighbour in another block adds to a crevice, and the most in all
_CLEFT, _ROOM, _CLEFT_CREVICE = 5.0, 2.4, 0.3  # design units ahead, those that are free there in the open, and the most
_PROBE, _PROBE_DEPTH = 2, np.float32(1.2)  # cells away along each axis, and the design units of distance that count

# How much each cause of a `_Place` counts toward a field.
_MOTTLE_TONE, _BLEACHING, _WORN_TONE, _CREVICE_TONE, _STREAK_TONE = 1.0, 0.7, 4.0, 3.2, 1.0
_RISING_TONE, _MID_RISE = 1.35, 0.52
_WORN_SLOPE, _WORN_UPRIGHT = 1.6, 0.3  # how much paler an edge is for facing up, and how pale an upright one is
_STREAK_CONTRAST, _STREAK_START = 2.5, 0.4
_CRYSTAL_ROOT, _CRYSTAL_CLEARING, _CRYSTAL_RELIEF, _CRYSTAL_GLINT = -0.7, 1.7, 2.0, 0.35
_MOSS_ON_TOP, _MOSS_IN_SHADE, _MOSS_IN_CRACKS, _MOSS_IN_CREVICES = 0.3, 0.12, 0.15, 0.5
_MOSS_PATCHES, _MOSS_CUSHIONS, _TONGUES, _TONGUE_FADE, _LONGEST_TONGUE = 0.6, 0.12, 0.45, 3.2, 0.5
_LICHEN_OFF_DAMP, _DRY_FROM, _LICHEN_IN_SUN = 2.0, 0.6, 0.25
_LICHEN_OFF_LOOSE = 4.0  # it grows slowly, and so shuns stones that have moved
_SNOW_UP_HIGH, _SNOW_DRIFTS = 0.3, 0.15
_DAMP_WANDER, _DAMP_REACH = 0.55, (0.4, 1.65)

# The columns of the table of blocks, and what the form's variety and being rubble do to them.
_OWN_TONE, _OWN_MINERAL, _DRYNESS, _SHELTER, _TOP, _MOSSINESS, _SHARPNESS = range(7)
_VARIETY, _RUBBLE_DRYNESS, _RUBBLE_SHARPNESS = (0.55, 1.2), 0.8, 0.3
_RUBBLE_SHELTER, _EXTRA_DRYNESS = 0.3, 0.5
_LEDGE_SHARPNESS = 0.55  # a thin ledge is all edge, and its bed's colour must show
_MOSS_OFF_DRY, _MOSS_ON_HUMMOCKS = 1.0, 3.0
_COBBLE_TOP, _COBBLE_TONE = 1.5, -0.2  # a cobble is all top, which would bleach its colour out
_COBBLE_VARIETY = (0.55, 1.7)  # only a change of mineral tells one from the next in a heap
_CRACK_MEANDER, _CRACK_JAG = 2.0, 1.2
_LEAST_VEINING = 0.2  # on the mineral, with no mottle
_MOTTLE_IN_BEDS = 0.4  # blotches would hide the bands
_BED_WAVER = 0.06  # mean thicknesses


class _Place(NamedTuple):
    """What decides the weather at a point. Each cause is from -1 or 0 to about 1."""

    upward: float
    steep: float
    rise: float
    """Its height, over the rock's."""
    own_rise: float
    """Its height, over that of the top of its block."""
    drop: float
    """How far it is under the brink above it, over the rock's height."""
    shade: float
    """How far it is round to the side that is away from the sun."""
    edge: float
    crevice: float
    mottle: float
    patches: float
    runs: float
    """Noise that is drawn out downward, as water runs."""


@inline_kernel
def _tone(place: _Place, mottle: float, streaks: float) -> float:
    worn = place.edge * _unit(_WORN_SLOPE * place.upward + _WORN_UPRIGHT)
    stained = _unit(_STREAK_CONTRAST * (place.runs + place.patches / 2) - _STREAK_START - place.drop) * place.steep
    lit = _MOTTLE_TONE * mottle * place.mottle + _BLEACHING * place.upward + _WORN_TONE * worn
    lit += _RISING_TONE * ((min(place.rise, 1.0) + min(place.own_rise, 1.0)) / 2 - _MID_RISE)
    return lit - _CREVICE_TONE * place.crevice - _STREAK_TONE * streaks * stained


@inline_kernel
def _crystal_tone(place: _Place, normal: Vec3, rise: float) -> float:
    """A crystal is deep at its root and clear at its tip, and each face takes the light in its own way."""
    glint = _CRYSTAL_GLINT * (normal[1] + normal[2] - normal[0])
    return _CRYSTAL_ROOT + _CRYSTAL_CLEARING * rise + _CRYSTAL_RELIEF * (place.edge - place.crevice) + glint


@inline_kernel
def _moss(place: _Place, in_crack: float, cushion: float) -> float:
    """Moss starts where water lingers: on ledges, in joints and cracks, and on the shaded side. It hangs in tongues."""
    lying = _MOSS_ON_TOP * place.upward + _MOSS_IN_SHADE * place.shade + _MOSS_IN_CRACKS * in_crack
    hanging = place.steep * (_TONGUES * place.runs - _TONGUE_FADE * min(place.drop, _LONGEST_TONGUE))
    return (
        lying + hanging + _MOSS_IN_CREVICES * place.crevice + _MOSS_PATCHES * place.patches + _MOSS_CUSHIONS * cushion
    )


@inline_kernel
def _lichen(place: _Place, on_top: float) -> float:
    """Lichen likes the sun, and shuns the damp foot and the patches that moss likes."""
    dry = min(place.rise, _DRY_FROM) - place.crevice - place.edge
    return _LICHEN_OFF_DAMP * dry + on_top * place.upward - _LICHEN_IN_SUN * place.shade - place.patches


@inline_kernel
def _snow(place: _Place) -> float:
    return place.upward + _SNOW_UP_HIGH * place.rise + _SNOW_DRIFTS * (place.mottle / 2 - place.patches)


@inline_kernel
def _damp_reach(place: _Place) -> float:
    """Give the height of the damp, over the height asked for."""
    soaking = _unit(0.5 + _DAMP_WANDER * (place.patches + place.runs / 2) + place.crevice)
    return _DAMP_REACH[0] + (_DAMP_REACH[1] - _DAMP_REACH[0]) * soaking


class _Rock(NamedTuple):
    """All that the kernel needs to know of one rock."""

    distance: Floats
    labels: Labels
    summits: Floats
    """The height of the top, in cells, for each `[x, z]`."""
    cracks: Floats
    blocks: Floats
    """The table of blocks, with a row for each label."""
    across_beds: Floats
    shaded_side: Floats
    height: float
    ground: float
    mottle: float
    streaks: float
    lichen_on_top: float
    moss_on_high: float
    veining: float
    """How much the mineral varies within a block."""
    wet: float
    crack_amount: float
    crack_wander: float


class Weathering:
    """Works out the weather at voxels near a rock's surface."""

    def __init__(self, params: RockParams, stones: Stones, mass: gk.Mass, rng: Rng) -> None:
        look, form = params.look, params.form
        self._noise, self._patch_frequency = (
            gk.Noise(rng.bits()),
            max(_PATCH_FREQUENCY, _FEWEST_PATCHES / params.shape.size),
        )
        across_beds, shaded_side = gk.direction(
            (math.pi, rng.uniform(0, gk.TAU)), (math.radians(look.strata_tilt_deg), math.pi / 2)
        )
        across_beds = across_beds * (look.strata / stones.height)
        labels, centres = stones.centres()
        self._rock = _Rock(
            mass.distance,
            mass.labels,
            summits_of(mass),
            crack_planes(look.cracks, labels, centres, form, rng.branch("cracks")),
            _block_table(params, stones, labels, rng),
            across_beds,
            shaded_side,
            *map(
                float,
                (
                    stones.height,
                    stones.ground,
                    look.mottle * form.mottling * (_MOTTLE_IN_BEDS if look.strata else 1),
                    form.streaks,
                    form.lichen_on_top,
                    form.moss_on_high,
                    (_LEAST_VEINING + look.mottle) * (1 - form.variety),
                    look.wet,
                    1 if form.veined else look.cracks,
                    not (form.veined or form.prism_width),
                ),
            ),
        )

    def at(self, voxels: gk.Voxels, normals: gk.Points, patterns: Floats) -> Floats:
        """Give the weather table for voxels of the mass's grid."""
        noise, points = self._noise, voxels.point
        faces = gk.Points(*(place + _FACE_SHIFT * way for place, way in zip(points, normals, strict=True)))
        mottle, patches = noise.signed(faces, _MOTTLE_FREQUENCY), noise.signed(points, self._patch_frequency, layer=1)
        noises = mottle, patches, noise.signed(points, _RUN_FREQUENCY, layer=2)
        weather = np.empty((len(voxels), FIELDS), np.float32)
        _weather(weather, self._rock, voxels.index, voxels.point, normals, noises, patterns)
        return weather


def _block_table(params: RockParams, stones: Stones, used: Indices, rng: Rng) -> Floats:
    table, blocks = np.zeros((len(stones.softness), _SHARPNESS + 1)), stones.blocks
    table[:, _OWN_TONE] = rng.uniform(-1, 1, len(table))
    # Minerals go by turns, so that neighbours differ. The main stone's first block has the middle one.
    turn = (2 * rng.integer(0, 1) - 1) * gk.GOLDEN_ANGLE / gk.TAU
    table[used, _OWN_MINERAL] = (0.5 + np.arange(len(used)) * turn) % 1 * 2 - 1
    table[:, : _OWN_MINERAL + 1] *= np.multiply(_VARIETY, params.form.variety)
    table[:, _SHELTER] = table[:, _TOP] = 1
    np.maximum.at(table[:, _TOP], stones.labels, blocks.centres[:, 1] + blocks.reach[:, 1] - stones.ground)
    # All of a small stone bulges, and so does all of a cobble. Neither should be as pale as a worn edge.
    table[:, _SHARPNESS] = (params.shape.facets > 0) * (_LEDGE_SHARPNESS if params.form.ledges else 1)
    table[FIRST_RUBBLE_LABEL:, _SHARPNESS] *= _RUBBLE_SHARPNESS
    table[FIRST_EXTRA_LABEL:, _DRYNESS] = _EXTRA_DRYNESS
    table[FIRST_RUBBLE_LABEL:CUSHION_LABEL, [_DRYNESS, _SHELTER]] = _RUBBLE_DRYNESS, _RUBBLE_SHELTER
    table[:, _MOSSINESS] = -_MOSS_OFF_DRY * table[:, _DRYNESS]
    table[CUSHION_LABEL, [_TOP, _MOSSINESS]] = stones.height, _MOSS_ON_HUMMOCKS
    if not params.shape.facets and not params.form.profile:
        table[:, _TOP] *= _COBBLE_TOP
        table[:, : _OWN_MINERAL + 1] *= _COBBLE_VARIETY
        table[:, _OWN_TONE] += _COBBLE_TONE
    table[FIRST_CRYSTAL_LABEL:, [_OWN_MINERAL, _DRYNESS, _SHARPNESS]] = CRYSTALLINE, 1, 1
    return table


def summits_of(mass: gk.Mass) -> Floats:
    """Give the height of the mass, in cells from its floor, for each `[x, z]`."""
    summits = np.zeros((mass.size[0], mass.size[2]), np.float32)
    _summits(summits, mass.distance)
    return summits


@kernel
def _summits(summits: Floats, distance: Floats) -> None:
    for x in range(distance.shape[0]):
        for y in range(distance.shape[1]):
            for z in range(distance.shape[2]):
                summits[x, z] = (np.float32(y + 1) if distance[x, y, z] < 0 else summits[x, z]) + np.float32(0)


@inline_kernel
def _unit(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@inline_kernel
def _held(cell: int, side: int) -> np.uint64:
    return np.uint64(min(max(cell, 0), side - 1))


@inline_kernel
def _relief(rock: _Rock, x: int, y: int, z: int) -> tuple[float, float]:
    """Give how much of an edge a voxel is on, and how deep a crevice it is in."""
    (width, height, depth), here, label = rock.distance.shape, rock.distance[x, y, z], rock.labels[x, y, z]
    bulge, seams = np.float32(0), 0
    for side in range(8):
        way_x, way_y, way_z = (side >> 1 & 2) - 1, (side & 2) - 1, (side << 1 & 2) - 1
        around = rock.distance[
            _held(x + _PROBE * way_x, width), _held(y + _PROBE * way_y, height), _held(z + _PROBE * way_z, depth)
        ]
        bulge += min(max(around - here, -_PROBE_DEPTH), _PROBE_DEPTH)
        if way_x * way_y == way_z:  # four of the eight corners find any seam
            seams += rock.labels[_held(x + way_x, width), _held(y + way_y, height), _held(z + way_z, depth)] != label
    mean = float(bulge / (8 * _PROBE_DEPTH))
    return max(mean - _FLAT[1], 0.0) * (seams == 0), min(max(_FLAT[0] - mean, 0.0) + _SEAM * seams, _DEEPEST_CREVICE)


@inline_kernel
def _hemmed_in(rock: _Rock, x: int, y: int, z: int, normal: Vec3) -> float:
    """Give how much of a crevice a wide cleft is, from the room that there is in front of a voxel."""
    width, height, depth = rock.distance.shape
    ahead = rock.distance[
        _held(int(x + 0.5 + _CLEFT * normal[0]), width),
        _held(int(y + 0.5 + _CLEFT * normal[1]), height),
        _held(int(z + 0.5 + _CLEFT * normal[2]), depth),
    ]
    return _CLEFT_CREVICE * _unit(1 - ahead / _ROOM)


@kernel
def _weather(
    weather: Floats,
    rock: _Rock,
    index: Indices,
    points: gk.Points,
    normals: gk.Points,
    noises: tuple[Floats, Floats, Floats],
    patterns: Floats,
) -> None:
    (width, height, depth), (mottle, patches, runs) = rock.distance.shape, noises
    sunless, beds, per_height = rock.shaded_side, rock.across_beds, 1 / rock.height
    for i in range(len(index)):
        row, last = divmod(np.uint32(index[i]), np.uint32(depth))
        first, middle = divmod(np.uint32(row), np.uint32(height))
        x, y, z = int(np.int64(first)), int(np.int64(middle)), int(np.int64(last))
        point, normal = (points.x[i], points.y[i], points.z[i]), (normals.x[i], normals.y[i], normals.z[i])
        label, edge, crevice = rock.labels[x, y, z], 0.0, 0.0
        if y:  # the floor is flat
            edge, crevice = _relief(rock, x, y, z)
            crevice = max(crevice, _hemmed_in(rock, x, y, z, normal))
        block, behind_x, behind_z = rock.blocks[label], x + 0.5 - _BRINK * normal[0], z + 0.5 - _BRINK * normal[2]
        brink = rock.summits[_held(int(behind_x), width), _held(int(behind_z), depth)]
        shade = (normal[0] + point[0] * per_height) * sunless[0] + (normal[2] + point[2] * per_height) * sunless[2]
        steep, rise, drop = 1.0 - normal[1] * normal[1], point[1] * per_height, max(brink - y - 1, 0.0) * per_height
        edge, crevice = edge * block[_SHARPNESS], crevice * block[_SHELTER]
        place = _Place(
            normal[1], steep, rise, point[1] / block[_TOP], drop, shade, edge, crevice, mottle[i], patches[i], runs[i]
        )

        wander = rock.crack_wander * (_CRACK_MEANDER * patches[i] + _CRACK_JAG * patterns[CUSHION, i])
        main = beside_crack(rock.cracks, label, 0, point, normal, wander)
        branch = beside_crack(rock.cracks, label, 1, point, normal, wander)
        opening = crack_opening(rock.cracks, label, rock.crack_amount, mottle[i]) * (label < FIRST_RUBBLE_LABEL)
        in_crack = opening * _unit(1 - crack_gap(main, branch) / 2)
        weather[i, FIRST_CRACK], weather[i, SECOND_CRACK], weather[i, CRACK_OPENING] = main, branch, opening
        if label < FIRST_CRYSTAL_LABEL:
            weather[i, TONE] = block[_OWN_TONE] + _tone(place, rock.mottle, rock.streaks)
            weather[i, MOSS] = (
                _moss(place, in_crack, patterns[CUSHION, i]) + block[_MOSSINESS] + rock.moss_on_high * rise
            )
            weather[i, LICHEN] = _lichen(place, rock.lichen_on_top) - _LICHEN_OFF_LOOSE * block[_DRYNESS]
        else:
            weather[i, TONE] = block[_OWN_TONE] + _crystal_tone(place, normal, y / height)
            weather[i, MOSS] = weather[i, LICHEN] = CRYSTALLINE
        weather[i, MINERAL] = block[_OWN_MINERAL] + mottle[i] * rock.veining  # so the lighter blotches are warmer
        weather[i, BED_LEVEL] = point[0] * beds[0] + (point[1] + rock.ground) * beds[1] + _BED_WAVER * patches[i]
        weather[i, DAMP] = _damp_reach(place) * rock.wet * rock.height * (1 - block[_DRYNESS]) - point[1]
        weather[i, SNOW] = _snow(place)
