"""Baking from Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_bake import bake, list_files

KIT = {"formats": ["glb"], "game": True, "asset": [{"name": "keep", "seeds": 2}]}
# It has no guard round its work, its generator is in no other process, and that prints.
SCRIPT = """
from dataclasses import replace
import voxolith_engine as vx
from towers_for_cli_tests import TOWER
from voxolith_bake import bake

def build(params, rng):
    print("building")
    return TOWER.build(params, rng)

vx.register(replace(TOWER, id="me/own", presets={"own": TOWER.presets["keep"]}, build=build))
print(bake({"formats": ["npz"], "asset": [{"name": "own"}]}, "out").baked)
"""


def test_a_game_kit_has_companions_in_its_manifest(bake_here, manifest):
    assert bake_here(KIT).baked == list_files(KIT) == ["keep_seed-1_native.glb", "keep_seed-2_native.glb"]
    first = manifest()["files"][0]
    assert first["companions"] == [f"keep_seed-1_native_{part}.glb" for part in ("collider", "lod1", "lod2")]
    assert (first["scale"], first["size_in_metres"]) == (10, [0.8, 2, 0.8])
    listed = {record["path"] for part in ("files", "companions") for record in manifest()[part]}
    assert {path.name for path in Path("out").glob("*.glb")} == listed
    Path("out", first["companions"][0]).unlink()
    assert bake_here(KIT).baked == [first["path"]]


def test_a_plain_script_bakes_its_own_generator(site):
    Path("script.py").write_text(SCRIPT)
    variables = os.environ | {"PYTHONPATH": str(site)}
    result = subprocess.run([sys.executable, "script.py"], env=variables, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "['own_seed-1_10vpm.npz']\n"), result.stderr


def test_the_workers_warnings_and_failures_reach_the_caller():
    asset = {"name": "folly", "scales": [5], "vary": {"shape.height": [12, 13]}}
    kit, heard = {"formats": ["vox"], "options": {"palette": "teardown"}, "asset": [asset]}, []
    with pytest.warns(vx.VoxolithWarning, match="Teardown"):
        report = bake(kit, Path("out"), jobs=1, on_failure=lambda *failure: heard.append(failure))
    assert report.failed == {"folly_seed-1_height-13_5vpm.vox": "RuntimeError: unlucky"}
    assert heard == [("folly_seed-1_height-13_5vpm", "RuntimeError: unlucky")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"kit": ["keep"]}, "A kit is the path of a file, or a dict"),
        ({"folder": None}, "the name of a folder, not None"),
        ({"jobs": 1.5}, "a whole number from 1 up, not 1.5"),
        ({"scheduler": 8786}, "A scheduler is an address"),
        ({"memory_budget": "2GB"}, "positive number of bytes"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(vx.VoxolithError, match=message):
        bake(**{"kit": KIT, "folder": "out"} | arguments)
    assert not Path("out").exists()
