"""Any scale and heights, for each way of writing a generator."""

import itertools
import math
import shlex
from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract import fine, full, fuzz, main, sizes
from voxolith_engine import _design, _draw


class Drawn(vx.Shape):
    """A native model, sampled at any scale. `tamper(data, k)` may change any drawing but the native one."""

    def __init__(self, native, tamper):
        super().__init__()
        self._native, self._tamper = native, tamper

    def draw(self, k):
        if k <= 1:
            model = vx.coarsen(self._native, 10 * k) if k < 1 else self._native
            data, anchor = model.data.copy(), model.anchor
        else:
            cells = [np.minimum((np.arange(math.ceil(n * k)) + 0.5) // k, n - 1).astype(int) for n in self._native.size]
            data, anchor = self._native.data[np.ix_(*cells)], [k * place for place in self._native.anchor]
        if k != 1:
            self._tamper(data, k)
        return vx.DenseModel(data, self._native.roles, anchor, 10 * k)


@pytest.fixture
def shaped(post):
    def make(tamper=lambda data, k: None):
        def build(params, rng):
            return Drawn(post.build(params, rng).model, tamper)

        return replace(post, build=build, refine=None, scales=(10,), presets={"plain": post.presets["plain"]})

    return make


def failed(report):
    return {finding.check for finding in report.failures}


def test_each_kind_of_generator_passes(post, shaped):
    for generator in (post, replace(post, refine=None, scales=(10,)), shaped()):
        assert sizes(generator).findings == ()


def cut(data, k):
    data[:, data.shape[1] // 2] = 0


def halve(data, k):
    data[:, data.shape[1] // 2 :] = 0


def drill(data, k):
    data[:, int(8 * k) : int(9 * k), int(8 * k) : int(9 * k)] = 0


@pytest.mark.parametrize(
    ("damage", "scale", "check"),
    [
        (lambda data, k: data.fill(0), 0.5, "not-empty"),
        (cut, 3.7, "grounded"),
        (halve, 14.5, "outline"),
        (drill, 27.5, "closed"),
        (lambda data, k: data.reshape(int(k)), 61.3, "runs"),
    ],
)
def test_a_shape_that_is_wrong_at_one_scale(shaped, damage, scale, check):
    (finding,) = sizes(shaped(lambda data, k: math.isclose(10 * k, scale) and damage(data, k))).findings
    assert (finding.check, finding.subject) == (check, f"test/post:plain --seed 42 --scale {scale}")


def test_a_shape_that_changes_as_it_is_drawn(shaped):
    draws = itertools.count()

    def mark(data, k):
        data[len(data) // 2, 0, len(data) // 2] = 1 + next(draws) % 2

    assert failed(sizes(shaped(mark))) == {"repeatable"}


def test_a_shape_that_falls_short_of_a_height(shaped):
    report = sizes(shaped(lambda data, k: data[:, : int(1.5 * k)].fill(0)))
    (finding,) = (finding for finding in report.failures if finding.check == "height")
    assert finding.subject == "test/post:plain --seed 42 --height 2.5 --scale 17.6"
    assert finding.message == "The model is 2.33 m tall, and must be within 3% or one voxel of 2.5 m."


@pytest.mark.parametrize("changes", [{}, {"refine": None, "scales": (10,)}], ids=["refined", "only built"])
def test_voxels_that_are_stretched_wrongly(post, monkeypatch, changes):
    resample = _draw.resample
    for module in (_design, _draw):
        monkeypatch.setattr(module, "resample", lambda model, ratio: resample(model, 0.6 * ratio))
    monkeypatch.setattr(_draw, "_MOST_FITS", 0)
    assert failed(sizes(replace(post, **changes))) >= {"outline", "height"}


def test_what_floats_after_resampling_is_only_a_warning(tampered_fine):
    report = sizes(tampered_fine(lambda model, k: model.data[:, 20:26].fill(0)))
    assert {finding.check for finding in report.warnings} == {"grounded"}
    assert "grounded" not in failed(report)


def test_a_shape_gets_the_fine_checks_without_declaring_scales(shaped):
    report = fine(shaped(cut))
    assert [finding.subject.split()[-1] for finding in report.failures if finding.check == "grounded"] == [
        "20",
        "50",
        "100",
    ]
    assert failed(fuzz(shaped(cut), cases=1, scales=[20])) >= {"grounded"}


def at_size(generator, height):
    plain = vx.Species(name="plain", generator=generator.id, params=generator.presets["plain"])
    return replace(generator, species={"plain": replace(plain, life_unit=0.007, height=height)})


@pytest.mark.parametrize("height", ["life", 0.4])
def test_a_preset_with_a_height_of_its_own(post, shaped, height):
    for generator in (post, shaped()):
        full(at_size(generator, height)).assert_passed(strict=True)


def test_a_failure_at_life_size_names_its_true_scale_and_can_be_reproduced(shaped, install, capsys):
    install(at_size(shaped(lambda data, k: k in (2, 2.75) and cut(data, k)), "life"))
    refined, between = full().failures
    assert refined.subject == "test/post:plain --seed 42 --height life --scale 285.7142857"
    for finding in (refined, between):
        assert main(shlex.split(finding.command)[1:]) == 1
        assert finding.subject in capsys.readouterr().out


def test_a_species_file_is_checked_with_its_own_form(tmp_path):
    mushroom, rings = vx.generators()["voxolith/mushroom"], set()

    def build(params, rng):
        rings.add(params.form.ring)
        return vx.load_step(mushroom.build)(params, rng)

    (tmp_path / "bare.toml").write_text('extends = "fly agaric"\nheight = 0.2\nform.ring = false')
    vx.register(replace(mushroom, build=build))
    try:
        assert main(["verify", str(tmp_path / "bare.toml")]) == main(["sizes", str(tmp_path / "bare.toml")]) == 0
    finally:
        vx.unregister(mushroom.id)
    assert rings == {False}
