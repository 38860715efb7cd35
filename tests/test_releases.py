"""Today's code opens what was stored with every recorded release. The records are in releases/, and never change."""

import json
import os
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
import tomli

import voxolith_engine as vx
from tools.record import stored, typed
from tools.record.growth import as_json, key_types, losses
from tools.record.releases import HistoryError, find_releases, git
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


def test_share_codes_open_with_their_values(release):
    recorded = release.read("codes")
    assert list(losses(recorded, {code: as_json(asdict(vx.decode(code))) for code in recorded})) == []


def test_share_codes_keep_their_size(release):
    recorded = {code: state.get("height") for code, state in release.read("codes").items()}
    assert {code: vx.resolve(code).height for code in recorded} == recorded


def test_presets_keep_their_life_unit(release):
    """Codes and species files hold heights in design units, so another `life_unit` would change their size."""
    try:
        paths = git("ls-tree", "-r", "--name-only", release.commit, "generators").decode().splitlines()
    except HistoryError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    files = [path for path in paths if Path(path).match("src/*/species/*.toml")]
    if not files:
        pytest.skip("this release had no species files")
    tables = {Path(f).stem.replace("-", " "): tomli.loads(git("show", f"{release.commit}:{f}").decode()) for f in files}

    def released(table):
        inherited = released(tables[table["extends"]]) if "extends" in table else 0.1
        return table.get("life_unit", inherited)

    def present(name):
        generator, preset = vx.find_preset(name)
        return generator.species[preset].life_unit

    assert {name: present(name) for name in tables} == {name: released(table) for name, table in tables.items()}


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

    def held_by(state):
        return {"values": state.values, "height": state.height, "species": state.species}

    def requests(manifest):
        keys = ("asset", "scale", "seed", "varied", "generator", "preset")
        return {
            file["path"]: {key: file[key] for key in keys} | held_by(vx.decode(file["code"]))
            for file in manifest["files"]
        }

    before = read_manifest()
    assert main(["bake", "kit.toml", "-o", "baked", "--jobs", "1"]) == 0
    after = read_manifest()
    assert key_types(before) <= key_types(after)
    assert list(requests(after)) == list(requests(before))
    assert list(losses(requests(before), requests(after))) == []
    colors = {role.id: vx.hex_color(role.color) for role in load("baked/pebbles_seed-3_moss-0_5vpm.npz").model.roles}
    assert colors["rock.mid"] == "#806040"
