"""The comparisons with a release's record allow growth, and notice breaks."""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass, field

import pytest

from tools.record import commands, typed, voxels
from tools.record.growth import losses
from tools.record.names import breaks, describe, name_breaks
from tools.record.releases import HistoryError, Release
from voxolith_engine import encode


def faults(old, new):
    return "; ".join(breaks(describe(old), describe(new), "it"))


def released(name, /, seed=1, *, voxels_per_metre=10): ...


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda name, /, seed=1, *, voxels_per_metre=10: 0, ""),
        (lambda preset, seed=1, height=None, voxels_per_metre=None, **more: 0, ""),
        (lambda name, height=None, seed=1, *, voxels_per_metre=10: 0, "seed is gone"),
        (lambda name, *, seed=1, voxels_per_metre=10: 0, "seed is gone"),
        (lambda name, seed=1, *, scale=10: 0, "voxels_per_metre is gone"),
        (lambda name, seed, *, voxels_per_metre=10: 0, "seed has lost its default"),
        (lambda name, seed=None, *, voxels_per_metre=10: 0, "the default of seed was 1, and is None"),
        (lambda name, seed=1, *, voxels_per_metre=20: 0, "was 10, and is 20"),
        (lambda name, seed=1, *, voxels_per_metre=10, height: 0, "height is new and has no default"),
        (7, "another kind of thing"),
    ],
)
def test_functions(function, fault):
    found = faults(released, function)
    assert fault in found if fault else not found


@dataclass
class ReleasedError(ValueError):
    size: int

    def count(self):
        self.counted = True


@dataclass
class GrownError(ReleasedError):
    limbs: list = field(default_factory=list)


class Shrunk:
    def __init__(self, size):
        self.size = size


def test_classes():
    assert faults(ReleasedError, GrownError) == ""
    for fault in ("lost ValueError", "lost dataclass", "it.count is gone", "it.counted is gone"):
        assert fault in faults(ReleasedError, Shrunk)


def test_constants():
    assert faults((".vox", ".npz"), (".vox", ".obj", ".npz")) == faults({"oak": 1}, {"oak": 2, "elm": 3}) == ""
    assert all([faults((".vox", ".npz"), (".npz", ".vox")), faults(8, 16), faults({"oak": 1}, {"elm": 1})])


def test_a_name_must_exist_and_stay_public():
    assert name_breaks("voxolith_engine:nothing", {}) == ["voxolith_engine:nothing is gone"]
    assert name_breaks("voxolith_engine.nowhere:rgb", {}) == ["voxolith_engine.nowhere:rgb is gone"]
    assert name_breaks("voxolith_engine:_errors", {}) == ["voxolith_engine:_errors has left __all__"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ({}, {"action": "append"}, ""),
        ({"choices": ["a"], "required": True}, {"choices": ["a", "b"]}, ""),
        ({"action": "append"}, {}, "can no longer be repeated"),
        ({"action": "store_true"}, {"nargs": "?"}, "took [0, 0] values"),
        ({}, {"choices": ["a"]}, "now takes only"),
        ({}, {"required": True}, "has become required"),
        ({}, None, "it --flag is gone"),
    ],
)
def test_flags(old, new, fault):
    def described(options):
        parser = argparse.ArgumentParser()
        if options is not None:
            parser.add_argument("--flag", **options)
        return commands.describe_parser("it", parser)

    found = "; ".join(commands.flag_breaks(described(old), described(new)))
    assert fault in found if fault else not found


def test_json_keys():
    def found(new):
        old = {"scale": 10, "wear": 0.5, "seed": None, "roles": [{"id": "bark"}]}
        return list(commands.key_breaks(commands.json_keys(old), commands.json_keys(old | new)))

    assert found({"wear": 1, "seed": 3, "height": 2.5}) == []
    assert found({"scale": 10.0, "roles": [{"name": "Bark"}]}) == [
        ".scale was 'int', and is 'float'",
        ".roles[].id is gone",
    ]


def test_data():
    assert list(losses({"a": {"b": 1}}, {"a": {"b": 1, "c": 2}})) == []
    assert list(losses({"a": {"b": 1, "c": 2}}, {"a": {"b": 3}})) == ["a b was 1, and is 3", "a c is gone"]


@pytest.mark.parametrize(("name", "key"), [("species/rock.toml", "wear"), ("scenes/meadow.toml", "density")])
def test_a_typed_file_that_is_read_differently_is_noticed(tmp_path, name, key):
    recorded, path = typed.record_typed_files(tmp_path)[name], tmp_path / name
    assert list(losses(recorded, typed.meaning_of(path))) == []
    path.write_text(re.sub(rf"(?m)^{key} = [\d.]+", f"{key} = 0.0123", path.read_text("utf-8"), count=1), "utf-8")
    assert f"{key} was" in " ".join(losses(recorded, typed.meaning_of(path)))


def test_other_voxels_fail_the_check(tmp_path):
    (tmp_path / "voxels.json").write_text(json.dumps({f"{encode('pebbles', seed=1)} 10": "0" * 16}))
    command = [sys.executable, voxels.__file__, tmp_path / "voxels.json"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "pebbles has other voxels" in result.stdout


def test_a_commit_that_git_lacks_says_what_to_do(tmp_path):
    with pytest.raises(HistoryError, match="git fetch --unshallow"):
        Release(tmp_path / "0000000").extract_sources(tmp_path)
