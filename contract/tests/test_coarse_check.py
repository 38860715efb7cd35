"""The engine makes the coarse models, so here it is the reduction that is broken."""

from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_contract import fuzz, verify


@pytest.fixture
def tree(post):
    """A thin trunk, 4 m high, under an airy crown 5 m wide."""

    def build(params, rng):
        data = np.zeros((50, 70, 50), np.uint8)
        data[:, 40:, ::2] = 3 * (rng.random((50, 30, 25)) < 0.9)
        data[:, 40::3] = 3
        data[24:26, :60, 24:26] = 1
        return vx.Design(vx.DenseModel(data, post.roles, (25, 0, 25)))

    return replace(post, build=build, presets={"plain": post.presets["plain"]})


def test_a_tree_passes(tree):
    assert verify(tree).findings == ()


def lose_the_crown(data):
    data[:10] = 0


def bury_the_trunk(data):
    data[:, :3] = 3


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: data.fill(0), "no voxels"),
        (lambda data: data[:, 5].fill(0), "6-connected"),
        (lambda data: data[:, :1].fill(0), "trunk is missing"),
        (bury_the_trunk, "trunk is missing or hidden"),
        (lose_the_crown, "outline is lost: along x"),
        (lambda data: data[:, -2:].fill(0), "outline is lost: along y"),
    ],
)
def test_a_damaged_coarse_model(tree, monkeypatch, damage, complaint):
    coarsen = vx.coarsen

    def damaged(model, scale):
        coarse = coarsen(model, scale)
        if scale == 5:
            damage(coarse.data)
        return coarse

    monkeypatch.setattr(vx, "coarsen", damaged)
    (finding,) = verify(tree).findings
    assert finding.check == "coarse"
    assert finding.message.startswith("At scale 5: ")
    assert complaint in finding.message


@pytest.mark.parametrize("broken", vx.COARSE_SCALES)
def test_random_cases_reach_every_coarse_scale(post, monkeypatch, broken):
    coarsen = vx.coarsen

    def emptied(model, scale):
        coarse = coarsen(model, scale)
        coarse.data *= scale != broken
        return coarse

    monkeypatch.setattr(vx, "coarsen", emptied)
    assert {finding.message for finding in fuzz(post, cases=12).failures} == {
        f"At scale {broken}: The model has no voxels."
    }
