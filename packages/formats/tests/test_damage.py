"""Whatever happens to a file, a reader gives a sound model or a VoxolithError, in little memory."""

import io
import json
import tracemalloc
import warnings
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voxolith_engine as vx
from voxolith_formats import READ_SUFFIXES, load, save

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

HARD_NUMBERS = [number.to_bytes(4, "little", signed=True) for number in (0, 1, -1, 257, 2**31 - 1, -(2**31))]
edits = st.lists(
    st.tuples(st.floats(0, 1), st.sampled_from(HARD_NUMBERS) | st.binary(min_size=1, max_size=4), st.booleans()),
    min_size=1,
    max_size=4,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "wood"]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def samples(tmp_path_factory, entity_of):
    """The path and the bytes of a small, sparse file of two tiles, in each readable format."""
    data = np.zeros((260, 3, 2))
    data[0], data[-1] = 1, 2
    paths = [tmp_path_factory.mktemp("damage") / f"sample{suffix}" for suffix in READ_SUFFIXES]
    for path in paths:
        save(entity_of(data, sparse=True), path)
        load(path)
    return {path.suffix: (path, path.read_bytes()) for path in paths}


def edited(data, changes):
    data = bytearray(data)
    for where, new, is_inserted in changes:
        start = int(where * len(data))
        data[start : start + (0 if is_inserted else len(new))] = new
    return bytes(data)


def repacked(data, name, change):
    """Change one member of an archive and leave the archive sound, so that its checksums hide nothing."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == f"{name}.npy" else old.read(member))
    return result.getvalue()


def assert_sound_or_refused(path, data):
    path.write_bytes(data)
    tracemalloc.start()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", vx.VoxolithWarning)
            model = load(path).model
    except vx.VoxolithError:
        model = None
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 64 << 20
    if model is not None:
        positions, values = model.voxels()
        assert (positions < model.size).all()
        assert (values <= len(model.roles)).all()


@pytest.mark.parametrize("suffix", READ_SUFFIXES)
def test_a_file_cut_off_anywhere_is_refused(samples, suffix):
    path, data = samples[suffix]
    for length in [*range(40), *range(40, len(data), 7)]:
        path.write_bytes(data[:length])
        with pytest.raises(vx.VoxolithError, match=r"cut off|empty"):
            load(path)


@pytest.mark.parametrize("suffix", READ_SUFFIXES)
@seeded
@given(changes=edits)
def test_damage_anywhere(samples, suffix, changes):
    path, data = samples[suffix]
    assert_sound_or_refused(path, edited(data, changes))


@seeded
@given(changes=edits)
def test_damage_to_the_models_and_scene_of_a_vox(samples, changes):
    path, data = samples[".vox"]
    scene = edited(data[20 : data.index(b"RGBA")], changes)
    assert_sound_or_refused(path, data[:16] + len(scene).to_bytes(4, "little") + scene)


@seeded
@given(name=st.sampled_from(["record", "coords", "bricks"]), changes=edits)
def test_damage_inside_a_sound_archive(samples, name, changes):
    path, data = samples[".npz"]
    assert_sound_or_refused(path, repacked(data, name, lambda member: edited(member[:160], changes) + member[160:]))


@seeded
@given(choice=st.data(), value=json_values)
def test_any_value_anywhere_in_the_record(samples, choice, value):
    def change(member):
        record, result = json.loads(np.load(io.BytesIO(member)).item()), io.BytesIO()
        fields = choice.draw(st.sampled_from([record, record["roles"][0]]))
        fields[choice.draw(st.sampled_from(sorted(fields)))] = value
        np.save(result, json.dumps(record).encode())
        return result.getvalue()

    path, data = samples[".npz"]
    assert_sound_or_refused(path, repacked(data, "record", change))
