"""A visit to a world in Godot: views, questions and walks."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from tools.engines.godot import run_script

from .standing import Cost, Frame, View

Place = Sequence[float]


class Visit(NamedTuple):
    """What `visit.gd` found."""

    frames: list[Frame]
    answers: list[dict[str, Any]]
    """For each place: its `ground`, `water` and `biome`; the top of what is `solid`; and if its bed `is_in_water`."""
    walks: list[dict[str, Any]]
    """For each: how many of its `points` were `reached`, its `end`, and the `deepest` that the feet sank.

    `milliseconds` are those of the median frame and of the 99th percentile, without drawing.
    """
    sites: list[str]


def visit(
    project: Path,
    views: Sequence[View] = (),
    *,
    places: Sequence[Place] = (),
    walks: Sequence[str | Sequence[Place]] = (),
    size: tuple[int, int] = (320, 180),
    renderer: str = "forward_plus",
    folder: str = "",
    quality: float = 1,
) -> Visit:
    """Play the world that lies in some folder of a project. Any error or warning that Godot prints is a failure."""
    orders = {"scene": f"res://{folder}world/play/play.tscn", "quality": quality, "places": places, "walks": walks}
    (project / "visit.json").write_text(json.dumps(orders | {"views": [view._asdict() for view in views]}))
    shutil.copy(Path(__file__).with_name("visit.gd"), project)
    run_script(project, "visit.gd", size if views else None, renderer=renderer, frames_a_second=60)
    found = json.loads((project / "found.json").read_text("utf-8"))
    pictures = (Image.open(project / f"{place}.png").convert("RGB") for place in range(len(views)))
    frames = [
        Frame(picture, facts["ground"], Cost(*facts["seen"]), Cost(*facts["shadows"]), facts["nodes"], facts["seconds"])
        for picture, facts in zip(pictures, found["frames"], strict=True)
    ]
    return Visit(**found | {"frames": frames})
