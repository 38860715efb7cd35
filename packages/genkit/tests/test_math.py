import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_genkit as gk

A, B = np.random.default_rng(1).normal(size=(2, 500, 3))
X = np.linspace(-40, 40, 4001)


@pytest.mark.parametrize(
    ("ours", "theirs", "arguments"),
    [
        (gk.sin, np.sin, (X,)),
        (gk.cos, np.cos, (X,)),
        (gk.exp, np.exp, (X,)),
        (gk.log, np.log, (np.exp(X),)),
        (gk.atan2, np.arctan2, (A, B)),
        (gk.power, np.power, (np.abs(A), B)),
        (gk.cross, np.cross, (A, B)),
        (gk.dot, lambda a, b: np.einsum("ij,ij->i", a, b), (A, B)),
        (gk.length, lambda a: np.linalg.norm(a, axis=1), (A,)),
    ],
)
def test_functions_agree_with_numpy(ours, theirs, arguments):
    assert_allclose(ours(*arguments), theirs(*arguments), rtol=2e-9, atol=2e-9)


def test_special_values():
    assert [gk.power(0.0, 2), gk.power(0.0, 0), gk.exp(-1e4), gk.atan2(0.0, 0.0)] == [0, 1, 0, 0]
    assert [gk.exp(1e4), gk.log(0.0)] == [np.inf, -np.inf]
    assert np.isnan([gk.log(-1.0), gk.exp(np.nan), gk.sin(np.nan)]).all()
    assert type(gk.sin(1.0)) is float
    assert_allclose([gk.TAU, np.degrees(gk.GOLDEN_ANGLE)], [6.2831853, 137.507764])


def test_easing():
    assert gk.clamp(np.array([-1, 0.25, 3])).tolist() == [0, 0.25, 1]
    assert gk.clamp(7, 2, 5) == 5
    assert gk.mix(2, 10, 0.25) == 4
    assert gk.smoothstep(2, 6, np.array([0, 3, 4, 9])).tolist() == [0, 5 / 32, 0.5, 1]
    assert gk.smoothstep(6, 2, 5.0) == 5 / 32


def test_directions_and_turns():
    assert gk.vector(np.arange(2), 5, 6).tolist() == [[0, 5, 6], [1, 5, 6]]
    assert_allclose(gk.direction([0, 0, np.pi / 2], [np.pi / 2, 0, np.pi / 2]), np.eye(3), atol=1e-9)
    assert_allclose(gk.rotate_around((1, 4, 0), (0, 2, 0), np.pi / 2), (0, 4, -1), atol=1e-8)
    assert gk.normalize([(0, 3, 4), (0, 0, 0)]).tolist() == [[0, 0.6, 0.8], [0, 0, 0]]


def test_frames_are_right_handed_even_straight_up():
    along = np.vstack((A, np.eye(3), -np.eye(3)))
    axes = np.stack(gk.frame(along), axis=1)
    assert_allclose(axes @ axes.transpose(0, 2, 1) - np.eye(3), 0, atol=1e-12)
    assert_allclose(np.linalg.det(axes), 1)
    assert_allclose(gk.dot(axes[:, 0], along), np.linalg.norm(along, axis=1))
    assert_allclose(gk.dot(gk.perpendicular(along), along), 0, atol=1e-12)


@pytest.mark.parametrize("which", [slice(3, 9), np.array([4, 1]), A[:, 0] > 0])
def test_points(which):
    points = gk.Points(*A.T).take(which)
    assert np.array_equal(points.stacked(), A[which])
    assert_allclose(points.along((1, 2, 3)), A[which] @ (1, 2, 3))


@pytest.mark.parametrize(("share", "covered"), [(0, 0), (1e-12, 1), (0.07, 7), (0.501, 51), (1, 100)])
def test_a_cover_threshold_gives_the_true_share(share, covered):
    scores = A[:100, 0]
    assert np.count_nonzero(scores >= gk.cover_threshold(scores, share)) == covered


def test_noise_is_a_smooth_function_of_position_and_seed():
    noise, points = gk.Noise(5), (A * 20).T
    values = noise.value(points)
    assert 0 <= values.min() < 0.15 < 0.85 < values.max() <= 1
    assert np.array_equal(gk.Noise(5).value(points[:, ::-1]), values[::-1])
    assert np.abs(noise.value(points + 0.01) - values).max() < 0.05
    for other in (gk.Noise(6).value(points), noise.value(points, layer=1), noise.value(points + 3)):
        assert abs(np.corrcoef(values, other)[0, 1]) < 0.15


def test_the_forms_of_noise_agree():
    noise, (x, y, z) = gk.Noise(5), A.T
    assert np.array_equal(noise.signed((x, y, z)), noise.value((x, y, z)) * 2 - 1)
    assert np.array_equal(noise.value((x, y)), noise.value((x, y, 0 * z)))
    assert np.array_equal(noise.value((x, y, z), (2, 4, 0.5)), noise.value((2 * x, 4 * y, z / 2)))
    assert np.array_equal(noise.value((x[:4, None], y[:5], 1))[2], noise.value((x[2], y[:5], 1)))
    second_octave = 3 * noise.fbm((9 * x, 9 * y, z), octaves=2) - 2 * noise.value((9 * x, 9 * y, z))
    assert 0 <= second_octave.min() < 0.15 < 0.85 < second_octave.max() <= 1


def test_hashes_are_even_and_depend_on_every_key():
    keys = np.arange(-5000, 5000)
    hashes = gk.hash01(3, keys)
    assert np.abs(np.histogram(hashes, 10, (0, 1))[0] - 1000).max() < 120
    assert abs(np.corrcoef(hashes, gk.hash01(4, keys))[0, 1]) < 0.04
    assert hashes[0] == gk.hash01(3, -5000) == gk.hash01(3.0, -5000.0) != gk.hash01(-5000, 3)


def test_smoothstep_takes_an_array_of_limits():
    assert gk.smoothstep(np.array([0.0, 1.0]), 2.0, 1.0).tolist() == [0.5, 0.0]


def test_the_cross_product_of_whole_numbers_is_floats():
    assert gk.cross((1, 0, 0), (0, 1, 0)).dtype == np.float64
