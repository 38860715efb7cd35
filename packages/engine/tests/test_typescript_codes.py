"""Codes that Voxolith's TypeScript project wrote."""

import base64
import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import voxolith_engine as vx

LISTED = Path(os.environ.get("TYPESCRIPT_TABLES", ""), "share-codes.json")


@dataclass(frozen=True)
class Shape:
    height: int = vx.integer(4, 4, 40, label="")
    stem_radius: float = vx.number(1, 1, 6, 0.5, label="")
    cap_radius: float = vx.number(3, 3, 24, 0.5, label="")
    cap_height: float = vx.number(1.5, 1.5, 10, 0.5, label="")
    exponent: float = vx.number(1.6, 1.6, 6, 0.1, label="")
    roughness: float = vx.number(0, 0, 0.3, 0.01, label="")


@dataclass(frozen=True)
class Look:
    spots: float = vx.number(0, 0, 0.6, 0.05, label="")
    mottle: float = vx.number(0, 0, 1, 0.05, label="")


@dataclass(frozen=True)
class Mushroom:
    shape: Shape = Shape()
    species: str = vx.choice("fly agaric", ("fly agaric", "penny bun"), label="")
    look: Look = Look()


def check_both_ways(code, fingerprint, generator, seed, values):
    with pytest.warns(vx.VoxolithWarning) as caught:
        state = vx.decode(code)
    assert f"{state.preset!r} is assumed" in str(caught[0].message)
    assert (state.generator, state.seed) == (generator, seed)
    assert state.values == vx.resolve(generator).values | values  # parameters that they lack are the preset's
    assert vx.fingerprint(code) == fingerprint
    if len(caught) == 1:  # the versions agree, so our code must be theirs and then a tail
        theirs, ours = (base64.urlsafe_b64decode(text + "==") for text in (code, vx.encode(state)))
        assert ours.startswith(theirs)


@pytest.mark.parametrize(
    ("code", "fingerprint", "seed", "values"),
    [
        (
            "ARF2b3hvbGl0aC9tdXNocm9vbQUwLjEuMGoHKgoCDAUIBgAGCg",
            "478b913bd559",
            42,
            [14, 2, 9, 4, 2.4, 0.06, "fly agaric", 0.3, 0.5],
        ),
        (
            "ARF2b3hvbGl0aC9tdXNocm9vbQUwLjEuMGoHh53zxQQCAxwLGR0ABQc",
            "4c1e7fdc3391",
            1220333191,
            [6, 2.5, 17, 7, 4.1, 0.29, "fly agaric", 0.25, 0.35],
        ),
        (
            "ARF2b3hvbGl0aC9tdXNocm9vbQUwLjEuMGoH9RUeBQkQKggBChM",
            "d065b99e0c93",
            2805,
            [34, 3.5, 7.5, 9.5, 5.8, 0.08, "penny bun", 0.5, 0.95],
        ),
    ],
)
def test_a_mushrooms_code(tower, code, fingerprint, seed, values):
    mushroom = replace(tower, id="voxolith/mushroom", version="0.1.0", presets={"smallest": Mushroom()})
    vx.register(mushroom)
    paths = [spec.path for spec in mushroom.params]
    check_both_ways(code, fingerprint, mushroom.id, seed, dict(zip(paths, values, strict=True)))


@pytest.mark.parametrize(
    "listed", json.loads(LISTED.read_text()) if LISTED.exists() else [], ids=lambda listed: listed["fingerprint"]
)
def test_a_listed_code(listed):
    if listed["generator"] not in vx.discover().generators:
        pytest.skip("its generator is not installed")
    check_both_ways(**listed)
