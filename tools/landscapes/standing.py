"""Views from eye height in a landscape's `.tscn`, and what Godot draws for each."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from tools.engines.godot import run_script


class View(NamedTuple):
    """Where to stand, in metres, and where to look, in degrees. A yaw of 0 looks along -z."""

    x: float
    z: float
    yaw: float
    pitch: float = 0
    height: float = 1.7
    """Of the eye, above the ground."""


class Cost(NamedTuple):
    """What one pass of a frame draws."""

    triangles: int
    calls: int


class Frame(NamedTuple):
    """A view, as Godot drew it."""

    picture: Image.Image
    ground: float
    """The height at which a ray met the floor's collider, or 0 beyond its edge."""
    seen: Cost
    shadows: Cost
    nodes: int
    seconds: float = 0
    """Since the scene began to load."""


def stand_in(scene: Path, views: Sequence[View], size: tuple[int, int]) -> list[Frame]:
    """Draw some views on a virtual screen. Any error or warning that Godot prints is a failure."""
    with TemporaryDirectory() as scratch:
        project = Path(scratch)
        shutil.copy(scene, project / "land.tscn")
        shutil.copy(Path(__file__).with_name("stand.gd"), project)
        (project / "project.godot").write_text("config_version=5\n")
        (project / "views.json").write_text(json.dumps([view._asdict() for view in views]))
        run_script(project, "stand.gd", size)
        found = json.loads((project / "found.json").read_text("utf-8"))
        pictures = [Image.open(project / f"{place}.png").convert("RGB") for place in range(len(views))]
    return [
        Frame(picture, facts["ground"], Cost(*facts["seen"]), Cost(*facts["shadows"]), facts["nodes"], facts["seconds"])
        for picture, facts in zip(pictures, found, strict=True)
    ]
