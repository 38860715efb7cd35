"""The comparisons with a release's record allow growth, and notice breaks."""

import re

import pytest

from tools.record import typed
from tools.record.growth import key_types, losses
from tools.record.releases import HistoryError, Release


def test_keys_and_their_types():
    old = {"scale": 10, "roles": [{"id": "bark"}]}
    assert key_types(old) <= key_types({"scale": 2.5, "roles": [{"id": "leaf", "name": "Leaf"}], "seed": 3})
    assert key_types(old) - key_types({"scale": "10", "roles": [{"name": "Bark"}]}) == {
        (".scale", float),
        (".roles[].id", str),
    }


def test_data():
    assert list(losses({"a": {"b": 1}}, {"a": {"b": 1, "c": 2}})) == []
    assert list(losses({"a": {"b": 1, "c": 2}}, {"a": {"b": 3}})) == ["a b was 1, and is 3", "a c is gone"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("species/rock.toml", "wear"),
        ("scenes/meadow.toml", "density"),
        ("scenes/valley.toml", "lowland"),
        ("scenes/own-level.toml", "meander"),
    ],
)
def test_a_typed_file_that_is_read_differently_is_noticed(tmp_path, name, key):
    recorded, path = typed.record_typed_files(tmp_path)[name], tmp_path / name
    assert list(losses(recorded, typed.meaning_of(path))) == []
    path.write_text(re.sub(rf"(?m)^{key} = [\d.]+", f"{key} = 0.0123", path.read_text("utf-8"), count=1), "utf-8")
    assert f"{key} was" in " ".join(losses(recorded, typed.meaning_of(path)))


def test_a_commit_that_git_lacks_says_what_to_do(tmp_path):
    with pytest.raises(HistoryError, match="git fetch --unshallow"):
        Release(tmp_path / "0000000").extract_sources(tmp_path)
