from dataclasses import replace

import pytest

import voxolith_engine as vx
from voxolith_contract import full

EXTRA = vx.Role("moss", "Moss", (0, 1, 0))


@pytest.fixture
def quick(post):
    return {"scales": (10, 20), "presets": {"plain": post.presets["plain"]}}


def ignoring_leafy(post, unless=lambda params: False):
    return lambda params, rng: post.build(params if unless(params) else replace(params, leafy=True), rng)


def with_moss(tampered, post, quick, grows, **changes):
    def add_role(model, params):
        model.roles = (*model.roles, EXTRA)
        if grows(params):
            model.data[8, 3, 8] = 4

    return tampered(add_role, roles=(*post.roles, EXTRA), **quick, **changes)


def test_a_sound_generator_passes_strictly(post):
    full(post).assert_passed(strict=True)


def test_it_includes_verify_and_fine(tampered_fine, quick, double):
    broken = replace(tampered_fine(double), version="one", **quick)
    assert {finding.check for finding in full(broken).failures} == {"version", "sparse"}


@pytest.mark.parametrize(
    ("path", "value"),
    [("height", 12), ("height", 30), ("paint", 0.0), ("paint", 1.0), ("width", "huge"), ("leafy", False)],
)
def test_each_extreme_is_tried_alone(tampered, quick, path, value):
    def cut(model, params):
        if getattr(params, path) == value:
            model.data[:, 5] = 0

    (finding,) = full(tampered(cut, **quick)).findings
    assert (finding.check, finding.subject) == ("grounded", f"test/post:plain --seed 42 --set {path}={value}")


@pytest.mark.parametrize(("specks", "holds"), [(7, True), (8, False)])
def test_at_an_extreme_one_voxel_in_a_hundred_may_float(tampered, quick, specks, holds):
    def scatter(model, params):
        if params.height == 12:  # 768 voxels
            model.data[0, 5, :specks] = 1

    assert full(tampered(scatter, **quick)).passed() == holds


def test_an_idle_parameter_is_a_warning(post, quick):
    report = full(replace(post, build=ignoring_leafy(post), **quick))
    assert [(finding.check, finding.message) for finding in report.findings] == [
        ("idle-parameter", "leafy changes nothing on any preset.")
    ]
    report.assert_passed()
    with pytest.raises(AssertionError, match="leafy changes nothing"):
        report.assert_passed(strict=True)


def test_a_parameter_may_act_on_one_preset_only(post):
    build = ignoring_leafy(post, unless=lambda params: params.height == 28)
    assert full(replace(post, build=build, scales=(10,))).findings == ()


def test_a_parameter_may_change_only_colours(post, quick):
    def build(params, rng):
        model = ignoring_leafy(post)(params, rng).model
        return vx.Design(model if params.leafy else model.with_colors({"leaf": "#aa5500"}))

    assert full(replace(post, build=build, **quick)).findings == ()


def test_a_parameter_may_change_only_the_fine_model(post, quick):
    def build(params, rng):
        return vx.Design(ignoring_leafy(post)(params, rng).model, meta={"leafy": params.leafy})

    def refine(design, k, rng):
        model = post.refine(design, k, rng)
        model.bricks[model.bricks == 3] = 3 * design.meta["leafy"]
        return model

    assert full(replace(post, build=build, refine=refine, **quick)).findings == ()


def test_an_idle_role_is_a_warning(tampered, post, quick):
    (finding,) = full(with_moss(tampered, post, quick, lambda params: False)).findings
    assert (finding.check, finding.is_warning) == ("idle-role", True)
    assert "'moss'" in finding.message


def test_a_role_may_appear_at_an_extreme_only(tampered, post, quick):
    assert full(with_moss(tampered, post, quick, lambda params: params.height == 30)).findings == ()


def test_a_role_may_appear_in_another_generator_of_the_distribution(tampered, post, quick, install):
    dry = with_moss(tampered, post, quick, lambda params: False)
    damp = with_moss(tampered, post, quick, lambda params: True, id="test/damp")
    install(dry, damp)
    assert full("test/post").findings == ()
    install()
    assert full(dry, damp).findings == ()
    install(damp)
    assert [finding.check for finding in full(dry, damp).findings] == ["idle-role"]
