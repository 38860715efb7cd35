from pathlib import Path

import numpy as np
import pytest

from tools.landscapes.standing import View, stand_in
from voxolith_scatter import scatter


def test_a_player_stands_on_the_floor_and_far_things_are_lighter(scene, engine_needed):
    landscape = scatter(scene, seed=3, area=(24, 16), origin=(5, -8))
    landscape.save("land.tscn")
    views = [View(8, 6, -60, -25), View(27, -3, 90, -25), View(17, 400, 0)]
    with engine_needed():
        first, second, far = stand_in(Path("land.tscn"), views, (160, 90))
    heights = landscape.record()["ground"]["heights"]
    assert [first.ground, second.ground] == pytest.approx([heights[14][3], heights[5][22]], abs=0.01)
    red, green, blue = np.median(np.asarray(second.picture)[45:], axis=(0, 1))
    assert max(red, green) > blue  # land, not sky
    assert 0 < far.seen.triangles < first.seen.triangles / 2
