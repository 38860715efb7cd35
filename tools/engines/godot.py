"""Godot 4, on a virtual screen: it imports a folder as a project, and tells what arrived."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PIL import Image

from . import MissingEngineError

FRAMES_A_SECOND = 4
"""Time passes by frames, not by the clock, so the wind is the same in every run."""
_PATIENCE = 900  # seconds; a script that fails never quits

Point = Sequence[float]


class Shot(NamedTuple):
    """A picture to take, in sunlight or else in flat colours, some `frames` after the last."""

    eye: Point
    target: Point
    lit: bool = True
    sky: str = "#000000"
    frames: int = 2


class Job(NamedTuple):
    """What to do with one scene. A ray is a start and an end."""

    shots: Sequence[Shot] = ()
    rays: Sequence[tuple[Point, Point]] = ()
    is_resaved: bool = False
    """Whether a script first loads it and saves it again, twice over."""


class Arrival(NamedTuple):
    """A scene as Godot has it."""

    nodes: list[dict[str, Any]]
    hits: list[list[float] | None]
    """Where each ray met a body."""
    pictures: list[Image.Image]
    drawn: list[dict[str, int]]
    """The `triangles` and the draw `calls` in each picture."""


def find_godot() -> str:
    """Give the program that `GODOT` names, or else the one on `PATH`."""
    if (program := shutil.which(os.environ.get("GODOT") or "godot")) is None:
        raise MissingEngineError("no Godot 4: put it on PATH or in GODOT; on Debian, run `python -m tools.godot`")
    if shutil.which("xvfb-run") is None:
        raise MissingEngineError("no xvfb-run, which gives Godot a screen: install xvfb and xauth")
    return program


def run_godot(
    project: Path, jobs: Mapping[str, Job], *, size: tuple[int, int] = (400, 400), settings: str = ""
) -> dict[str, Arrival]:
    """Import the files in a folder, and do the job of each. `settings` are lines of `project.godot`.

    Any error or warning that Godot prints is a failure.
    """
    (project / "project.godot").write_text(f"config_version=5\n{settings}")
    for script in ("probe.gd", "resave.gd"):
        shutil.copy(Path(__file__).with_name(script), project)
    with TemporaryDirectory() as scratch:
        files = {
            name: [Path(scratch, f"{place}-{shot}.png") for shot in range(len(job.shots))]
            for place, (name, job) in enumerate(jobs.items())
        }
        (project / "jobs.json").write_text(json.dumps({name: _orders(job, files[name]) for name, job in jobs.items()}))
        run_headless(project, "--import")
        if resaved := [name for name, job in jobs.items() if job.is_resaved]:
            for _ in range(2):
                run_headless(project, "--script", "resave.gd", "--", *resaved)
        run_script(project, "probe.gd", size)
        pictures = {name: [Image.open(path).convert("RGB") for path in paths] for name, paths in files.items()}
    found = json.loads((project / "found.json").read_text("utf-8"))
    return {name: Arrival(pictures=pictures[name], **found[name]) for name in jobs}


def _orders(job: Job, files: Sequence[Path]) -> dict[str, object]:
    shots = [shot._asdict() | {"file": str(file)} for shot, file in zip(job.shots, files, strict=True)]
    return {"rays": job.rays, "shots": shots}


def run_script(
    project: Path,
    script: str,
    size: tuple[int, int] | None,
    *,
    renderer: str = "gl_compatibility",
    frames_a_second: int = FRAMES_A_SECOND,
) -> None:
    """Run one of a project's scripts on a virtual screen of some size, or else without a screen."""
    options = ["--fixed-fps", str(frames_a_second), "--script", script]
    if size is None:
        run_headless(project, *options)
    else:
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2560x1440x24"]
        _run(screen, project, ["--rendering-method", renderer, "--resolution", "{}x{}".format(*size), *options])


def run_headless(project: Path, *options: str) -> None:
    """Run Godot on a project without a screen."""
    _run([], project, ["--headless", *options])


def _run(screen: Sequence[str], project: Path, options: Sequence[str]) -> None:
    """Run Godot with settings of its own, and leave the user's alone. Any error or warning is a failure."""
    command = [*screen, find_godot(), "--path", str(project), "--audio-driver", "Dummy", *options]
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(project.resolve() / ".home"))
    done = subprocess.run(command, env=os.environ | folders, capture_output=True, text=True, timeout=_PATIENCE)
    lines = (done.stdout + done.stderr).splitlines()
    # A virtual screen has no V-Sync.
    complaints = [line for line in lines if ("ERROR" in line or "WARNING" in line) and "V-Sync" not in line]
    if done.returncode or complaints:
        raise RuntimeError("Godot complained:\n" + "\n".join(lines))
