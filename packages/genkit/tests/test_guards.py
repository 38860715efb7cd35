"""Bad arguments are refused by name. Under NUMBA_BOUNDSCHECK=1, a kernel that strays raises IndexError here."""

import os
import subprocess
import sys

import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_genkit import preview
from voxolith_genkit._grids._volume import _centres

ROLES = tuple(vx.Role(str(value), str(value), (0.5, 0.5, 0.5)) for value in range(9))
NUMBERS = [np.nan, np.inf, -np.inf, 1e300, 10**30, 2**31, -1e6, 1e6, 256, 3, 1, 0.5, 1e-300, 0, -1]
POINTS = np.array([(1.0, 1, 1), (4, 6, 2), (6, 3, 5)])
RNG, NOISE = vx.Rng(1), gk.Noise(1)


def volume(side=8):
    made = gk.Volume((side,) * 3)
    made.data[1:6, :5, 2:7] = 1
    return made


def model():
    return vx.DenseModel(volume().data, ROLES, (4, 0, 4))


def mass():
    return gk.Mass(0.5 - volume().data, (0, 0, 0))


def skeleton():
    return gk.Skeleton.of_paths([POINTS], 1.5)


def drawn(draw):
    def call(*arguments):
        writer = gk.SparseWriter((70, 20, 20), ROLES, (0, 0, 0), 20)
        draw(writer, *arguments)
        return writer.finish()

    return call


def with_options(function, *names):
    """Pass the last arguments by these names."""

    def call(*arguments):
        split = len(arguments) - len(names)
        return function(*arguments[:split], **dict(zip(names, arguments[split:], strict=True)))

    return call


def refined(rule):
    return lambda **options: gk.refine(model(), 2, RNG, default=rule(**options))


def grown(level=None, habit=None, stems=None, **options):
    stems = stems or gk.Stems((0, 0, 0), (0, 1, 0), 20, 1)
    return gk.grow_branches(stems, habit or gk.Habit(), [level or gk.Level()], RNG, **options)


def hung(centres, radii, depths, dark, owner, top, sides):
    roles, clumps = gk.LeafRoles(dark, 3, 4, 5, 6, 7), gk.Clumps(centres, radii, depths)
    return gk.hang_leaves(volume(), owner, clumps, roles, gk.Foliage(), RNG, top=top, sides=sides)


def listed(index, x):
    return gk.Voxels(index, gk.Points(x, np.ones(3), np.ones(3)), np.ones(3, np.uint8))


def points(x):
    return gk.Points(x, POINTS[:, 1], POINTS[:, 2])


OWNER, MASK, X, INDEX = np.zeros((8, 8, 8), np.uint16), np.ones((8, 8, 8), bool), POINTS[:, 0], np.arange(3)
PARTS = tuple(vars(skeleton()).values())
LEVEL = {"count": (2, 3), "whorl": (1, 2), "forks": (0, 2), "span": (0, 1), "angle": (9, 50), "profile": (1, 1)}
LEVEL |= {
    "spacing": 0,
    "crowding": 0,
    "fork_angle": 9,
    "scatter": 0.1,
    "outward": 0,
    "length": 1,
    "reach": 1,
    "share": 1,
}
HABIT = {"steps": 2, "droop": 0, "lift": 0, "steepest": 1, "wobble": 0.1, "narrowing": 1, "taper": 1}
LEAVES = {"count": 2, "radius": 0.5, "point": 0, "tilt": 1, "buried": 0, "tone_chance": 0.5}
CAMERA = {
    "width": 3,
    "height": 3,
    "yaw": 0,
    "pitch": 0,
    "fov": 9,
    "zoom": 1,
    "aim": (0, 0, 0),
    "sun": (0, 1, 0),
    "samples": 1,
}

# Each is a call and arguments that it accepts.
CALLS = {
    "grow_sprays": (
        lambda feet, twigs, radii, clumps, grown: gk.grow_sprays(
            gk.Spray(ribs=2, pairs=2), feet, twigs, radii, clumps, RNG, grown=grown
        ),
        *(POINTS, POINTS, X, INDEX, 0.5),
    ),
    "Volume": (lambda size, corner: gk.Volume(size, corner).surface(), (4, 4, 4), (0, 0, 0)),
    "around": (with_options(gk.Volume.around, "floor"), POINTS, (1, 1, 1), 0),
    "get": (lambda at: volume().get(at), POINTS),
    "set": (lambda *given: volume().set(*given), POINTS, INDEX),
    "flood": (lambda mask: (volume().flood(mask), volume().voxels(mask)), MASK),
    "crop": (lambda anchor: volume().crop(ROLES, anchor), (1, 1, 1)),
    "paint": (lambda index, role: volume().paint(listed(index, X), role), INDEX, INDEX),
    "neighbours": (lambda x: (volume().crowding(listed(INDEX, x)), volume().is_under_sky(listed(INDEX, x))), X),
    "sky_occlusion": (lambda x: gk.sky_occlusion(volume(), listed(INDEX, x)), X),
    "capsule": (
        with_options(lambda *given, **options: gk.capsule(volume(), *given, **options), "owner", "where"),
        *(POINTS, POINTS + 2, X, 1, INDEX, OWNER, MASK),
    ),
    "ellipsoid": (lambda *given: gk.ellipsoid(volume(), *given[1:], where=given[0]), MASK, (4, 4, 4), (3, 2, 1), 1),
    "box": (lambda *given: gk.box(volume(), *given), (1, 1, 1), (5, 5, 5), 1),
    "noise": (
        with_options(lambda x, *given, **more: NOISE.fbm(points(x), *given, **more), "octaves", "layer"),
        X,
        1,
        2,
        0,
    ),
    "hash01": (gk.hash01, INDEX),
    "cover_threshold": (gk.cover_threshold, np.arange(9.0), 0.5),
    "Field": (lambda x, *given: gk.Field(*given).at(points(x)), X, np.ones((2, 2, 2)), (0, 0, 0), 1),
    "Field.of": (lambda *given: gk.Field.of(lambda at: at.x, *given), (0, 0, 0), (3, 3, 3), 1),
    "Mass": (lambda *given: gk.Mass.union([gk.Mass(*given), mass()]).trim(), -np.ones((2, 2, 2)), (0, 0, 0), 1),
    "normals": (lambda index: mass().normals(listed(index, X)), INDEX),
    "cut": (lambda normals, offsets, labels: mass().cut(gk.Planes(normals, offsets), labels), POINTS, X, INDEX),
    "hollow": (lambda *given: mass().hollow(*given), POINTS, X, 1),
    "roughen": (lambda *given: mass().roughen(*given, RNG), 1, 2),
    "reach": (lambda directions: mass().reach(directions), POINTS),
    "slide_against": (lambda *given: mass().slide_against([mass()], *given), (1, 0, 0), 1),
    "blob": (
        with_options(
            lambda radii, **more: gk.blob(radii, RNG, **more),
            "centre",
            "exponent",
            "roughness",
            "detail",
            "grit",
            "yaw",
            "floor",
        ),
        *((2, 2, 2), (0, 0, 0), 2, 0.1, 1, 0.2, 0, -1),
    ),
    "facet": (
        lambda n, depth, at, label: gk.facet(mass(), n, depth, RNG, centre=at, first_label=label),
        3,
        0.2,
        (3, 3, 3),
        1,
    ),
    "layer_interior": (lambda *layer: gk.RiggedVolume((3, 3, 3)).layer_interior([layer]), 1, 2),
    "SparseWriter": (
        lambda size, anchor, scale: gk.SparseWriter(size, ROLES, anchor, scale).finish(),
        (9, 9, 9),
        (0, 0, 0),
        20,
    ),
    "writer.set": (drawn(gk.SparseWriter.set), POINTS, INDEX + 1),
    "stamp": (
        drawn(lambda to, offsets, inks, *given: gk.stamp(to, gk.Stamps(offsets, inks), *given)),
        POINTS[None],
        INDEX,
        POINTS.astype(int),
        INDEX * 0,
        1,
    ),
    "balls": (with_options(gk.Stamps.balls, "flatten"), X, 1),
    "refine": (lambda k, tone: gk.refine(model(), k, RNG, {1: gk.Leaves(tones=(tone,))}), 2, 1),
    "field": (lambda *given: gk.refine(model(), 2, RNG, field=gk.Field(*given)), mass().distance, (-4, 0, -4), 1),
    "Smooth": (with_options(refined(gk.Smooth), "roughness", "rough_scale", "jitter", "detail_depth"), 0.1, 4, 1, 2),
    "Leaves": (with_options(refined(gk.Leaves), *LEAVES), *LEAVES.values()),
    "Blades": (with_options(refined(gk.Blades), "count", "lean"), 2, 0.5),
    "Level": (with_options(lambda **given: grown(gk.Level(**given)), *LEVEL), *LEVEL.values()),
    "Habit": (with_options(lambda **given: grown(habit=gk.Habit(**given)), *HABIT), *HABIT.values()),
    "Stems": (lambda *given: grown(stems=gk.Stems(*given)), POINTS, POINTS, X, X, (0, 0, 0)),
    "grow_branches": (with_options(grown, "unit", "pipe", "shortest", "floor"), 1, 2, 1, 0),
    "crown_envelope": (lambda *given: grown(envelope=gk.crown_envelope(*given, RNG)), 0, 20, 9, (1, 0.5), 0.2),
    "of_paths": (lambda *given: gk.Skeleton.of_paths(*given).report(), POINTS[None], X, 0),
    "Skeleton": (lambda *given: (gk.Skeleton(*given).report(), gk.spots_along(gk.Skeleton(*given), 9)), *PARTS),
    "take": (lambda which: skeleton().take(which).frames(), INDEX[:2]),
    "spots_along": (lambda size, spacing: gk.spots_along(skeleton().scaled(size), spacing), 1, 9),
    "limbs": (drawn(lambda to, *given: gk.draw_limbs(to, gk.Skeleton(*given), 2, 1, paint=lambda cells: 2)), *PARTS),
    "draw_limbs": (drawn(lambda to, k, role, slim: gk.draw_limbs(to, skeleton(), k, role, slim=slim)), 2, 1, (1, 1)),
    "ribbons": (drawn(lambda to, *given: gk.draw_ribbons(to, gk.Skeleton(*given), 2, 1, (1, 0, 0))), *PARTS),
    "draw_ribbons": (drawn(lambda to, *given: gk.draw_ribbons(to, skeleton(), *given)), 2, 1, (1, 0, 0)),
    "limb_cells": (lambda index, owner: gk.limb_cells(skeleton(), listed(index, X), owner), INDEX, OWNER),
    "bark_relief": (
        lambda *given: gk.bark_relief(gk.limb_cells(skeleton(), listed(INDEX, X), OWNER), NOISE, *given),
        2,
        8,
    ),
    "coarse_role_at": (
        lambda x, role, *given: gk.coarse_role_at(model(), points(x), NOISE, [role], *given),
        X,
        1,
        2,
        1,
    ),
    "place_clusters": (
        lambda at, radii, role, ragged, low, owner: gk.place_clusters(
            volume(), at, radii, role, RNG, ragged=ragged, bounds=(low, 9), owner=owner
        ),
        *(POINTS, POINTS, 2, 0.5, (0, 0, 0), OWNER),
    ),
    "Hull": (lambda x, other: gk.Hull(points(x)).depth(points(other)), X, X),
    "carve_canopy": (
        lambda x, depth, holes: gk.carve_canopy(points(x), gk.Hull(points(X)), NOISE, shell_depth=depth, holes=holes),
        X,
        2,
        0.5,
    ),
    "shade_by_exposure": (lambda tones, score: gk.shade_by_exposure(tones, score, X, X, X), (1, 2, 3, 4), X),
    "plan_clumps": (
        lambda at, radii, height, flatten: gk.plan_clumps(at, radii, height, gk.Foliage(flatten=flatten), RNG),
        POINTS,
        X,
        9,
        1,
    ),
    "hang_leaves": (hung, POINTS, POINTS, X, 2, OWNER, 9, (9, 9)),
    "dot_clumps": (
        lambda clump, *given: gk.dot_clumps(volume(), gk.Leafage(listed(INDEX, X), clump, X), *given, RNG),
        INDEX,
        2,
        1,
        1,
    ),
    "settle_snow": (lambda owner, *given: gk.settle_snow(volume(), *given, RNG, owner, [1]), OWNER, 2, 0.5, 9),
    "draw_snow": (
        drawn(lambda to, on, at, k: gk.draw_snow(to, skeleton(), gk.Snow(on, at), k, 1, RNG)),
        INDEX // 2,
        POINTS,
        2,
    ),
    "draw_flowers": (
        with_options(
            lambda *given, **more: drawn(lambda to: gk.draw_flowers(to, *given, RNG, **more))(),
            "radius",
            "centre",
            "petals",
            "tilt",
            "scatter",
        ),
        *(POINTS, 2, 1, 1, 2, 5, 1, 0),
    ),
    "draw_berries": (
        drawn(lambda to, radius, *given: gk.draw_berries(to, *given, RNG, radius=radius)),
        1,
        POINTS,
        2,
        1,
    ),
    "render": (with_options(lambda **given: preview.render(model(), **given), *CAMERA), *CAMERA.values()),
    "cut_away": (lambda at: preview.cut_away(model().to_sparse(), "x", at), 0.5),
}


def spoiled(good, random):
    """Give an argument in wrong or awkward forms."""
    if np.ndim(good) == 0:
        return [*NUMBERS, "text", [1, 2]]
    array, forms = np.asarray(good), []
    for number in NUMBERS:
        changed = array.astype(float)
        changed.flat[random.integers(array.size)] = number
        fits = abs(number) < 2**62 and array.dtype.kind in "iu" and number == int(number)
        forms.append(changed.astype(np.int64).astype(array.dtype) if fits else changed)
    if isinstance(good, tuple):
        return [*(tuple(form.tolist()) for form in forms), (), good * 2, (0,) * len(good)]
    frozen = array.copy()
    frozen.flags.writeable = False
    awkward = [frozen, np.asfortranarray(array), array.repeat(2, axis=-1)[..., ::2], array.astype(np.float32)]
    return [*forms, *awkward, array[:0], array[1:], array[None], array[..., :1], array * 0]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's own remarks on NaN and overflow
@pytest.mark.parametrize("name", CALLS)
def test_a_spoiled_argument_works_or_is_refused(name):
    (call, *good), random, refusals = CALLS[name], np.random.default_rng(1), 0
    call(*good)
    for place, argument in enumerate(good):
        for bad in spoiled(argument, random):
            try:
                call(*good[:place], bad, *good[place + 1 :])
            except vx.VoxolithError:
                refusals += 1
            except Exception as error:
                pytest.fail(f"Argument {place} as {bad!r} raised {error!r}")
    assert refusals


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gk.Volume((2000, 2000, 2000)), "2000x2000x2000 cells"),
        (lambda: volume().crop(ROLES, (1e5, 1e5, 1e5)), "over the limit"),
        (lambda: gk.Volume((2, 2, 2)).crop(ROLES), "empty"),
        (lambda: gk.sphere(volume(), (1_000_001, 0, 0), 1, 1), "to 1000000, not 0 to 1000001"),
        (lambda: volume().paint(volume(40).voxels(), 1), "another size"),
        (lambda: volume().paint(volume().voxels(), np.full(125, 300)), "role must lie from 0 to 255"),
        (lambda: volume().set([(1, 2, 3), (1, 2)], 1), "rows of one length"),
        (lambda: gk.line(volume(), np.full((9000, 3), -1e6), (1e6, 0, 0), 1), "steps along lines"),
        (lambda: gk.sphere(volume(), np.zeros((70_000, 3)), 1, 1, owner=OWNER), "65,536 shapes"),
        (lambda: NOISE.value(np.ogrid[:2000, :2000, :2000]), "over the limit"),
        (lambda: NOISE.value(np.zeros((5, 3))), r"array\.T"),
        (lambda: gk.smoothstep(1, 1, 0.5), "limits that differ"),
        (lambda: mass().trim(1000), "over the limit"),
        (lambda: mass().slide_against([mass()], (0, 0, 0)), "heading"),
        (lambda: gk.refine(model(), 2, RNG, field=gk.Field(np.full((2, 2, 2), np.nan), (0, 0, 0))), "NaN"),
        (lambda: gk.refine(model(), 2, RNG, field=mass()), "must be a Field"),
        (lambda: gk.refine(model(), 2, RNG, {10: gk.Crisp()}), "voxel value"),
        (lambda: gk.refine(model().to_sparse(), 2, RNG), "dense"),
        (lambda: gk.refine(model(), 2, RNG, faces="outsde"), "Did you mean 'outside'"),
        (lambda: gk.refine(model(), 2, RNG, default=gk.Crisp), "A rule is one of"),
        (lambda: gk.refine(model(), 2, RNG, default=gk.Leaves(tones=(10,))), "tone"),
        (lambda: gk.refine(model(), 2, RNG, onto=gk.SparseWriter.finer(model(), 3)), "writer's size"),
        (lambda: drawn(gk.SparseWriter.set)((1, 1, 1), 10), "role must lie from 1 to 9"),
        (lambda: grown(gk.Level(spacing=1e-7)), "branches"),
        (lambda: grown(envelope=lambda at: True), "An envelope must give"),
        (lambda: gk.spots_along(skeleton().scaled(1e6), 0.05), "spots"),
        (lambda: gk.Skeleton.join([]).fit_height(9), "empty"),
        (lambda: skeleton().take([2]), "which"),
        (lambda: gk.limb_cells(skeleton(), volume().voxels(), OWNER + 2), "not drawn from this skeleton"),
        (lambda: drawn(gk.draw_limbs)(skeleton().thickened(1e5), 2, 1), "radius"),
        (lambda: preview.render(vx.DenseModel(volume().data, ROLES, (0, np.nan, 0))), "anchor"),
        (
            lambda: preview.render(
                vx.SparseModel((2**20,) * 3, INDEX[None], np.ones((1, 8, 8, 8), np.uint8), ROLES, (0, 0, 0))
            ),
            "cannot be rendered",
        ),
        (lambda: preview.contact_sheet([(preview.render(model(), width=99, height=99), "")] * 30_000), "pixels"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        call()


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="needs NUMBA_BOUNDSCHECK=1")
def test_cached_kernels_really_check_their_bounds():
    with pytest.raises(IndexError):
        _centres(INDEX, (1, 1, 3), (0, 0, 0), np.empty((3, 2), np.float32))


def test_presets_can_name_habits_without_starting_numba():
    code = "import sys, voxolith_genkit as gk; gk.Level(), gk.SEASONS; assert 'numba' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
