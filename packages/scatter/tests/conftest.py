"""A generator of plain shapes, so that a landscape takes a moment and what it must look like is known."""

from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx

ROLES = (
    vx.Role("bark", "Bark", (0.4, 0.3, 0.2), "wood"),
    vx.Role("leaf", "Leaf", (0.2, 0.5, 0.2), "leaf"),
    vx.Role("stone", "Stone", (0.5, 0.5, 0.5), "stone"),
    vx.Role("blade", "Blade", (0.4, 0.7, 0.2), "grass"),
)
# Each is a list of boxes in tenths of a metre: a role's number, then the spans along x, y and z.
SHAPES = {
    "lollipop": [(1, 17, 23, 0, 30, 17, 23), (2, 0, 40, 30, 50, 0, 40)],
    "beam": [(3, 0, 30, 0, 10, 0, 6)],
    "sprig": [(4, 0, 2, 0, 5, 0, 2)],
}


@dataclass(frozen=True)
class Params:
    shape: str = vx.choice("lollipop", tuple(SHAPES), label="Shape", help="Which.")
    season: str = vx.choice("summer", ("spring", "summer", "autumn", "winter"), label="Season", help="When.")


def build(params, rng):
    boxes = np.array(SHAPES[params.shape])
    data = np.zeros(boxes[:, 2::2].max(axis=0), np.uint8)
    for value, x0, x1, y0, y1, z0, z1 in boxes:
        data[x0:x1, y0:y1, z0:z1] = value
    hints = {"minecraft": {"plant": "grass"}} if params.shape == "sprig" else {}
    return vx.Design(vx.DenseModel(data, ROLES, (data.shape[0] / 2, 0, data.shape[2] / 2)), meta=hints)


@pytest.fixture(autouse=True)
def toys(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOXOLITH_STORE", str(tmp_path_factory.mktemp("store")))
    generator = vx.Generator(
        id="test/toys",
        name="Toys",
        version="1.0.0",
        kind="toy",
        description="Boxes.",
        roles=ROLES,
        presets={shape: Params(shape) for shape in SHAPES},
        build=build,
    )
    vx.register(generator)
    yield
    vx.unregister(generator.id)


@pytest.fixture
def scene():
    """A scene with a rule of every kind."""
    return {
        "grove_size": 15,
        "ground": {
            "relief": 3,
            "hill_size": 25,
            "water": 0.75,
            "scale": 4,
            "surfaces": {
                "turf": {"colors": ["#508030", "#609040"], "substance": "grass", "block": "grass_block"},
                "litter": {"colors": ["#604020"], "block": "podzol", "shade": [0.5, 1]},
            },
        },
        "layers": {
            "sprigs": {"species": ["sprig"], "density": 60, "shade": [0.3, 1], "scale": 10},
            "trees": {"species": ["lollipop"], "density": 8, "spacing": 3, "grove": [0.3, 1], "scale": 5},
            "beams": {"species": ["beam"], "density": 15, "near": "trees", "within": 6, "scale": 5},
        },
    }


@pytest.fixture
def world():
    """A small world with a lake, rivers and two biomes."""
    turf = {"colors": ["#508030"], "substance": "grass", "block": "grass_block"}
    return {
        "map_size": [300, 260],
        "land": {"catchment": 0.5, "lakes": 13, "lake_size": 40, "treeline": 45},
        "ground": {"relief": 60, "hill_size": 130, "ledges": 8, "stream_width": 8, "scale": 4},
        "biomes": {
            "wood": {
                "extends": False,
                "surfaces": {"turf": turf},
                "layers": {
                    "trees": {"species": ["lollipop"], "variants": 3, "sizes": [0.8, 2], "density": 3, "spacing": 3},
                    "sprigs": {"species": ["sprig"], "density": 20, "shade": [0.3, 1], "scale": 10},
                },
            },
            "stones": {
                "extends": False,
                "moisture": [0.6, 1],
                "surfaces": {"gravel": {"colors": ["#909090"], "block": "gravel"}},
                "layers": {"beams": {"species": ["beam"], "density": 3, "scale": 5}},
            },
        },
    }


@pytest.fixture
def level():
    """Flat land with a river along z at x = 50, a path that bridges it, and a tree and a beam on either bank."""
    x = np.arange(101)
    bed = np.clip((np.abs(x - 50) - 3) / 4, 0, 1)
    Image.fromarray(np.tile((bed * 65535).astype(np.uint16), (101, 1))).save("river.png")
    return {
        "ground": {"height_map": "river.png", "heights": [1.6, 4], "water": 3.5, "scale": 4},
        "sites": {"camp": {"at": [20, 60], "size": [6, 6]}},
        "paths": {"way": {"through": ["camp", [80, 70]], "crossing": "bridge"}},
        "props": {"tree": {"model": "lollipop", "at": [20, 20]}, "beam": {"model": "beam", "at": [80, 20], "yaw": 90}},
    }
