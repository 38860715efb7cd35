"""What is kept between runs, and work on other processes."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_scatter import scatter

STONES = {"species": ["pebbles"], "density": 4, "variants": 2}
WORLD = """map_size = [600, 600]
[land]
[ground]
relief = 60
stream_width = 8
[layers.stones]
species = ["pebbles"]
density = 4
variants = 3
"""


@pytest.fixture
def store():
    return Path(os.environ["VOXOLITH_STORE"])


def work_for(scene, **options):
    """Give the record, and how many steps each stage took."""
    steps = Counter()
    with vx.watch_progress(lambda progress: steps.update([progress.stage])):
        return scatter(scene, **{"seed": 1, "jobs": 1} | options).record(), steps


def test_a_second_run_makes_nothing_again(world):
    world["biomes"]["stones"]["layers"] = {"stones": STONES}
    del world["biomes"]["wood"]["layers"]
    (first, made), (second, again) = work_for(world), work_for(world)
    assert first == second
    assert (made["shaping the land"], made["growing"], made["placing"] > 0) == (1, 2, True)
    assert not again.keys() & {"shaping the land", "growing", "placing"}


def test_a_change_to_one_layer_grows_no_other_again():
    work_for({"layers": {"a": STONES, "b": STONES}})
    assert work_for({"layers": {"a": STONES | {"density": 5}, "b": STONES}})[1]["growing"] == 0
    assert work_for({"layers": {"a": STONES | {"sizes": [2, 2]}, "b": STONES}})[1]["growing"] == 2


def test_a_new_site_has_only_its_own_piece_placed_again(world):
    world |= {"map_size": [800, 500], "biomes": {}, "layers": {"stones": STONES}}
    assert work_for(world)[1]["placing"] >= 6
    assert work_for(world | {"sites": {"yard": {"at": [90, 90], "size": [6, 6]}}})[1]["placing"] == 1


def test_the_next_tile_meshes_nothing_again_and_gets_the_same_file(store, monkeypatch):
    def tile(x):
        scatter({"layers": {"stones": STONES}}, seed=1, area=(20, 20), origin=(x, 0)).save("tile.tscn")
        return Path("tile.tscn").read_bytes()

    expected = tile(20)
    shutil.rmtree(store)
    tile(0)
    monkeypatch.delattr("voxolith_formats._scenery._meshes.make_mesh")
    assert tile(20) == expected


def test_many_firm_layers_leave_an_edit_as_local_as_one_does(world):
    world |= {"map_size": [800, 500], "biomes": {}}
    world["layers"] = {f"beams{n}": {"species": ["beam"], "density": 0.01, "scale": 5} for n in range(50)}
    work_for(world)
    assert work_for(world | {"sites": {"yard": {"at": [90, 90], "size": [6, 6]}}})[1]["placing"] == 1


def test_a_generator_that_was_registered_by_hand_is_never_kept(scene):
    assert work_for(scene, area=(9, 9))[1]["growing"] == work_for(scene, area=(9, 9))[1]["growing"] == 3


@pytest.mark.parametrize("mishap", ["deleted", "cut", "flipped", "a file"])
def test_a_store_in_any_state_gives_the_same(store, mishap):
    scene = {"layers": {"stones": STONES}}
    expected = work_for(scene)[0]
    for path in store.iterdir():
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data if mishap == "flipped" else data[:50])
    if mishap in ("deleted", "a file"):
        shutil.rmtree(store)
    if mishap == "a file":
        store.write_text("in the way")
    record, steps = work_for(scene)
    assert (record, steps["growing"]) == (expected, 2)


def test_the_store_keeps_to_its_limit_and_to_its_own_files(store, monkeypatch):
    monkeypatch.setattr("voxolith_scatter._store.MOST_BYTES", 30_000)
    (store / "mine.txt").write_bytes(bytes(40_000))
    for seed in range(1, 9):
        work_for({"layers": {"stones": STONES}}, seed=seed)
    assert 10_000 < sum(path.stat().st_size for path in store.glob("*.voxolith")) <= 30_000
    assert (store / "mine.txt").exists()
    assert work_for({"layers": {"stones": STONES}}, seed=8)[1]["growing"] == 0


def command(store, *options):
    Path("world.toml").write_text(WORLD)
    line = [sys.executable, "-m", "voxolith_cli", "scatter", "world.toml", "--seed=1", *options]
    return subprocess.Popen(line, env=os.environ | {"VOXOLITH_STORE": store}, stdout=subprocess.DEVNULL)


def until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.slow
def test_workers_give_the_same_bytes_and_go_on_after_a_kill():
    assert command("alone", "--jobs=1", "-o", "alone.json").wait() == 0
    with command("killed", "--jobs=2", "-o", "workers.json") as process:
        until(lambda: len(list(Path("killed").glob("?" * 32 + ".voxolith"))) >= 3)
        process.kill()
    kept = {path: path.stat().st_ino for path in Path("killed").glob("?" * 32 + ".voxolith")}
    assert not Path("workers.json").exists()
    assert command("killed", "--jobs=2", "-o", "workers.json").wait() == 0
    assert Path("workers.json").read_bytes() == Path("alone.json").read_bytes()
    assert {path: path.stat().st_ino for path in kept} == kept


@pytest.mark.slow
def test_a_cluster_gives_the_same_bytes(tmp_path_factory):
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    dask, file = [sys.executable, "-m", "dask"], Path("scheduler.json")
    processes = [subprocess.Popen([*dask, "scheduler", *quiet, "--port", "0", "--scheduler-file", file])]
    try:
        until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        address = json.loads(file.read_text())["address"]
        worker = [*dask, "worker", address, *quiet, "--nthreads", "1", "--no-nanny", "--local-directory", "."]
        processes.append(subprocess.Popen(worker, cwd=tmp_path_factory.mktemp("worker")))
        assert command("cluster", "--scheduler", address, "-o", "cluster.json").wait() == 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert command("alone", "--jobs=1", "-o", "alone.json").wait() == 0
    assert Path("cluster.json").read_bytes() == Path("alone.json").read_bytes()


@pytest.mark.slow
def test_an_old_cpu_gives_the_same_bytes(monkeypatch):
    assert command("new", "-o", "new.json").wait() == 0
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    monkeypatch.setenv("NUMBA_CPU_FEATURES", "")
    monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", "AVX2 FMA3 AVX512F AVX512_SKX AVX512_ICL AVX512_SPR X86_V3 X86_V4")
    assert command("old", "--jobs=1", "-o", "old.json").wait() == 0
    assert Path("old.json").read_bytes() == Path("new.json").read_bytes()
