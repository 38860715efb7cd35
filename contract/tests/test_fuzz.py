import re
from dataclasses import replace

import pytest

import voxolith_engine as vx
from voxolith_contract import full, fuzz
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
