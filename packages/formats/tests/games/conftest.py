"""Reading meshes back by glTF's specification, and small models that stand for plants and stones."""

import io
import json
import struct
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import save

TYPES = {5123: "<u2", 5125: "<u4", 5126: "<f4"}
WOOD, LEAF, STONE = 1, 2, 3
ROLES = (
    vx.Role("bark", "Bark", (0.4, 0.2, 0.0), "wood"),
    vx.Role("leaf", "Leaf", (0.2, 0.6, 0.2), "leaf", loose=True),
    vx.Role("rock", "Rock", (0.6, 0.6, 0.6), "stone"),
)


class Glb:
    """A file's JSON, and its primitives with their arrays, material and picture."""

    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self._buffer = json.loads(data[20 : 20 + length]), data[28 + length :]
        self.primitives = [self._primitive(found) for mesh in self.json["meshes"] for found in mesh["primitives"]]

    def all(self, attribute):
        return np.concatenate([getattr(primitive, attribute) for primitive in self.primitives])

    def bounds(self):
        return np.array([self.all("POSITION").min(axis=0), self.all("POSITION").max(axis=0)])

    def faces(self, scale=1):
        """Give the colours that are drawn on each square of the grid, by its centre in half voxels."""
        found = {}
        for primitive in self.primitives:
            corners, places = primitive.POSITION.reshape(-1, 4, 3) * scale, primitive.TEXCOORD_0.reshape(-1, 4, 2)
            for (start, first, _, second), (uv, first_uv, _, second_uv) in zip(corners, places, strict=True):
                counts = (round(np.abs(end - start).max()) for end in (first, second))
                shares = np.array(list(product(*((np.arange(count) + 0.5) / count for count in counts))))
                centres = np.rint(2 * (start + shares @ [first - start, second - start])).astype(int)
                u, v = ((uv + shares @ [first_uv - uv, second_uv - uv]) * primitive.picture.shape[1::-1]).astype(int).T
                for centre, (*color, alpha) in zip(centres.tolist(), primitive.picture[v, u].tolist(), strict=True):
                    if alpha or primitive.material.get("alphaMode") != "MASK":
                        found.setdefault(tuple(centre), []).append(tuple(color))
        return found

    def _primitive(self, described):
        arrays = {name: self._array(place) for name, place in described["attributes"].items()}
        found = SimpleNamespace(**arrays, triangles=self._array(described["indices"]).reshape(-1, 3))
        if "material" in described:
            found.material = self.json["materials"][described["material"]]
            if texture := found.material["pbrMetallicRoughness"].get("baseColorTexture"):
                image = self.json["images"][self.json["textures"][texture["index"]]["source"]]
                found.picture = np.asarray(Image.open(io.BytesIO(self._view(image["bufferView"]))).convert("RGBA"))
        return found

    def _array(self, place):
        accessor = self.json["accessors"][place]
        width = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][-1])
        view, dtype = self._view(accessor["bufferView"]), TYPES[accessor["componentType"]]
        values = np.frombuffer(view, dtype, accessor["count"] * width).reshape(-1, width)
        return values / 65_535 if accessor.get("normalized") else values

    def _view(self, place):
        view = self.json["bufferViews"][place]
        return self._buffer[view["byteOffset"] :][: view["byteLength"]]


@pytest.fixture
def glbs(tmp_path):
    """Save an entity, and read each file that this writes."""
    return lambda entity, **options: [Glb(path) for path in save(entity, tmp_path / "model.glb", **options)]


@pytest.fixture(scope="session")
def garden(entity_of):
    """Make an entity whose values are wood, leaf and stone."""
    return lambda data, **fields: entity_of(data, roles=ROLES, **fields)


@pytest.fixture(scope="session")
def lollipop(garden):
    """A trunk 0.4 m thick, and from 2 m up to 4 m a ragged crown that is 2.4 m wide."""
    data = np.zeros((24, 40, 24), np.uint8)
    data[:, 20:] = LEAF * (np.random.default_rng(1).random((24, 20, 24)) < 0.5)
    data[10:14, :30, 10:14] = WOOD
    return garden(data, anchor=(12, 0, 12))


@pytest.fixture(scope="session")
def mill(entity_of):
    """Make a base 4 voxels long and two copies of a blade, the second turned and mirrored, with given names."""

    def make(names=("base", "blade", "blade")):
        base, blade = entity_of(np.ones((4, 1, 1))).model, np.full((1, 3, 1), 2)
        data = np.zeros((4, 4, 4), np.uint8)
        data[:, 0, 0], data[0, 1:, 0], data[3, 0, 1:] = 1, 2, 2
        whole, blade = entity_of(data).model, entity_of(blade).model
        parts = (
            vx.Part(names[0], base),
            vx.Part(names[1], blade, 0, (0, 1, 0)),
            vx.Part(names[2], blade, 0, (3, 0, 1), ((1, 0, 0), (0, 0, 1), (0, 1, 0))),
        )
        return vx.Entity("mill", "test", whole, assembly=vx.Assembly(parts, (), (0, 0, 0), whole.digest()))

    return make
