"""What all of our generators declare, and the share codes that follow from it."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import voxolith_engine as vx

LISTED = Path(os.environ.get("TYPESCRIPT_TABLES", ""), "generators.json")
TYPESCRIPT = json.loads(LISTED.read_text()) if LISTED.exists() else {}
PRESETS = sorted({name for generator in vx.generators().values() for name in generator.presets})


@pytest.mark.parametrize("package", TYPESCRIPT)
def test_the_tables_start_with_those_of_the_typescript_project(package):
    listed = TYPESCRIPT[package]
    for generator_id, default_preset in listed["generators"].items():
        generator = vx.generators()[generator_id]
        assert (generator.version, generator.default_preset) == (version(f"voxolith-gen-{package}"), default_preset)
        for spec, theirs in zip(generator.params[: len(listed["params"])], listed["params"], strict=True):
            assert theirs.items() <= (vars(spec) | {"options": list(spec.options)}).items()
        first_roles = generator.roles[: len(listed["roles"])]
        assert [(role.id, role.name, role.color, role.loose) for role in first_roles] == [
            (role["id"], role["name"], vx.rgb(role["color"]), role["loose"]) for role in listed["roles"]
        ]
    for name, preset in listed["presets"].items():
        state = vx.resolve(name)
        assert state.generator == preset["generator"]
        assert preset["values"].items() <= state.values.items()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_survives_a_share_code(preset):
    entity = vx.generate(preset, seed=7)
    assert vx.decode(entity.code) == vx.resolve(preset, seed=7)
    again = vx.generate(entity.code).model
    assert (again.digest(), again.roles) == (entity.model.digest(), entity.model.roles)


def test_listing_and_decoding_need_no_numba():
    script = "import sys, voxolith_engine as vx; vx.generators(); vx.decode(vx.encode('oak')); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "voxolith_gen_tree" in modules
    assert "numba" not in modules


def test_recolor_says_what_it_wants():
    with pytest.raises(vx.VoxolithError, match="has with_colors"):
        vx.recolor(vx.generate("fly agaric", seed=1), {})
