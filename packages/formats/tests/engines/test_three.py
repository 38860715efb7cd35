"""What arrives in three.js."""

import numpy as np
import pytest

import voxolith_engine as vx
from tools.engines.costs import costs_of
from tools.engines.three import open_three, share_that_differs
from voxolith_formats import save

VIEW = ((0, 10, 36), (0, 10, 0))


@pytest.fixture(scope="module")
def three(engine_needed):
    with engine_needed(), open_three() as page:
        yield page


@pytest.fixture(scope="module")
def oak_files(oak, tmp_path_factory):
    return save(oak, tmp_path_factory.mktemp("three") / "oak.glb", game=True)


@pytest.mark.parametrize("preset", ["oak", "boulder"])  # drawing all in software would take many minutes
def test_light_meshes_look_like_the_full_one_in_one_draw_call(three, tmp_path, preset):
    costs = costs_of(vx.generate(preset, seed=1), three, tmp_path)
    assert (costs["cutout"].calls, costs["opaque"].calls) == (1, 1)
    assert costs["cutout"].differing < 0.03
    assert costs["opaque"].differing < 0.01


def test_the_oak_arrives_at_its_size_in_metres(three, oak, oak_files, box_of):
    arrived = three.load(oak_files[0])
    assert np.array([arrived["low"], arrived["high"]]) == pytest.approx(box_of(oak), abs=1e-4)
    assert arrived["names"] == ["oak"]


def test_coarser_levels_are_lighter_and_keep_the_outline(three, oak_files):
    drawings = []
    for path in oak_files[:3]:
        three.load(path)
        drawings.append(three.draw(*VIEW))
    fine, *coarse = (np.asarray(drawing.picture)[..., 3] > 0 for drawing in drawings)
    assert min((fine & level).sum() / (fine | level).sum() for level in coarse) > 0.75
    assert drawings[0].triangles > 2 * drawings[1].triangles > 4 * drawings[2].triangles


def test_one_ray_hits_the_trunk_and_one_passes_under_the_crown(three, oak_files, oak_rays):
    three.load(oak_files[3])
    trunk, under = (three.ray(*ray) for ray in oak_rays)
    assert -1.5 < trunk[0] < -0.2
    assert under is None


@pytest.mark.parametrize("mesh", ["roles", "opaque", "cutout"])
def test_every_colour_arrives(three, chart, tmp_path, mesh):
    three.load(*save(chart.entity, tmp_path / "chart.glb", mesh=mesh, wind=True))
    assert chart.error_in(three.draw(chart.eye, chart.target, lit=False).picture) <= 1


def test_wind_moves_the_crown_and_not_the_foot(three, oak_files):
    three.load(oak_files[0])
    before, after = (three.draw(*VIEW, lit=False, time=time).picture for time in (0, 1.5))
    left, top, right, bottom = before.getbbox()
    crown, foot = (left, top, right, (top + bottom) // 2), (left, bottom - 6, right, bottom)
    assert share_that_differs(before.crop(crown), after.crop(crown)) > 0.3
    assert share_that_differs(before.crop(foot), after.crop(foot)) < 0.05


def test_wind_keeps_shadows_as_they_were(three, oak_files):
    three.load(oak_files[2])
    still, bent = (np.asarray(three.draw(*VIEW, shadows=True, time=time).picture) for time in (None, 0))
    assert bent[bent[..., 3] > 0].mean(axis=0) == pytest.approx(still[still[..., 3] > 0].mean(axis=0), rel=0.03)
