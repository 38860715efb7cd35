from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest

import voxolith_engine as vx

pytestmark = pytest.mark.usefixtures("tower")


def test_specs_come_from_the_fields_in_order(tower):
    assert [(spec.path, spec.kind, spec.group) for spec in tower.params] == [
        ("shape.height", "int", "Shape"),
        ("shape.base.leanDeg", "number", "Shape"),
        ("look.season", "enum", "Look"),
        ("look.ivyCover", "number", "Look"),
        ("look.wear", "number", "Age"),
        ("look.roofed", "bool", "Look"),
    ]
    assert tower.params[0] == vx.ParamSpec("shape.height", "int", "Height", "in voxels", "Shape", 4, 300)


@pytest.mark.parametrize("path", ["look.ivyCover", "look.ivy_cover", "Look.Ivy-Cover", " look.ivycover "])
def test_a_path_has_several_spellings(tower, path):
    assert tower.param(path).path == "look.ivyCover"


def test_with_values_changes_only_what_is_named(tower):
    ruin = tower.presets["wide ruin"]
    changed = tower.with_values(ruin, {"shape.base.lean_deg": -3})
    assert changed == replace(ruin, shape=replace(ruin.shape, base=replace(ruin.shape.base, lean_deg=-3.0)))
    assert ruin.shape.base.lean_deg == 0


@pytest.mark.parametrize(
    ("path", "given", "meant"),
    [
        *(("shape.height", given, 20) for given in ("20", " +20 ", "2e1", 20.0, np.int16(20))),
        ("shape.height", 4, 4),
        ("shape.height", 300, 300),
        ("look.ivyCover", ".123", 0.123),
        ("look.ivyCover", 0, 0.0),
        ("look.ivyCover", -0.0, 0.0),
        ("look.ivyCover", Fraction(1, 4), 0.25),
        ("look.ivyCover", np.float64(0.1), 0.1),
        ("look.ivyCover", np.float32(0.4), 0.4),  # widened as it is, it would lie just over the maximum
        *(("look.season", given, "late autumn") for given in ("Late Autumn", "late-autumn", "LATE_AUTUMN")),
        *(("look.roofed", given, False) for given in ("no", "Off", " FALSE", "0", 0, False, np.False_)),
        *(("look.roofed", given, True) for given in ("yes", "on", "True", "1", 1, True, np.True_)),
    ],
)
def test_a_value_is_read_as_it_was_meant(path, given, meant):
    assert repr(vx.resolve("keep", values={path: given}).values[path]) == repr(meant)


NOT_NUMBERS = [float("nan"), float("inf"), "nan", "inf", "1e999", "", "1_0", "0,2", True, None, [5], np.ones(2), 1j]


@pytest.mark.parametrize(
    ("path", "given", "complaint"),
    [
        *(("shape.height", given, "whole number from 4 to 300") for given in [3, 301, 5.5, "5.5", *NOT_NUMBERS]),
        *(("look.ivyCover", given, "number from 0 to 0.4") for given in [-1e-9, 0.4000001, *NOT_NUMBERS]),
        pytest.param("look.ivyCover", 10**5000, "a huge number", id="huge"),
        pytest.param("look.ivyCover", [10**5000], "number from 0 to 0.4", id="huge in a list"),
        *(("look.roofed", given, "yes or no") for given in ["maybe", "", "-1", 2, 0.5, None, np.ones(2)]),
        ("look.season", "sumer", "Did you mean 'summer'. Choose from: spring, summer, late autumn"),
        ("look.season", 1, "Choose from: spring"),
        ("height", 5, "Did you mean 'shape.height'"),
        ("shape.width", 5, "Unknown parameter 'shape.width'"),
        ("shape", 5, "Unknown parameter"),
        (None, 5, "Unknown parameter None"),
    ],
)
def test_a_wrong_value_is_refused_with_its_range(path, given, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        vx.generate("keep", values={path: given})


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"presets": {}}, "at least one preset"),
        ({"scales": (20,)}, "10 and multiples"),
        ({"scales": (10, 25)}, "10 and multiples"),
        ({"refine": None}, "no refine function"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(tower, changes, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        replace(tower, **changes)


def test_a_range_is_written_without_rounding():
    assert vx.ParamSpec("n", "int", "N", "", "", 1, vx.MAX_SEED).range_text == "1 to 4294967295"
    assert vx.ParamSpec("x", "number", "X", "", "", 0.1 + 0.2, 1.2345678).range_text == "0.3 to 1.2345678"


def test_a_parameter_that_was_added_later_comes_last():
    @dataclass(frozen=True)
    class Params:
        newest: bool = vx.toggle(False, label="Newest", added=2)
        newer: int = vx.integer(1, 0, 2, label="Newer", added=1)
        old: float = vx.number(1, 0, 2, label="Old")

    names = dict.fromkeys(("id", "name", "version", "description", "kind", "build"), "")
    generator = vx.Generator(**names, roles=(), presets={"one": Params()})
    assert [spec.path for spec in generator.params] == ["old", "newer", "newest"]
