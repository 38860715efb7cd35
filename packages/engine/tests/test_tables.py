from dataclasses import dataclass, field
from typing import Annotated

import pytest

import voxolith_engine as vx


@dataclass(frozen=True)
class Twig:
    fork_angle: Annotated[float, vx.between(0, 90)] = 30
    count: tuple[int, int] = (1, 2)

    def __post_init__(self):
        if self.count[0] > self.count[1]:
            raise vx.VoxolithError("count must rise.")


@dataclass(frozen=True)
class Bough:
    name: str
    weight: float = 1
    twigs: tuple[Twig, ...] = ()
    tip: Twig | None = None
    colors: dict[str, str] = field(default_factory=dict)
    named: dict[str, Twig] = field(default_factory=dict)


def test_a_table_becomes_objects_however_its_keys_are_spelt():
    table = {"Name": "a", "twigs": [{"Fork-Angle": 5, "count": [2, 3]}], "tip": {"forkAngle": 1.5}}
    assert vx.read_table(table, Bough) == Bough("a", 1, (Twig(5, (2, 3)),), Twig(1.5))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"name": 1}, "form.name: expected text, not a whole number."),
        ({}, "form: missing the key 'name'."),
        ({"name": "a", "twigs": [{}, {"fork_angle": 91}]}, "form.twigs[1].fork_angle: expected a number <= 90.0."),
        ({"name": "a", "tip": {"count": [3, 1]}}, "form.tip: count must rise."),
        ({"name": "a", "weight": float("nan")}, "form.weight: expected a number, not nan."),
        ({"name": "a", "colors": {"leaf": 3}}, "form.colors.leaf: expected text, not 3."),
        ({"name": "a", "named": {"low": {"fork_angle": 91}}}, "form.named.low.fork_angle: expected a number <= 90.0."),
        ({"name": "a", "NAME": "b"}, "form.name is given twice, once as 'NAME'."),
        (
            {"name": "a", "tip": {"cuont": 1}},
            "form.tip: Unknown key 'cuont'. Did you mean 'count'? Choose from: fork_angle, count.",
        ),
    ],
)
def test_a_mistake_is_one_line_that_names_the_key(table, message):
    with pytest.raises(vx.VoxolithError) as caught:
        vx.read_table(table, Bough, where="form")
    assert str(caught.value) == message


def test_unknown_keys_can_be_skipped_for_files_from_later_releases():
    assert vx.read_table({"name": "a", "new": 1, "tip": {"new": 2}}, Bough, ignore_unknown=True) == Bough(
        "a", tip=Twig()
    )


def test_a_message_is_one_line_that_cannot_steer_a_terminal():
    with pytest.raises(vx.VoxolithError) as caught:
        vx.read_table({"name": "a", "colors": {"é\x1b[2J\n\x9b\u202e": 3}}, Bough)
    assert str(caught.value) == r"colors.é\u001b[2J\u000a\u009b\u202e: expected text, not 3."
