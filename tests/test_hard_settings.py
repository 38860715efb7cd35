"""Legal settings that pull a model apart, cut it off, or leave holes in its shell."""

import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_contract import fine, verify

pytestmark = pytest.mark.slow


def shape(**values):
    return {f"shape.{name}": value for name, value in values.items()}


def corner(name, end):
    """Put every shape parameter at one end of its range."""
    specs = vx.generators()[vx.resolve(name).generator].params
    return {spec.path: getattr(spec, end) for spec in specs if spec.path.startswith("shape.") and spec.min is not None}


WANT_TO_FALL_APART = [
    ("rock", 50, shape(roughness=0.38, facets=17, cluster=5)),
    ("outcrop", 37, shape(aspect=1.4, exponent=1.6, roughness=0.4, detail=5, clusterScale=0.15)),
    ("rock", 57, corner("rock", "max") | shape(size=8, exponent=1.6, grit=0, clusterScale=0.15, sink=0)),
    (
        "outcrop",
        8,
        shape(size=32, aspect=0.95, elongation=0.75, exponent=5.9, roughness=0.3, detail=0.9)
        | shape(facets=15, facetDepth=0.5, grit=2.1, cluster=4, clusterScale=0.44, sink=0.34),
    ),
    ("basalt", 1247949424, shape(roughness=0.4)),
    ("basalt", 3, shape(grit=2.5)),
    ("limestone", 3244884699, shape(size=8, detail=0.5)),
    (
        "limestone",
        200041,
        shape(size=10, aspect=0.242, elongation=0.4, exponent=1.6, roughness=0, detail=0.5, sink=0.5)
        | {"look.cracks": 1},
    ),
    ("grass", 761894259, shape(fanDeg=0, arc=0)),
]
WANT_MORE_ROOM = [
    ("fern", 17, shape(height=70, fanDeg=56, arc=0) | {"look.seedHeads": 0.5}),
    ("spruce", 16, shape(height=240, crownStartRatio=0.8) | {"shape.trunk.radiusRatio": 0.05, "look.age": 1}),
    ("rock", 29, shape(elongation=1.4, cluster=10, clusterScale=0.9)),
    *(
        (name, seed, corner(name, end))
        for name in ("basalt", "fly agaric", "meadow", "reeds", "thicket", "bramble", "hedge", "oak", "pine")
        for seed, end in enumerate(("min", "max"), 1)
    ),
]


@pytest.mark.parametrize(("name", "seed", "values"), WANT_TO_FALL_APART)
def test_it_holds_together_at_every_scale(name, seed, values):
    code = vx.encode(name, seed=seed, values=values)
    assert (verify(code).failures, fine(code).failures) == ((), ())


def test_a_heap_of_stones_holds_no_loose_bubble():
    heap = shape(size=12, aspect=1.4, exponent=9, facets=20, facetDepth=0.08, grit=0, cluster=10, sink=0)
    assert fine(vx.encode("limestone", seed=866826, values=heap), scales=[100]).failures == ()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_pressing_a_hedge_flat_parts_no_twig_from_its_stem(seed):
    model = vx.generate("hedge", seed=seed, values=shape(height=120, clumps=0)).model
    wood = gk.Volume(model.size)
    wood.data[...] = np.isin(model.data, [value for value, role in enumerate(model.roles, 1) if not role.loose])
    assert wood.prune_floating() == 0


@pytest.mark.parametrize(("name", "seed", "values"), WANT_MORE_ROOM)
def test_nothing_touches_the_walls_or_the_roof_of_its_working_volume(monkeypatch, name, seed, values):
    crop, volumes = gk.Volume.crop, []
    monkeypatch.setattr(gk.Volume, "crop", lambda self, *args: volumes.append(self.data) or crop(self, *args))
    vx.generate(name, seed=seed, values=values)
    (data,) = volumes
    assert not any(wall.any() for wall in (data[0], data[-1], data[:, -1], data[:, :, 0], data[:, :, -1]))


def outside_air(solid):
    """Flood the air from the walls, through edges and corners too, as light would go."""
    air = np.pad(~solid, 1, constant_values=True)
    reached = np.pad(np.zeros_like(solid), 1, constant_values=True)
    while True:
        grown = reached
        for axis in range(3):
            grown = grown | np.roll(grown, 1, axis) | np.roll(grown, -1, axis)
        grown &= air
        if np.array_equal(grown, reached):
            return reached[1:-1, 1:-1, 1:-1]
        reached = grown


@pytest.mark.parametrize("scale", [20, 50])
@pytest.mark.parametrize(
    ("name", "seed", "values"),
    [
        *((name, 1, shape(size=28) | {"look.cracks": 1}) for name in ("boulder", "basalt", "limestone", "sandstone")),
        ("penny bun", 1, {}),
        ("fly agaric", 2, shape(capHeight=10, stemRadius=6)),
        ("oak", 1, shape(height=48) | {"shape.trunk.radiusRatio": 0.05, "look.age": 1, "foliage.enabled": False}),
        WANT_TO_FALL_APART[3],
    ],
)
def test_a_refined_solid_is_watertight(name, seed, values, scale):
    native, refined = (
        vx.generate(name, seed=seed, values=values, height="design", voxels_per_metre=at).model for at in (10, scale)
    )
    blocks = np.lib.stride_tricks.sliding_window_view(np.pad(native.to_dense() != 0, 1), (3, 3, 3))
    inner = np.argwhere(blocks.all(axis=(3, 4, 5))) * (scale // 10) + scale // 20
    assert len(inner) > 10
    # One leak floods them all. A crack that is cut into the shell may graze a few.
    assert outside_air(refined.to_dense() != 0)[tuple(inner.T)].mean() < 0.005


def test_the_largest_boulder_fits_the_default_budget():
    assert vx.generate("boulder", seed=2, values=corner("boulder", "max")).model.count() > 1_000_000


def test_the_largest_thicket_and_tree_are_refused_before_their_memory_is_taken():
    for name in ("thicket", "oak"):
        with pytest.raises(vx.OverBudgetError, match="over the memory budget"):
            vx.generate(
                name, seed=2, values=corner(name, "max"), height="design", voxels_per_metre=100, memory_budget=50 << 20
            )
