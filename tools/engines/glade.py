"""The manual's picture from Godot: saved scenes, set on a lawn as anyone would place them."""

import math
import warnings
from pathlib import Path

import numpy as np
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import save

from .godot import Job, Shot, run_godot

_SIZE = (1000, 520)
_OVERSAMPLING = 2
_SHOT = Shot((0, 2.6, 36), (0, 8.5, 0), sky="#b4d2ea")
_NEAR = [
    ("oak", -7, 0),
    ("birch", 9, 4),
    ("spruce", 17, -6),
    ("boulder", 5, 12),
    ("bush", -9, 14),
    ("flowering", 9, 15),
]
_FAR_TREES, _TUFTS = ("oak", "spruce", "birch", "spruce"), ("meadow", "grass", "fern")
_LAWN = """
[sub_resource type="StandardMaterial3D" id="green"]
albedo_color = Color(0.33, 0.45, 0.22, 1)
[sub_resource type="PlaneMesh" id="lawn"]
material = SubResource("green")
size = Vector2(900, 900)
[node name="Glade" type="MeshInstance3D"]
mesh = SubResource("lawn")
"""


def draw_glade(project: Path) -> Image.Image:
    """Make a project in an empty folder, and draw it. The trees at the back are far enough for every level."""
    rng = np.random.default_rng(1)
    places = [
        *_NEAR,
        *((name, rng.uniform(-90, 90), rng.uniform(-130, -35)) for name in _FAR_TREES * 9),
        *((name, rng.uniform(-11, 11), rng.uniform(12, 28)) for name in _TUFTS * 25),
    ]
    text = "[gd_scene format=3]\n"
    for name in dict.fromkeys(name for name, _, _ in places):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*gets no collider")
            save(vx.generate(name, seed=1), project / f"{name}.tscn")
        text += f'[ext_resource type="PackedScene" path="res://{name}.tscn" id="{name}"]\n'
    text += _LAWN
    for number, (name, x, z) in enumerate(places):
        text += f'[node name="{name}{number}" parent="." instance=ExtResource("{name}")]\n'
        text += f"position = Vector3({x}, 0, {z})\nrotation = Vector3(0, {rng.uniform(0, math.tau)}, 0)\n"
    (project / "glade.tscn").write_text(text)
    size = (_SIZE[0] * _OVERSAMPLING, _SIZE[1] * _OVERSAMPLING)
    return run_godot(project, {"glade.tscn": Job([_SHOT])}, size=size)["glade.tscn"].pictures[0].reduce(_OVERSAMPLING)
