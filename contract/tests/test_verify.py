import itertools
from dataclasses import dataclass, replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract import verify


def failed(report):
    return {finding.check for finding in report.failures}


def test_a_sound_generator_passes(post):
    assert verify(post).findings == ()


@pytest.mark.parametrize("wrong", ["post", "Test/post", "test/my post", "a/b/c", "test/", "test/post\n"])
def test_id(post, wrong):
    assert "id" in failed(verify(replace(post, id=wrong)))


@pytest.mark.parametrize("wrong", ["1", "1.0", "v1.0.0", "01.0.0", "1.0.0-"])
def test_version(post, wrong):
    assert failed(verify(replace(post, version=wrong))) == {"version"}


def test_a_prerelease_is_a_version(post):
    assert verify(replace(post, version="1.0.0-rc.1+build.5"))


@pytest.mark.parametrize(
    ("roles", "complaint"),
    [
        ((), "0 roles"),
        (tuple(vx.Role(f"r{n}", "", (0, 0, 0)) for n in range(256)), "256 roles"),
        ((vx.Role("twin", "", (0, 0, 0)),) * 2, "'twin'"),
        ((vx.Role("bright", "", (255, 0, 0)),), "colour of 'bright'"),
        ((vx.Role("void", "", (float("nan"), 0, 0)),), "colour of 'void'"),
        ((vx.Role("text", "", "#ff0000"),), "colour of 'text'"),
    ],
)
def test_roles(post, roles, complaint):
    report = verify(replace(post, roles=roles))
    assert any(finding.check == "roles" and complaint in finding.message for finding in report.failures)


def test_a_skin_has_legal_colours_too(tampered):
    def skin(model, params):
        model.roles = (replace(model.roles[0], color=(2, 0, 0)), *model.roles[1:])

    assert failed(verify(tampered(skin))) == {"roles"}


def test_two_parameters_with_one_path(post):
    @dataclass(frozen=True)
    class Twins(type(post.presets["plain"])):
        cap_size: int = vx.integer(1, 0, 2, label="One")
        capsize: int = vx.integer(1, 0, 2, label="Another")

    assert failed(verify(replace(post, presets={"plain": Twins()}))) == {"parameters"}


def test_only_the_defaults_must_lie_on_a_step(post):
    between = post.presets["tall one"]
    (finding,) = verify(replace(post, presets={"between": between})).failures
    assert (finding.check, finding.message) == (
        "parameters",
        "The default of paint, 0.33, lies between steps of 0.1 from 0.",
    )


@pytest.mark.parametrize("first", [True, False])
def test_a_preset_out_of_range(post, first):
    wrong = {"giant": replace(post.presets["plain"], height=31)}
    (finding,) = verify(replace(post, presets=wrong | post.presets if first else post.presets | wrong)).failures
    assert finding.check == "presets"
    assert "'giant': height must be a whole number from 12 to 30" in finding.message


def test_a_preset_without_the_parameters(post):
    assert failed(verify(replace(post, presets={**post.presets, "odd": {"height": 20}}))) == {"presets"}


def test_randomness_from_elsewhere(post):
    seeds = itertools.count(1)
    fickle = replace(post, build=lambda params, rng: post.build(params, vx.seeded_random(next(seeds))))
    assert failed(verify(fickle)) == {"repeatable"}


def test_state_left_by_another_call(post):
    seen = set()

    def build(params, rng):
        seen.add(rng.state)
        return post.build(replace(params, leafy=len(seen) == 1), rng)

    (finding,) = verify(replace(post, build=build, presets={"plain": post.presets["plain"]})).failures
    assert (finding.check, finding.message) == ("repeatable", "The same seed gave other voxels after other calls.")


def test_an_ignored_seed(post):
    assert failed(verify(replace(post, build=lambda params, rng: post.build(params, vx.Rng(7))))) == {"seeded"}


@pytest.mark.parametrize(
    ("stream", "twins"),
    [
        (lambda rng: vx.Rng(rng.state % 2**31), "1 and 2147483649"),
        (lambda rng: vx.Rng(int(np.float32(rng.state)) % vx.MAX_SEED), "1 and 4294967293"),
    ],
)
def test_seeds_that_give_one_model_are_a_warning(post, stream, twins):
    (finding,) = verify(replace(post, build=lambda params, rng: post.build(params, stream(rng)))).findings
    assert (finding.check, finding.is_warning) == ("twins", True)
    assert finding.message.startswith(f"Seeds {twins} give the same voxels.")


def test_branches_have_no_twins(post):
    assert verify(replace(post, build=lambda params, rng: post.build(params, rng.branch("paint")))).findings == ()


def test_mutated_parameters(post, tampered):
    own = {"plain": replace(post.presets["plain"], notes=[])}
    assert failed(verify(tampered(lambda model, params: params.notes.append(1), presets=own))) == {"unmutated"}


def test_an_empty_model(tampered):
    assert "not-empty" in failed(verify(tampered(lambda model, params: model.data.fill(0))))


def test_an_undeclared_value(tampered):
    def stain(model, params):
        model.data[8, 5, 8] = 4

    assert failed(verify(tampered(stain))) == {"model-roles"}


def test_roles_out_of_order(tampered):
    def reverse(model, params):
        model.roles = model.roles[::-1]

    assert "model-roles" in failed(verify(tampered(reverse)))


@pytest.mark.parametrize("anchor", [(-0.5, 0, 8), (8, 0, 16.5), (8, 99, 8), (8, float("nan"), 8)])
def test_an_anchor_outside_the_box(tampered, anchor):
    assert "anchor" in failed(verify(tampered(lambda model, params: vx.DenseModel(model.data, model.roles, anchor))))


@pytest.mark.parametrize(("specks", "expected"), [(1, set()), (2, {"grounded"})])
def test_one_voxel_in_a_thousand_may_float(tampered, specks, expected):
    def scatter(model, params):  # the posts have 1,280 and 1,792 voxels
        model.data[0, 5, :specks] = 1

    assert failed(verify(tampered(scatter))) == expected


@pytest.mark.parametrize(("gap", "expected"), [(1, False), (2, True)])
def test_the_ground_is_two_layers(tampered, gap, expected):
    assert ("grounded" in failed(verify(tampered(lambda model, params: model.data[:, :gap].fill(0))))) == expected


def test_every_preset_is_checked(tampered):
    def cut_the_tall_one(model, params):
        model.data[:, 22:23] = 0

    subjects = {finding.subject for finding in verify(tampered(cut_the_tall_one)).failures}
    assert subjects == {"'test/post:tall one' --seed 42"}


@pytest.mark.parametrize(
    "tamper",
    [
        lambda model, params: model.to_sparse(),
        lambda model, params: vx.DenseModel(model.data, model.roles, model.anchor, 20),
    ],
)
def test_scale_ten_is_the_dense_native_model(tampered, tamper):
    assert "native" in failed(verify(tampered(tamper)))


@pytest.mark.parametrize("name", ["Plain", "tab\tbed"])
def test_a_preset_that_no_code_can_name(post, name):
    presets = {"plain": post.presets["plain"], name: replace(post.presets["plain"], height=25)}
    (finding,) = verify(replace(post, presets=presets)).failures
    assert finding.check == "share-code"
    assert finding.command == "contract full test/post --seed 42"


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda params, rng: 1 / 0, "ZeroDivisionError: division by zero (test_verify.py, line"),
        (lambda params, rng: None, "must return a Shape"),
        ("no_such_module:build", "ModuleNotFoundError"),
    ],
)
def test_an_error_is_a_failure_and_the_run_goes_on(post, build, complaint):
    report = verify(replace(post, build=build))
    assert [finding.check for finding in report.failures] == ["runs", "runs"]
    assert complaint in report.failures[0].message


ROOT = vx.Bone("root", None, (8, 0, 8), (8, 6, 8))
TOP = vx.Bone("top", 0, (8, 6, 8), (8, 12, 8))


def rigged(tampered, bones=(ROOT, TOP), rebind=lambda binding: binding):
    def add_rig(model, params):
        binding = (model.data != 0).astype(np.uint8)
        binding[:, 6:] *= 2
        model.rig = vx.Rig(bones, rebind(binding))

    return tampered(add_rig)


def test_a_sound_rig_passes(tampered):
    assert verify(rigged(tampered)).findings == ()


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"bones": ()}, "0 bones"),
        ({"bones": tuple(replace(ROOT, id=str(n)) for n in range(256))}, "256 bones"),
        ({"bones": (ROOT, ROOT)}, "the id 'root'"),
        ({"bones": (replace(TOP, parent=1), ROOT)}, "earlier bone"),
        ({"bones": (ROOT, replace(TOP, parent=1))}, "earlier bone"),
        ({"bones": (ROOT, replace(TOP, parent=-1))}, "earlier bone"),
        ({"bones": (ROOT, replace(TOP, tail=(0, float("inf"), 0)))}, "finite"),
        ({"bones": (ROOT,)}, "bone number 2"),
        ({"rebind": lambda binding: binding[1:]}, "the model's size"),
        ({"rebind": lambda binding: binding.astype(int)}, "uint8"),
        ({"rebind": lambda binding: binding % 2}, "No bone holds"),
        ({"rebind": np.ones_like}, "where the model is empty"),
    ],
)
def test_a_broken_rig(tampered, fault, complaint):
    report = verify(rigged(tampered, **fault))
    assert failed(report) == {"rig"}
    assert complaint in report.failures[0].message
