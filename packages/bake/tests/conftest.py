"""Kit files, and an installed generator that can fail, crash or hang in whichever process runs it."""

import importlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import voxolith_engine as vx
from packages.cli.tests.conftest import run, site, tower  # noqa: F401 - many of these tests go through the command
from voxolith_bake._kit import read_kit
from voxolith_bake._make import make
from voxolith_bake._run import bring_up_to_date

SOURCE = """
import os, time
from dataclasses import replace
from pathlib import Path

from towers_for_cli_tests import TOWER


def build(params, rng):
    if params.shape.height == 13:
        raise RuntimeError("unlucky")
    if params.shape.height == 14:
        os._exit(7)
    trap = Path(os.environ.get("FOLLY_TRAP", "no trap"))
    if params.shape.height == 15 and trap.exists():
        trap.write_text(str(os.getpid()))
        while True:
            time.sleep(0.01)
    return TOWER.build(params, rng)


VERSION = os.environ.get("FOLLY_VERSION", "1.0.0")
FOLLY = replace(TOWER, id="test/folly", version=VERSION, presets={"folly": TOWER.presets["keep"]}, build=build)
"""


@pytest.fixture(scope="session")
def follies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("follies")
    (folder / "follies_for_bake_tests.py").write_text(SOURCE)
    info = folder / "follies-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: follies\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[voxolith.generators]\nfolly = follies_for_bake_tests:FOLLY\n")
    return folder


@pytest.fixture(autouse=True)
def folly(follies, tower, monkeypatch):  # noqa: F811
    monkeypatch.syspath_prepend(follies)
    generator = importlib.import_module("follies_for_bake_tests").FOLLY
    vx.register(generator)
    return generator


@pytest.fixture
def launch(site, follies, tmp_path):  # noqa: F811
    """Start a Python module as a process in which both generators are installed, and end it after the test."""
    processes = []

    def launch_module(line, cwd=None, **variables):
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [site, follies])), **variables}
        log = tmp_path / f"process-{len(processes)}.log"
        with log.open("w") as file:
            command = [sys.executable, "-m", *line.split()]
            processes.append(subprocess.Popen(command, env=env, cwd=cwd, stdout=file, stderr=file))
        processes[-1].log = log
        return processes[-1]

    yield launch_module
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def until():
    """Wait for `find()` to give something, and give that."""

    def wait_for(find):
        deadline = time.monotonic() + 120
        while not (found := find()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return found

    return wait_for


@pytest.fixture
def trap(tmp_path):
    """While this file exists, a folly 15 voxels high writes its process's id there and hangs."""
    path = tmp_path / "trap"
    path.touch()
    return path


@pytest.fixture
def kit():
    return lambda text: Path("kit.toml").write_text(text, encoding="utf-8")


@pytest.fixture
def bake_here():
    """Bake without starting processes, and give the report."""

    def runner(jobs, folder):
        yield from ((job, make(job, folder, vx.DEFAULT_MEMORY_BUDGET)) for job in jobs)

    return lambda kit="kit.toml", force=False: bring_up_to_date(
        Path("out"), read_kit(kit), runner, force=force, on_failure=None
    )


@pytest.fixture
def manifest():
    return lambda folder="out": json.loads(Path(folder, "manifest.json").read_text())


@pytest.fixture
def contents():
    def read_all(folder):
        files = [path for path in Path(folder).rglob("*") if path.is_file() and path.name != "lock"]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return read_all
