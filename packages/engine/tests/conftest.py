"""A tiny generator, and a process that knows of no other."""

import os
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_engine import _discovery

ROLES = (vx.Role("wall", "Wall", (0.5, 0.5, 0.5), "stone"), vx.Role("ivy", "Ivy", (0, 0.5, 0), "leaf", loose=True))


@dataclass(frozen=True)
class Base:
    lean_deg: float = vx.number(0, -45, 45, 0.5, label="Lean")


@dataclass(frozen=True)
class Shape:
    height: int = vx.integer(12, 4, 300, label="Height", help="in voxels")
    base: Base = Base()
    width: int = 3


@dataclass(frozen=True)
class Look:
    season: str = vx.choice("summer", ("spring", "summer", "late autumn"), label="Season")
    ivy_cover: float = vx.number(0.2, 0, 0.4, 0.01, label="Ivy")
    wear: float = vx.number(0.5, 0, 1, label="Wear", group="Age")
    roofed: bool = vx.toggle(True, label="Roof")


@dataclass(frozen=True)
class TowerParams:
    shape: Shape = Shape()
    look: Look = Look()


def build_tower(params, rng):
    size = (params.shape.width, params.shape.height, params.shape.width)
    data = (1 + (rng.random(size) < params.look.ivy_cover)).astype(np.uint8)
    model = vx.DenseModel(data, ROLES, (size[0] / 2, 0, size[2] / 2))
    return vx.Design(model, stats={"ivy": int((data == 2).sum())}, meta={"season": params.look.season})


def refine_tower(design, k, rng):
    native = design.model
    vx.check_budget(native.data.size * k**3 / vx.BRICK**3)
    data = native.data.repeat(k, 0).repeat(k, 1).repeat(k, 2)
    data[rng.random(data.shape) < 0.1] = 2
    return vx.DenseModel(data, ROLES, [k * place for place in native.anchor], 10 * k).to_sparse()


TOWER = vx.Generator(
    id="test/tower",
    name="Tower",
    version="1.2.0",
    description="A tower with ivy.",
    kind="building",
    roles=ROLES,
    presets={"keep": TowerParams(), "wide ruin": TowerParams(Shape(height=6, width=5), Look(ivy_cover=0.333))},
    build=build_tower,
    refine=refine_tower,
    scales=(10, 20, 50),
)


@pytest.fixture
def tower(monkeypatch):
    """The tower, registered where nothing is installed. Whatever a test registers is forgotten after it."""
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({}, {}, {}))
    monkeypatch.setattr(_discovery, "_registered", {})
    vx.register(TOWER)
    return TOWER


@pytest.fixture
def start_python(tmp_path):
    """Start a script in a fresh process that can import from `tmp_path`."""

    def start(script, **variables):
        inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        env = {**inherited, "PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1", **variables}
        return subprocess.Popen([sys.executable, "-c", script], env=env, stdout=subprocess.PIPE, text=True)

    return start


@pytest.fixture
def run_python(start_python):
    """Run such a script to its end, and give what it printed."""

    def run(script, **variables):
        with start_python(script, **variables) as process:
            output, _ = process.communicate(timeout=120)
        assert process.returncode == 0
        return output.strip()

    return run
