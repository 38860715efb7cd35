import json
from pathlib import Path

import numpy as np
import pytest

from tools.landscapes.village import follow_walkthrough


@pytest.mark.slow
def test_the_manuals_village_is_built():
    follow_walkthrough(Path.cwd(), "-o", "village.json")
    record = json.loads(Path("village.json").read_text())
    (x, level, z), lane = record["sites"]["village"]["position"], np.array(record["paths"]["lane"]["points"])
    on_site = [
        one for one in record["placements"] if (np.abs(np.subtract(one["position"][::2], (x, z))) < (20, 15)).all()
    ]
    assert sorted(record["assets"][one["asset"]]["preset"] for one in on_site) == ["cherry", *["cottage.vox"] * 3]
    assert {one["position"][1] for one in on_site} == {level}
    assert np.linalg.norm(lane[-1] - record["sites"]["camp"]["position"]) < 12
    assert 'name="cottage-1"' in Path("village.tscn").read_text()
