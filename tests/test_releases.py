"""Today's code keeps what every recorded release promised. The records are in releases/, and never change."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

import voxolith_engine as vx
from tools.record import commands, names, stored, typed, voxels
from tools.record.growth import as_json, losses
from tools.record.releases import RECORDS, HistoryError, Release, find_releases
from voxolith_cli import main
from voxolith_formats import load

# What is stored may open with a warning, such as the one that names a newer generator.
pytestmark = pytest.mark.filterwarnings("ignore::voxolith_engine.VoxolithWarning")


@pytest.fixture(params=find_releases(), ids=lambda release: release.commit)
def release(request):
    return request.param


@pytest.fixture
def in_a_copy(release, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(release.folder, tmp_path / "record"))


def test_public_names_serve_its_programs(release):
    assert [fault for name, was in release.read("names").items() for fault in names.name_breaks(name, was)] == []


def test_flags_serve_its_scripts(release):
    assert list(commands.flag_breaks(release.read("flags"), commands.describe_flags())) == []


@pytest.mark.usefixtures("in_a_copy")
def test_json_keeps_its_keys_and_their_types(release):
    faults = [
        f"{line}: {fault}"
        for line, keys in release.read("json-keys").items()
        for fault in commands.key_breaks(keys, commands.json_keys(commands.printed_json(line)))
    ]
    assert faults == []


def test_the_first_presets_keep_their_default_scale():
    states = Release(RECORDS / "65aee8d").read("codes").values()
    presets = {f"{state['generator']}:{state['preset']}" for state in states}
    scales = {name: vx.generate(name, seed=1).model.voxels_per_metre for name in presets}
    assert {name: scale for name, scale in scales.items() if repr(scale) != "10"} == {}


def test_share_codes_open_with_their_values(release):
    recorded = release.read("codes")
    assert list(losses(recorded, {code: as_json(asdict(vx.decode(code))) for code in recorded})) == []


def test_model_files_open_whole(release):
    recorded = release.read("files")
    present = {name: stored.entity_facts(load(release.folder / "files" / name)) for name in recorded}
    assert list(losses(recorded, present)) == []


def test_species_and_scenes_keep_their_meaning(release):
    if not (release.folder / "typed.json").exists():
        pytest.skip("this release had neither")
    recorded = release.read("typed")
    assert list(losses(recorded, {name: typed.meaning_of(release.folder / name) for name in recorded})) == []


@pytest.mark.usefixtures("in_a_copy")
def test_its_kit_bakes_into_its_folder_with_the_same_meaning(release):
    def read_manifest():
        return json.loads(Path("baked/manifest.json").read_text(encoding="utf-8"))

    def requests(manifest):
        keys = ("asset", "scale", "seed", "varied", "generator", "preset")
        return {
            file["path"]: {key: file[key] for key in keys} | {"values": vx.decode(file["code"]).values}
            for file in manifest["files"]
        }

    before = read_manifest()
    assert main(["bake", "kit.toml", "-o", "baked", "--jobs", "1"]) == 0
    after = read_manifest()
    assert list(commands.key_breaks(commands.json_keys(before), commands.json_keys(after))) == []
    assert list(requests(after)) == list(requests(before))
    assert list(losses(requests(before), requests(after))) == []
    colors = {role.id: vx.hex_color(role.color) for role in load("baked/pebbles_seed-3_moss-0_5vpm.npz").model.roles}
    assert colors["rock.mid"] == "#806040"


@pytest.mark.slow
def test_its_generators_give_their_voxels_with_todays_libraries(release, tmp_path):
    """This is the quick form. The route `released` of tools.installs installs them, and tries the finest scales too."""
    try:
        release.extract_sources(tmp_path)
    except HistoryError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    quick = {request: digest for request, digest in release.read("voxels").items() if int(request.split()[1]) <= 20}
    (tmp_path / "voxels.json").write_text(json.dumps(quick), encoding="utf-8")
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, tmp_path.glob("generators/*/src")))}
    command = [sys.executable, voxels.__file__, tmp_path / "voxels.json"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
