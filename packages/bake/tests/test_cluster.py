"""Baking on real Dask scheduler and worker processes, all on loopback."""

import json
import socket
import sys
from pathlib import Path

import pytest

from voxolith_bake._tasks import _cluster

KIT = """formats = ["vox", "glb", "schem", "npz", "png", "obj"]
[[asset]]
name = "folly"
vary.shape.height = [8, 9, 15, 16, 17, 18]
"""
QUIET = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def scheduler(launch, until):
    process = launch(f"dask scheduler {QUIET} --port 0 --scheduler-file scheduler.json")
    file = Path("scheduler.json")
    until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
    process.address = json.loads(file.read_text())["address"]
    return process


@pytest.fixture
def add_worker(scheduler, launch, tmp_path_factory):
    def start_worker(**variables):
        """Each has a folder of its own, so that no relative path can work by luck."""
        line = f"dask worker {scheduler.address} {QUIET} --nthreads 1 --no-nanny --local-directory ."
        return launch(line, cwd=tmp_path_factory.mktemp("worker"), **variables)

    return start_worker


@pytest.mark.slow
def test_the_files_are_a_local_bakes_though_a_worker_is_killed(
    run, kit, scheduler, add_worker, launch, trap, until, contents
):
    kit(KIT)
    doomed = add_worker(FOLLY_TRAP=str(trap))
    baking = launch(f"voxolith_cli bake kit.toml -o cluster --scheduler {scheduler.address}")
    until(trap.read_text)
    add_worker()
    doomed.kill()
    assert baking.wait(120) == 0, baking.log.read_text()
    assert run("bake kit.toml -o local").status == 0
    assert (
        len(contents("local")) == 6 * 8 + 6 + 2
    )  # the files and their companions, the thumbnails, the sheet and the manifest
    assert contents("cluster") == contents("local")


@pytest.mark.slow
def test_a_worker_with_another_version_is_an_error(kit, scheduler, add_worker, launch, until):
    kit(KIT)
    line = f"voxolith_cli bake kit.toml -o out --scheduler {scheduler.address}"
    early = launch(line)
    until(lambda: "has no workers" in early.log.read_text())
    add_worker(FOLLY_VERSION="2.0.0")
    assert early.wait(120) == 2  # the worker joined during this bake, and is there before the next
    late = launch(line)
    assert late.wait(120) == 2
    for baking in (early, late):
        assert "has test/folly 2.0.0, and this machine has 1.0.0." in baking.log.read_text()
    assert not list(Path("out").glob("folly*"))


@pytest.mark.slow
def test_a_worker_without_the_library_is_an_error(kit, scheduler, add_worker, launch, until, tmp_path):
    kit(KIT)
    Path("hiding").mkdir()
    Path("hiding/voxolith_bake.py").write_text("raise ModuleNotFoundError('not installed here')")
    baking = launch(f"voxolith_cli bake kit.toml -o out --scheduler {scheduler.address}")
    until(lambda: "has no workers" in baking.log.read_text())
    add_worker(PYTHONPATH=str(tmp_path / "hiding"))
    assert baking.wait(120) == 2
    assert "cannot run tasks: ModuleNotFoundError('not installed here')" in baking.log.read_text()


@pytest.mark.slow
def test_losing_the_scheduler_is_a_short_error(kit, scheduler, add_worker, launch, trap, until):
    kit(KIT.replace("8, 9, 15", "15"))
    add_worker(FOLLY_TRAP=str(trap))
    line = f"voxolith_cli bake kit.toml -o out --scheduler {scheduler.address}"
    baking = launch(line, DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="5s")
    until(trap.read_text)
    scheduler.kill()
    assert baking.wait(120) == 2
    assert "voxolith: Lost the Dask scheduler" in baking.log.read_text()
    assert "Traceback" not in baking.log.read_text()


def test_no_scheduler_at_the_address(run, kit, monkeypatch):
    kit(KIT)
    monkeypatch.setattr(_cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # it never listens
        status, _, err = run(f"bake kit.toml -o out --scheduler 127.0.0.1:{ours.getsockname()[1]}")
    assert status == 2
    assert "Cannot reach a Dask scheduler at 127.0.0.1:" in err


def test_without_dask_it_says_what_to_install(run, kit, monkeypatch):
    kit(KIT)
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("bake kit.toml -o out --scheduler 127.0.0.1:1")
    assert status == 2
    assert "install the package distributed" in err
