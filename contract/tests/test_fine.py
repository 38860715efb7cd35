import itertools
from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract import _fine, fine


def failed(generator):
    return {finding.check for finding in fine(generator, scales=[20]).failures}


def test_a_sound_generator_passes(post):
    assert fine(post).findings == ()


def test_every_preset_is_checked_at_every_scale(tampered_fine, double):
    report = fine(tampered_fine(double))
    assert [(finding.check, finding.subject) for finding in report.failures] == [
        ("sparse", "test/post:plain --seed 42 --scale 20"),
        ("sparse", "test/post:plain --seed 42 --scale 50"),
        ("sparse", "'test/post:tall one' --seed 42 --scale 20"),
        ("sparse", "'test/post:tall one' --seed 42 --scale 50"),
    ]


def test_two_bricks_in_one_place(tampered_fine, double):
    assert "sparse" in failed(tampered_fine(double))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda model, k: vx.DenseModel(model.data[:, :-1], model.roles, model.anchor, 10 * k),
        lambda model, k: vx.DenseModel(model.data, model.roles, (8, 0, 8), 10 * k),
    ],
    ids=["size", "anchor"],
)
def test_not_exactly_k_times_the_design(tampered_fine, tamper):
    assert failed(tampered_fine(lambda model, k: tamper(model, k).to_sparse())) == {"scaled"}


def test_an_empty_model(tampered_fine):
    assert failed(tampered_fine(lambda model, k: model.data.fill(0))) == {"not-empty"}


def test_an_undeclared_value(tampered_fine):
    assert failed(tampered_fine(lambda model, k: model.data[16, 4:6, 16].fill(9))) == {"model-roles"}


def test_another_model_on_the_second_run(tampered_fine):
    heights = itertools.count()

    def mark(model, k):
        model.data[16, next(heights), 16] = 3

    assert failed(tampered_fine(mark)) == {"repeatable"}


def test_a_part_that_floats(tampered_fine):
    assert failed(tampered_fine(lambda model, k: model.data[:, 20].fill(0))) == {"grounded"}


def test_loose_voxels_do_not_connect(tampered_fine):
    def layer_of_leaves(model, k):
        model.data[8:24, 20, 8:24] = 3

    assert failed(tampered_fine(layer_of_leaves)) == {"grounded"}


def test_loose_voxels_do_not_count(tampered_fine):
    def lift_the_leaves(model, k):
        model.data[:, -5 * k : -4 * k] = 0

    assert failed(tampered_fine(lift_the_leaves)) == set()


@pytest.mark.parametrize(("gap", "presets_afloat"), [(2, 0), (3, 1), (4, 2)])
def test_the_ground_is_the_lowest_two_percent(tampered_fine, gap, presets_afloat):
    # The boxes are 115 and 155 high, which makes 3 and 4 layers.
    report = fine(tampered_fine(lambda model, k: model.data[:, :gap].fill(0)), scales=[50])
    assert [finding.check for finding in report.failures] == ["grounded"] * presets_afloat


@pytest.mark.parametrize(("x", "expected"), [(6, set()), (5, {"near-design"})])
def test_a_voxel_may_lie_one_native_voxel_out(tampered_fine, x, expected):
    def add_leaf(model, k):  # the post starts at 4 in x and z, or 8 fine voxels
        model.data[x, 10, 6] = 3

    assert failed(tampered_fine(add_leaf)) == expected


@pytest.mark.parametrize(
    ("hole", "expected"),
    [
        (np.s_[:0], set()),
        (np.s_[16, :2, 16], set()),
        (np.s_[8:10, 20, 16], {"closed"}),
        (np.s_[16, 30:, 16], {"closed"}),
    ],
    ids=["none", "in the floor", "in the side", "in the top"],
)
def test_a_hole_in_the_shell(tampered_fine, hole, expected):
    def hollow_out(model, k):
        model.data[10:22, 2:36, 10:22] = 0
        model.data[hole] = 0

    assert failed(tampered_fine(hollow_out)) == expected


def test_what_turns_into_blades_need_not_be_closed(post):
    def refine(design, k, rng):
        model = post.refine(design, k, rng)
        model.bricks[:, ::2] = model.bricks[:, 1::4] = 0
        return model

    def of(substance):
        roles = tuple(replace(role, substance=substance) for role in post.roles)

        def build(params, rng):
            return vx.Design(vx.DenseModel(post.build(params, rng).model.data, roles, (8, 0, 8)))

        return replace(post, roles=roles, build=build, refine=refine)

    assert (failed(of("wood")), failed(of("grass"))) == ({"closed"}, set())


def test_too_many_bricks(post, monkeypatch):
    monkeypatch.setattr(_fine, "MAX_BRICKS", 20)  # the plain post has just as many, and the tall one 28
    (finding,) = fine(post, scales=[20]).failures
    assert (finding.check, finding.message) == ("bricks", "The model has 28 bricks, over the limit of 20.")


def test_a_preset_that_the_engine_refuses_as_too_large(tampered_fine):
    assert failed(tampered_fine(lambda model, k: vx.check_budget(10**8))) == {"bricks"}


@pytest.mark.parametrize(("first", "second", "warnings"), [(60, 19, []), (1, 21, ["time"])])
def test_a_slow_model_is_a_warning_unless_it_was_compiling(post, monkeypatch, first, second, warnings):
    monkeypatch.setattr(_fine, "perf_counter", iter([0, first, 100, 100 + second]).__next__)
    report = fine(replace(post, presets={"plain": post.presets["plain"]}), scales=[20])
    assert [finding.check for finding in report.warnings] == warnings
    assert report.passed()


def test_a_model_far_too_large_to_be_dense(post):
    k = 4000  # a box of 64,000 x 92,000 x 64,000 or more, of which one column of bricks is used

    def refine(design, k, rng):
        native = design.model
        coords = np.array([(k, y, k) for y in range(k)], np.int32)
        size, anchor = [k * side for side in native.size], [k * place for place in native.anchor]
        return vx.SparseModel(size, coords, np.ones((k, 8, 8, 8), np.uint8), native.roles, anchor, 10 * k)

    assert fine(replace(post, refine=refine, scales=(10, 10 * k))).findings == ()
