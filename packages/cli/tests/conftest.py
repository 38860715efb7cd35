"""A tiny installed generator, and ways to run the command on it in a scratch folder."""

import importlib
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from typing import NamedTuple

import pytest

import voxolith_engine as vx
from voxolith_cli import _console, main
from voxolith_engine import _discovery

SOURCE = """
import sys, time
from dataclasses import dataclass, replace

import numpy as np
import voxolith_engine as vx

ROLES = (vx.Role("shell", "Shell", (0.6, 0.6, 0.6), "stone"), vx.Role("core", "Core", (1, 0, 0), "wood"))


@dataclass(frozen=True)
class Shape:
    height: int = vx.integer(20, 4, 40, label="Height", help="in voxels")
    half_width: int = vx.integer(4, 2, 16, label="Half width")


@dataclass(frozen=True)
class Look:
    season: str = vx.choice("summer", ("spring", "summer", "autumn", "winter"), label="Season")
    wear: float = vx.number(0.5, 0, 1, 0.1, label="Wear")
    hollow: bool = vx.toggle(False, label="Hollow")


@dataclass(frozen=True)
class Params:
    shape: Shape = Shape()
    look: Look = Look()


def build(params, rng):
    half = params.shape.half_width
    data = np.ones((2 * half, params.shape.height, 2 * half), np.uint8)
    data[1:-1, 1:-1, 1:-1] = 0 if params.look.hollow else 2
    data[0, :, 0] = rng.random(params.shape.height) >= params.look.wear
    return vx.Design(vx.DenseModel(data, ROLES, (half, 0, half)), stats={"chips": (data[0, :, 0] == 0).sum()})


def refine(design, k, rng):
    native = design.model
    vx.check_budget(native.data.size * k**3 / 512)
    data = native.data.repeat(k, 0).repeat(k, 1).repeat(k, 2)
    data[data == 2] = 0
    return vx.DenseModel(data, ROLES, [k * place for place in native.anchor], 10 * k).to_sparse()


def never_ends(params, rng):
    print("started", file=sys.stderr, flush=True)
    while True:
        time.sleep(0.01)


TOWER = vx.Generator(
    id="test/tower", name="Tower", version="1.0.0", description="A square tower.", kind="building", roles=ROLES,
    presets={"keep": Params(), "low wall": Params(Shape(6, 12))}, build=build, refine=refine, scales=(10, 20, 50),
)
ENDLESS = replace(TOWER, id="test/endless", presets={"endless": Params()}, build=never_ends)
"""
ENTRY_POINTS = """[voxolith.generators]
tower = towers_for_cli_tests:TOWER
endless = towers_for_cli_tests:ENDLESS
ruin = no_such_towers:RUIN
"""


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "towers_for_cli_tests.py").write_text(SOURCE)
    info = folder / "towers-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: towers\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    return folder


@pytest.fixture(autouse=True)
def tower(site, monkeypatch, tmp_path):
    """The only generator that this process sees."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(site)
    generator = importlib.import_module("towers_for_cli_tests").TOWER
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({generator.id: generator}, {}, {}))
    monkeypatch.setattr(_discovery, "_registered", {})
    return generator


@pytest.fixture
def on_build(tower):
    """Have `hook()` called before each build of the tower."""

    def install(hook):
        def build(params, rng):
            hook()
            return tower.build(params, rng)

        vx.register(replace(tower, build=build))

    return install


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr(_console, "monotonic", lambda: 0.0)  # or a slow machine would add lines of progress

    def run_here(line, *words):
        status = main([*shlex.split(line), *words])
        out, err = capsys.readouterr()
        return Result(status, out, "".join(line for line in err.splitlines(True) if not line.startswith("Compiling")))

    return run_here


@pytest.fixture
def start(site):
    """Start the command as a process of its own, in which the towers are really installed."""

    def start_process(line, *python_options, stdout=subprocess.PIPE):
        command = [sys.executable, *python_options, "-m", "voxolith_cli", *shlex.split(line)]
        pipes = {"stdout": stdout, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(site)}, text=True, **pipes)

    return start_process
