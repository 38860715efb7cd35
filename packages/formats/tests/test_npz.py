"""The lossless store."""

import io
import json
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import load, save

# Version 1 as it was first written. It must open in every later release.
RECORD = {
    "version": 1,
    "id": "pair",
    "kind": "test",
    "code": None,
    "meta": {"seed": 3},
    "stats": {},
    "size": [2, 1, 1],
    "anchor": [1.0, 0.0, 0.5],
    "voxels_per_metre": 10,
    "roles": [{"id": "a", "name": "A", "color": [1.0, 0.5, 0.0], "substance": "wood", "loose": False}],
    "bones": [],
}
DATA = np.ones((2, 1, 1), np.uint8)
BONE = {"id": "root", "parent": None, "head": [0, 0, 0], "tail": [0, 1, 0]}
BRICK = np.pad(DATA, [(0, 6), (0, 7), (0, 7)])[None]
ORIGIN = np.zeros((1, 3), np.int32)


@pytest.fixture
def store(tmp_path):
    """Write a store with NumPy itself."""

    def write(changes, **arrays):
        np.savez(tmp_path / "store.npz", record=json.dumps(RECORD | changes).encode(), **arrays)
        return tmp_path / "store.npz"

    return write


@pytest.mark.parametrize("sparse", [False, True])
def test_nothing_is_lost(entity_of, rooms, tmp_path, sparse):
    roles = [vx.Role(f"r{n}", f"Rôle {n} 🌳", (0.1, 1 / 3, n / 7), "leaf", loose=n > 1) for n in range(4)]
    fields = {"code": "AQ", "meta": {"name": "Ōak", "values": [1.5, None]}, "stats": {"count": np.int64(3)}}
    entity = entity_of(rooms(1), anchor=(1 / 3, 0, 2), scale=50, roles=roles, sparse=sparse, **fields)
    save(entity, tmp_path / "all.npz")
    loaded = load(tmp_path / "all.npz")
    assert replace(loaded, model=None).__dict__ == replace(entity, model=None).__dict__
    assert type(loaded.model) is type(entity.model)
    assert (loaded.model.digest(), loaded.model.roles) == (entity.model.digest(), entity.model.roles)
    assert loaded.model.voxels_per_metre == 50


def test_a_rig_is_kept(arms, tmp_path):
    bones = (vx.Bone("root", None, (0, 0, 0), (0, 5, 0)), vx.Bone("arm", 0, (0, 0.5, 0), (3, 0, 0)))
    rig = vx.Rig(bones, np.minimum(arms.model.data, 2))
    save(replace(arms, model=vx.DenseModel(arms.model.data, arms.model.roles, (0, 0, 0), rig=rig)), tmp_path / "r.npz")
    loaded = load(tmp_path / "r.npz").model.rig
    assert loaded.bones == bones
    assert np.array_equal(loaded.binding, rig.binding)


def test_plain_numpy_reads_it_unmirrored(arms, tmp_path):
    save(arms, tmp_path / "arms.npz")
    with np.load(tmp_path / "arms.npz", allow_pickle=False) as arrays:
        assert np.array_equal(arrays["data"], arms.model.data)
        record = json.loads(arrays["record"].item())
    assert (record["version"], record["roles"][0]["id"], record["code"]) == (1, "red", arms.code)


def test_a_huge_box_takes_no_room(far_apart, tmp_path):
    save(far_apart, tmp_path / "far.npz")
    assert load(tmp_path / "far.npz").model.digest() == far_apart.model.digest()


@pytest.mark.parametrize("arrays", [{"data": DATA}, {"coords": ORIGIN, "bricks": BRICK}])
def test_version_1_opens_even_with_keys_from_the_future(store, arrays):
    entity = load(store({"weather": "fine"}, **arrays))
    assert (entity.id, entity.meta, entity.model.anchor) == ("pair", {"seed": 3}, (1, 0, 0.5))
    assert entity.model.roles == (vx.Role("a", "A", (1, 0.5, 0), "wood"),)
    assert np.array_equal(entity.model.to_dense(), DATA)


@pytest.mark.parametrize(
    ("cause", "changes", "arrays"),
    [
        ("format version 2", {"version": 2}, {"data": DATA}),
        ("not valid .anchor.1.: expected a number", {"anchor": [0, float("nan"), 0]}, {"data": DATA}),
        ("over the limit of 1,048,576 voxels a side", {"size": [2**40, 1, 1]}, {"data": DATA}),
        ("'coords' array is missing", {}, {}),
        ("'data' array, float64", {}, {"data": DATA.astype(float)}),
        ("does not fit its record", {"size": [1, 2, 1]}, {"data": DATA}),
        ("value 2 but has only 1 roles", {}, {"data": DATA * 2}),
        ("share a place", {}, {"coords": ORIGIN.repeat(2, 0), "bricks": BRICK.repeat(2, 0)}),
        ("bricks lies outside", {}, {"coords": ORIGIN + 1, "bricks": BRICK}),
        ("voxels lies outside", {}, {"coords": ORIGIN, "bricks": np.ones_like(BRICK)}),
        ("not an earlier bone", {"bones": [BONE | {"parent": 0}]}, {"data": DATA, "binding": DATA}),
        ("bone 2 but has only 1", {"bones": [BONE]}, {"data": DATA, "binding": DATA * 2}),
    ],
)
def test_a_faulty_store_is_refused_with_its_cause(store, cause, changes, arrays):
    with pytest.raises(vx.VoxolithError, match=cause):
        load(store(changes, **arrays))


def test_a_pickle_is_never_opened(store, tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "opened",)

    with pytest.raises(vx.VoxolithError, match="'data' array, object"):
        load(store({}, data=np.full((2, 1, 1), Toucher())))
    assert not (tmp_path / "opened").exists()


def test_someone_elses_arrays_are_not_mistaken_for_a_store(tmp_path):
    np.savez(tmp_path / "other.npz", data=DATA)
    with pytest.raises(vx.VoxolithError, match="not a Voxolith store"):
        load(tmp_path / "other.npz")


@pytest.mark.parametrize(("side", "cause"), [(1000, "cut off"), (10_000, "953,674 MB, over the limit")])
def test_a_header_cannot_claim_memory(store, side, cause):
    path, header = store({"size": [side] * 3}), io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "|u1", "fortran_order": False, "shape": (side,) * 3})
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("data.npy", header.getvalue())
    tracemalloc.start()
    with pytest.raises(vx.VoxolithError, match=cause):
        load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 << 20
