"""Baking on this machine: the files, what is skipped, and what happens when things go wrong."""

import hashlib
import json
import signal
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_bake import _overview
from voxolith_formats import load

KIT = 'formats = ["vox", "npz"]\n[[asset]]\nname = "folly"\n'


def test_the_manifest_describes_what_the_codes_rebuild(run, kit, manifest):
    kit('formats = ["npz", "png"]\nscales = [10, 5]\n[[asset]]\nname = "keep"\nvary.shape.height = [6, 9]')
    status, out, _ = run("bake kit.toml -o out/deep")
    assert status == 0
    assert "8 baked, 0 up to date, 0 failed" in out
    found = manifest("out/deep")
    assert (found["format"], found["version"], found["complete"]) == ("voxolith-bake", 1, True)
    assert found["files"][0]["size"] == [8, 6, 8]
    names = {".bake", "manifest.json", "overview.png", *(file["path"] for file in found["files"])}
    assert {path.name for path in Path("out/deep").iterdir()} == names
    for file in found["files"]:
        path, model = Path("out/deep", file["path"]), vx.generate(file["code"], voxels_per_metre=file["scale"]).model
        assert file["digest"] == hashlib.sha256(path.read_bytes()).hexdigest()
        assert (file["size"], file["anchor"]) == (list(model.size), list(model.anchor))
        assert file["voxel_digest"] == model.digest()
        assert path.suffix == ".png" or load(path).model.digest() == model.digest()


def test_files_are_those_of_generate(run, kit, bake_here):
    style = 'colors.shell = "#102030"\nsolid = true\noptions = { vertex_colors = true, blocks.shell = "tuff" }'
    kit(f'formats = ["glb", "png", "schem"]\nscales = [20]\n[[asset]]\nname = "keep"\n{style}')
    Path("blocks.toml").write_text('shell = "tuff"')
    bake_here()
    options = "--color shell=#102030 --solid --vertex-colors --blocks blocks.toml"
    assert run(f"generate keep --seed 1 --scale 20 {options} -o a.glb -o a.png -o a.schem").status == 0
    for suffix in ("glb", "png", "schem"):
        assert Path(f"out/keep_seed-1_20vpm.{suffix}").read_bytes() == Path(f"a.{suffix}").read_bytes()


def test_nothing_is_touched_when_all_is_up_to_date(kit, bake_here):
    kit(KIT)
    bake_here()
    before = {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path("out").glob("*.*") if path.is_file()}
    assert bake_here().baked == []
    assert {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in before} == before
    assert len(bake_here(force=True).baked) == 2


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("seeds = 2", ["folly_seed-2_10vpm.vox", "folly_seed-2_10vpm.npz"]),
        ('formats = ["vox", "npz", "schem"]', ["folly_seed-1_10vpm.schem"]),
        ('options.palette = "teardown"', ["folly_seed-1_10vpm.vox"]),
        ("set.look.wear = 0.9", ["folly_seed-1_10vpm.vox", "folly_seed-1_10vpm.npz"]),
        ('colors.core = "#000000"', ["folly_seed-1_10vpm.vox", "folly_seed-1_10vpm.npz"]),
    ],
)
def test_a_change_in_the_kit_bakes_only_what_it_affects(kit, bake_here, line, names):
    kit(KIT)
    bake_here()
    kit(KIT + line)
    assert bake_here().baked == names


def test_what_was_deleted_is_restored(kit, bake_here, contents):
    kit(KIT + "seeds = 2")
    bake_here()
    before = contents("out")
    Path("out/folly_seed-2_10vpm.npz").unlink()
    Path("out/overview.png").unlink()
    assert bake_here().baked == ["folly_seed-2_10vpm.npz"]
    assert contents("out") == before
    Path("out/manifest.json").write_text("{")
    with pytest.warns(vx.VoxolithWarning, match="is damaged"):
        bake_here()
    assert contents("out") == before | {"manifest.json.bak": b"{"}


def test_a_smaller_kit_keeps_the_models_and_drops_the_sheets(run, kit, bake_here, manifest, monkeypatch):
    monkeypatch.setattr(_overview, "_MODELS_PER_SHEET", 2)
    kit(KIT + "seeds = 3")
    bake_here()
    assert [sheet["path"] for sheet in manifest()["sheets"]] == ["overview.png", "overview-2.png"]
    with Image.open("out/overview.png") as first, Image.open("out/overview-2.png") as second:
        assert (first.width // 112, second.width // 112) == (2, 1)
    kit(KIT + "seeds = 2")
    bake_here()
    with Image.open("out/overview.png") as only:
        assert only.width // 200 == 2, "a kit of one sheet has larger pictures"
    assert len(manifest()["files"]) == 4
    assert Path("out/folly_seed-3_10vpm.vox").exists()
    assert not Path("out/overview-2.png").exists()
    assert "left in out: folly_seed-3_10vpm.npz and 1 more." in run("bake kit.toml -o out").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "my web app"}', "is not from a bake"),
        (json.dumps({"format": "voxolith-bake", "version": 2}), "has format version 2"),
    ],
)
def test_a_manifest_that_it_cannot_read_is_left_alone(run, kit, contents, text, message):
    kit(KIT)
    Path("out").mkdir()
    Path("out/manifest.json").write_text(text)
    status, _, err = run("bake kit.toml -o out")
    assert status == 2
    assert message in err
    assert contents("out") == {"manifest.json": text.encode()}


def test_the_rest_is_finished_when_some_fail(run, kit, manifest):
    kit(KIT + "vary.shape.height = [13, 14, 16, 17]")
    Path("out/folly_seed-1_height-17_10vpm.vox").mkdir(parents=True)
    status, out, err = run("bake kit.toml -o out --jobs 1")
    assert status == 1
    assert "3 baked, 0 up to date, 5 failed" in out
    assert "failed: folly_seed-1_height-13_10vpm: RuntimeError: unlucky\n" in err
    assert "failed: folly_seed-1_height-14_10vpm: Its process ended with status 7." in err
    assert "failed: folly_seed-1_height-17_10vpm: folly_seed-1_height-17_10vpm.vox is not from a bake" in err
    assert (manifest()["complete"], len(manifest()["files"]), len(manifest()["failures"])) == (False, 3, 5)


def test_a_model_too_large_for_its_share_gets_the_whole_budget(run, kit, manifest):
    # At scale 20 these ask for 8 * 8 * height * 2**3 bytes: 2 KB, 10 KB and 20 KB.
    kit('formats = ["npz"]\nscales = [20]\n[[asset]]\nname = "keep"\nvary.shape.height = [4, 20, 40]')
    status, _, err = run("bake kit.toml -o out --jobs 2 --memory-budget 12KB")
    assert status == 1
    assert [file["varied"]["shape.height"] for file in manifest()["files"]] == [4, 20]
    assert "failed: keep_seed-1_height-40_20vpm: This model would take" in err


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_stopped_bake_goes_on_where_it_was(run, kit, launch, trap, until, contents, manifest, bake_here, stop):
    kit(KIT + "vary.shape.height = [10, 11, 15, 16]")
    process = launch("voxolith_cli bake kit.toml -o out --jobs 1", FOLLY_TRAP=str(trap))
    worker = psutil.Process(int(until(trap.read_text)))
    assert "another bake is at work there" in run("bake kit.toml -o out").err
    journal = Path("out/.bake/journal.jsonl")
    until(lambda: journal.exists() and "height-11_10vpm.npz" in journal.read_text())  # the worker runs ahead of it
    getattr(process, stop)()
    status = process.wait()
    assert sys.platform == "win32" or status == {"kill": -signal.SIGKILL, "terminate": 130}[stop]
    until(lambda: has_ended(worker))
    assert not manifest()["complete"]
    with journal.open("a") as file:
        file.write('\n{"path": "cut sho')

    assert bake_here().baked == [
        f"folly_seed-1_height-{high}_10vpm.{kind}" for high in (15, 16) for kind in ("vox", "npz")
    ]
    Path("out").rename("resumed")
    bake_here()
    assert contents("resumed") == contents("out")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
