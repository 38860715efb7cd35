"""A small sound generator, and the means to break it in one way at a time."""

from dataclasses import dataclass, field, replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_engine import _discovery

ROLES = (
    vx.Role("post", "Post", (0.5, 0.3, 0.1), "wood"),
    vx.Role("paint", "Paint", (0.9, 0.1, 0.1)),
    vx.Role("leaf", "Leaf", (0.1, 0.6, 0.1), "leaf", loose=True),
)


@dataclass(frozen=True)
class PostParams:
    height: int = vx.integer(20, 12, 30, label="Height")
    paint: float = vx.number(0.5, 0, 1, 0.1, label="Paint")
    width: str = vx.choice("stout", ("slim", "stout", "huge"), label="Width")
    leafy: bool = vx.toggle(True, label="Leaves")
    notes: list = field(default_factory=list)


def build_post(params, rng):
    """A painted post in the middle of a 16 x 16 plot, with three empty layers above it."""
    data = np.zeros((16, params.height + 3, 16), np.uint8)
    half = {"slim": 3, "stout": 4, "huge": 5}[params.width]
    post = data[8 - half : 8 + half, : params.height, 8 - half : 8 + half]
    post[...] = 1 + (rng.random(post.shape) < params.paint)
    if params.leafy:
        post[:, -1] = 3
    return vx.Design(vx.DenseModel(data, ROLES, (8, 0, 8)))


def enlarge(model, k):
    data = model.data.repeat(k, 0).repeat(k, 1).repeat(k, 2)
    return vx.DenseModel(data, model.roles, [k * place for place in model.anchor], 10 * k)


POST = vx.Generator(
    id="test/post",
    name="Post",
    version="1.0.0",
    description="A painted post.",
    kind="post",
    roles=ROLES,
    presets={"plain": PostParams(), "tall one": PostParams(height=28, paint=0.33)},
    build=build_post,
    refine=lambda design, k, rng: enlarge(design.model, k).to_sparse(),
    scales=(10, 20, 50),
)


@pytest.fixture
def post():
    return POST


@pytest.fixture
def tampered():
    """Make a post whose native model is changed in place by `tamper(model, params)`, or replaced by its result."""

    def make(tamper, **changes):
        def build(params, rng):
            model = build_post(params, rng).model
            return vx.Design(tamper(model, params) or model)

        return replace(POST, build=build, **changes)

    return make


@pytest.fixture
def tampered_fine():
    """Make a post whose fine model, still dense, is changed in place by `tamper(model, k)`."""

    def make(tamper):
        def refine(design, k, rng):
            model = enlarge(design.model, k)
            return tamper(model, k) or model.to_sparse()

        return replace(POST, refine=refine)

    return make


@pytest.fixture
def install(monkeypatch):
    """Make some generators, all of one distribution, the only ones that are installed."""

    def install_only(*generators, failures=None):
        by_id = {generator.id: generator for generator in generators}
        found = vx.Discovery(by_id, dict.fromkeys(by_id, "test-posts"), failures or {})
        monkeypatch.setattr(_discovery, "_installed", lambda: found)

    return install_only


@pytest.fixture
def double():
    def with_a_brick_twice(model, k):
        sparse = model.to_sparse()
        twice = [0, *range(len(sparse.coords))]
        return vx.SparseModel(model.size, sparse.coords[twice], sparse.bricks[twice], model.roles, model.anchor, 10 * k)

    return with_a_brick_twice
