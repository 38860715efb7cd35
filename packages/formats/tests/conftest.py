"""Small models to write, and other people's readers to check the files with."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import voxolith_engine as vx

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def entity_of():
    """Make an entity of an array. Unless roles are given, value v has the colour (v, 255 - v, 7v mod 256)."""

    def make(data, *, anchor=(0, 0, 0), scale=10, roles=None, sparse=False, **fields):
        data = np.asarray(data, np.uint8)
        if roles is None:
            colors = [(v / 255, (255 - v) / 255, 7 * v % 256 / 255) for v in range(1, int(data.max()) + 1)]
            roles = [vx.Role(f"r{v}", f"Role {v}", color) for v, color in enumerate(colors, 1)]
        model = vx.DenseModel(data, roles, anchor, scale)
        return vx.Entity("sample", "test", model.to_sparse() if sparse else model, **fields)

    return make


@pytest.fixture(scope="session")
def arms(entity_of):
    """A white corner at the anchor, with arms: red 3 along x, green 5 along y, blue 9 along z."""
    data = np.zeros((4, 6, 10), np.uint8)
    data[:, 0, 0], data[0, :, 0], data[0, 0, :], data[0, 0, 0] = 1, 2, 3, 4
    colors = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1), "white": (1, 1, 1)}
    roles = [vx.Role(name, name.title(), color) for name, color in colors.items()]
    return entity_of(data, roles=roles, code="AQ-a-share-code", meta={"seed": 7}, stats={"arms": 3})


@pytest.fixture(scope="session")
def far_apart(arms):
    """Two voxels at opposite corners of a box that no machine could hold densely."""
    bricks = np.zeros((2, 8, 8, 8), np.uint8)
    bricks[0, 0, 0, 0], bricks[1, 7, 7, 7] = 1, 2
    coords = np.array([[0, 0, 0], [12_499] * 3], np.int32)
    return vx.Entity("far", "test", vx.SparseModel([100_000] * 3, coords, bricks, arms.model.roles, (0, 0, 0)))


@pytest.fixture(scope="session")
def node():
    """Run a script, with the packages in package.json, on a file. It prints JSON."""
    if not (shutil.which("node") and (HERE / "node_modules").is_dir()):
        reason = "needs Node.js and `npm install --prefix packages/formats/tests`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    def run(script, path):
        script = f"const bytes = new Uint8Array(require('fs').readFileSync(process.argv[1])); {script}"
        done = subprocess.run(["node", "-e", script, path], cwd=HERE, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def their_vox(node):
    """Parse a .vox with npm's vox-reader. `world` is added: the palette index in each cell of the scene."""

    def read(path):
        file = node("console.log(JSON.stringify(require('vox-reader')(bytes)))", path)
        for key in ("size", "xyzi", "nshp"):
            file[key] = file[key] if isinstance(file[key], list) else [file[key]]
        shapes = {shape["nodeId"]: shape["models"][0][0] for shape in file["nshp"]}
        file["world"] = {}
        for transform in file["ntrn"][1:]:
            model = shapes[transform["child"]]
            middle = dict(zip("xyz", map(int, transform["frames"][0]["_t"].split()), strict=True))
            for voxel in file["xyzi"][model]["values"]:
                cell = tuple(voxel[axis] - file["size"][model][axis] // 2 + middle[axis] for axis in "xyz")
                file["world"][cell] = voxel["i"]
        file["colors"] = {index: (c["r"], c["g"], c["b"]) for index, c in enumerate(file["rgba"]["values"], 1)}
        return file

    return read


@pytest.fixture(scope="session")
def open_air():
    """The slow, obvious flood: the empty cells of a padded array that faces join to its border."""

    def flood(data, *, on_ground=False):
        empty = np.pad(data == 0, 1, constant_values=True)
        empty[:, 0] = not on_ground
        air = np.zeros_like(empty)
        air[-1, -1, -1] = True
        while True:
            grown = empty & np.any([air, *(np.roll(air, way, axis) for axis in range(3) for way in (1, -1))], axis=0)
            if (grown == air).all():
                return air
            air = grown

    return flood


@pytest.fixture(scope="session")
def rooms():
    """Make a random array of boxes, shells and holes, large enough for whole bricks to be missing inside."""

    def make(seed):
        rng = np.random.default_rng(seed)
        data = np.zeros(rng.integers(34, 50, 3), np.uint8)
        for _ in range(4):
            low = rng.integers(0, 9, 3) * rng.integers(0, 4, 3)
            box = data[tuple(map(slice, low, low + rng.integers(8, 48, 3)))]
            box[...] = rng.integers(1, 4)
            box[1:-1, 1:-1, 1:-1] = 0
        data[(rng.random(data.shape) < 0.02) & (data > 0)] = 4
        for hole in rng.permutation(np.argwhere(data))[: seed % 4]:
            data[tuple(hole)] = 0
        return data

    return make
