"""The shipped valley, at its full size, against the budgets of a world."""

from pathlib import Path

import pytest

from tools.engines.godot import find_godot
from tools.engines.three import open_chromium
from tools.landscapes.browsing import Site
from tools.landscapes.viewpoints import costly_views
from tools.landscapes.visiting import visit
from voxolith_scatter import scatter

pytestmark = pytest.mark.slow

SIZE = (160, 90)


@pytest.fixture(scope="module")
def valley(tmp_path_factory, engine_needed):
    with engine_needed():
        find_godot()
    folder, landscape = tmp_path_factory.mktemp("valley"), scatter("valley", seed=7, jobs=1)
    landscape.save(godot=folder / "game", web=folder / "site")
    return folder, costly_views(landscape.record())


def megabytes_in(folder: Path):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def check_budgets(frames):
    assert 500_000 < max(frame.seen.triangles for frame in frames) <= 2_500_000
    assert 50_000 < max(frame.shadows.triangles for frame in frames) <= 1_500_000
    assert max(frame.seen.calls + frame.shadows.calls for frame in frames) <= 500
    assert max(frame.nodes for frame in frames) <= 5000
    assert len(frames[0].picture.getcolors(1 << 20)) > 1000  # from the summit: in a wood, the eye may be inside a fir


def test_the_folders_are_small(valley):
    assert megabytes_in(valley[0] / "game/world") < 100
    assert megabytes_in(valley[0] / "site") < 50


@pytest.mark.parametrize("renderer", ["forward_plus", "gl_compatibility"])
def test_a_frame_in_godot(valley, renderer):
    folder, views = valley
    check_budgets(visit(folder / "game", views, size=SIZE, renderer=renderer).frames)


def test_a_frame_in_a_browser(valley):
    folder, views = valley
    with open_chromium() as browser:
        site = Site(browser.new_page(), folder / "site")
        site.open(is_still=True)
        check_budgets([site.frame(view, SIZE) for view in views])


def test_a_player_walks_from_the_camp_to_the_summit(valley):
    (walk,) = visit(valley[0] / "game", walks=["trail"]).walks
    assert walk["reached"] == walk["points"] > 2000
    assert walk["end"][1] > 200
    assert walk["deepest"] < 0.15
