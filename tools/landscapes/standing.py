"""Views from eye height in a landscape's `.tscn`, and what Godot draws for each."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from tools.engines.godot import find_godot

_PATIENCE = 900  # seconds; a script that fails never quits


class View(NamedTuple):
    """Where to stand, in metres, and where to look, in degrees. A yaw of 0 looks along -z."""

    x: float
    z: float
    yaw: float
    pitch: float = 0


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


def stand_in(scene: Path, views: Sequence[View], size: tuple[int, int]) -> list[Frame]:
    """Draw some views on a virtual screen. Any error or warning that Godot prints is a failure."""
    with TemporaryDirectory() as scratch:
        project = Path(scratch)
        shutil.copy(scene, project / "land.tscn")
        shutil.copy(Path(__file__).with_name("stand.gd"), project)
        window = f"[display]\nwindow/size/viewport_width={size[0]}\nwindow/size/viewport_height={size[1]}\n"
        (project / "project.godot").write_text(f"config_version=5\n{window}")
        (project / "views.json").write_text(json.dumps([view._asdict() for view in views]))
        _run_godot(project)
        found = json.loads((project / "found.json").read_text("utf-8"))
        pictures = [Image.open(project / f"{place}.png").convert("RGB") for place in range(len(views))]
    return [
        Frame(picture, facts["ground"], Cost(*facts["seen"]), Cost(*facts["shadows"]))
        for picture, facts in zip(pictures, found, strict=True)
    ]


def _run_godot(project: Path) -> None:
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2048x1280x24"]
    options = ["--audio-driver", "Dummy", "--rendering-driver", "opengl3", "--fixed-fps", "4", "--script", "stand.gd"]
    own_settings = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(project))
    command = [*screen, find_godot(), "--path", str(project), *options]
    done = subprocess.run(command, env=os.environ | own_settings, capture_output=True, text=True, timeout=_PATIENCE)
    lines = (done.stdout + done.stderr).splitlines()
    # A virtual screen has no V-Sync.
    if done.returncode or any(("ERROR" in line or "WARNING" in line) and "V-Sync" not in line for line in lines):
        raise RuntimeError("Godot complained:\n" + "\n".join(lines))
