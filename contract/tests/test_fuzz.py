import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract import _fuzz, full, fuzz
from voxolith_contract._case import Case
from voxolith_contract._fuzz import random_cases, shrink


def cut_if_huge_and_bare(model, params):
    if params.width == "huge" and not params.leafy:
        model.data[:, 5] = 0


def test_a_sound_generator_passes(post):
    assert fuzz(post, cases=20).findings == ()
    assert fuzz(post, cases=5, scales=[20]).findings == ()


def test_it_finds_what_full_misses_and_shrinks_it(tampered):
    broken = tampered(cut_if_huge_and_bare, scales=(10,))
    assert full(broken)
    finding = fuzz(broken, cases=30).failures[0]
    assert finding.check == "grounded"
    assert re.findall(r"--set (\S+)", finding.subject) == ["width=huge", "leafy=False"]


def test_it_samples_finer_scales(post):
    def refine(design, k, rng):
        model = post.refine(design, k, rng)
        return model if design.model.size[1] > 17 else design.model

    broken = replace(post, refine=refine)
    assert fuzz(broken, cases=10)
    finding = fuzz(broken, cases=10, scales=[20]).failures[0]
    assert finding.check == "scaled"
    assert re.search(r"--seed \d+ --set height=1[234] --scale 20$", finding.subject)


def test_settings_over_the_memory_budget_are_not_failures(tampered_fine):
    assert fuzz(tampered_fine(lambda model, k: vx.check_budget(2e6)), cases=3, scales=[20]).findings == ()


def test_the_cases_depend_on_the_seed_alone(post):
    presets = [Case(post, preset, 1) for preset in post.presets]
    cases = list(random_cases(presets, 200, seed=3))
    assert cases[:10] == list(random_cases(presets, 10, seed=3)) != list(random_cases(presets, 10, seed=4))
    assert {case.preset for case in cases} == set(post.presets)
    assert len({case.seed for case in cases}) == 200


def test_the_cases_reach_every_corner_and_lie_between_steps(post):
    cases = list(random_cases([Case(post, "plain", 1)], 600, seed=1))
    settings = [post.values(post.with_values(post.presets["plain"], case.values)) for case in cases]
    corners = {
        tuple(values.values()) for values in settings if values["height"] in (12, 30) and values["paint"] in (0, 1)
    }
    assert len(corners) == 2 * 2 * 3 * 2
    assert {values["height"] for values in settings} == set(range(12, 31))
    assert any(round(values["paint"], 1) != values["paint"] for values in settings)


def test_shrinking_drops_values_that_can_only_go_together(post):
    case = Case(post, "plain", 1, {"height": 12, "paint": 1.0, "width": "slim", "leafy": False})

    def fails(smaller):
        return "leafy" in smaller.values and ("height" in smaller.values) == ("paint" in smaller.values)

    assert shrink(case, fails).values == {"leafy": False}


@pytest.mark.parametrize("request_", [{"cases": 0}, {"cases": 1.5}, {"seed": -1}, {"scales": [30]}, {"scales": [10]}])
def test_a_wrong_request_is_refused(post, request_):
    with pytest.raises(vx.VoxolithError):
        fuzz(post, **request_)


@dataclass(frozen=True)
class Knot:
    size: Annotated[float, vx.between(1, 5)] = 2.0
    twist: float = 0.5

    def __post_init__(self):
        if abs(self.twist) > 10:
            raise vx.VoxolithError("twist is too strong.")


@dataclass(frozen=True)
class Form:
    top: Literal["flat", "round"] = "flat"
    knots: Annotated[tuple[Knot, ...], vx.count_between(1, 4)] = (Knot(),)
    cap: Knot = Knot()


@pytest.fixture
def formed(post):
    """Make a post with a form, which is shown to `act` before each build."""

    @dataclass(frozen=True)
    class Params(type(post.presets["plain"])):
        form: Form = Form()

    def make(act):
        def build(params, rng):
            act(params.form)
            return post.build(params, rng)

        return replace(post, presets={"plain": Params()}, build=build)

    return make


def test_it_draws_legal_forms_to_their_limits(formed):
    seen = []
    assert fuzz(formed(seen.append), cases=80, seed=1).findings == ()
    assert {form.top for form in seen} == {"flat", "round"}
    assert {len(form.knots) for form in seen} == {1, 4}
    assert {knot.size for form in seen for knot in form.knots} > {1, 2, 5}
    assert len({form.cap.twist for form in seen}) > 2


def test_a_form_that_fails_is_shrunk_to_its_key(formed):
    def refuse(form):
        if form.cap.size > 2:
            raise vx.VoxolithError("radius is out of range.")

    finding = fuzz(formed(refuse), cases=60).failures[0]
    assert "'plain': form.cap.size: radius is out of range." in finding.message
    assert "--set" not in finding.subject


def test_memory_past_the_budget_is_a_failure_unless_it_is_refused_in_time(formed):
    def take(form):
        np.empty(_fuzz.BUDGET * (form.top == "round"), np.uint8)

    def ask_first(form):
        vx.check_working_memory(2 * _fuzz.BUDGET * (form.top == "round"), "a round top")
        take(form)

    assert {finding.check for finding in fuzz(formed(take), cases=20).failures} == {"memory"}
    assert fuzz(formed(ask_first), cases=20).findings == ()


def test_a_slow_case_is_a_failure(post, monkeypatch):
    monkeypatch.setattr(_fuzz, "SLOW_SECONDS", -1)
    assert {finding.check for finding in fuzz(post, cases=1).failures} == {"time"}
