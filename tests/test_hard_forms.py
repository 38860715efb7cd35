"""Species whose keys are all in range, and which are hard to grow or too large to."""

import tracemalloc
from contextlib import contextmanager

import pytest

import voxolith_engine as vx
from voxolith_contract import verify

pytestmark = pytest.mark.slow

MB = 1 << 20
PLUMES = """
values = { "shape.footprint" = 48 }
[form]
area_per_tuft = 8
blades = [60, 60]
seed_head = { shape = "plume", size = 0.5, girth = 5 }
"""
FRONDS_ON_STALKS = """
values = { shape = { height = 80, footprint = 48 }, look.seedHeads = 1 }
form = { area_per_tuft = 16, blades = [9, 9], stalk_leaves = 3, leaflet_gap = 0.01 }
"""


@pytest.fixture
def species(tmp_path):
    def write(preset, text):
        file = tmp_path / "mine.toml"
        file.write_text(f'extends = "{preset}"\n{text}')
        return file

    return write


@contextmanager
def taking_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MB
    finally:
        tracemalloc.stop()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("preset", "text"),
    [
        *(("outcrop", f"form.ledge_tilt_deg = {tilt}") for tilt in (-90, 89.9, 90)),
        ("thicket", "form.leaf_size = 1"),
        ("saguaro", "form = { radius = 0.02, count = [100, 100], rib_depth = 0, wool = 1 }\nvalues.shape.girth = 0.7"),
        ("mangrove", 'values.shape.stage = "ancient"\nform.levels = [{ habit = { wobble = 100, droop = 100 } }]'),
        ("foxglove", 'form = { head = "spike", petals = 40, petal_length = 0.8, petal_width = 1 }'),
    ],
)
def test_it_gives_a_valid_model(species, preset, text):
    assert verify(vx.encode(species(preset, text), seed=5)).failures == ()


def test_a_stout_cactus_keeps_its_arms_close(species):
    vx.generate("saguaro", seed=1)
    with taking_under(300):
        model = vx.generate(species("saguaro", "form.radius = 0.7"), seed=3).model
    assert max(model.size) < 2.5 * model.size[1]


@pytest.mark.parametrize(
    ("preset", "text", "key"),
    [
        ("pampas", PLUMES, "form.blades"),
        ("pampas", "form.seed_head = { size = 0.5, girth = 5 }\nvalues.look.seedHeads = 1", "form.seed_head.girth"),
        ("oak", "form.levels = [{ count = [900, 900] }, { count = [900, 900] }]", "form.levels"),
        ("bamboo", "form.leaf = { count = 90, skirt = 120, length = 0.7, gap = 2 }", "form.leaf.skirt"),
        ("fern", FRONDS_ON_STALKS, "form.stalk_leaves"),
        ("daisy", "form = { stems = [120, 120], petals = 40, whorls = 5 }", "form.stems"),
    ],
)
def test_what_is_past_the_budget_is_refused_before_its_memory_is_taken(species, preset, text, key):
    file = species(preset, text)
    vx.generate(preset, seed=1)  # so that compiling is not measured
    for name, source in ((file, "mine.toml"), (vx.resolve(file), "mine.toml"), (vx.encode(file), "species 'mine'")):
        with taking_under(100), pytest.raises(vx.OverBudgetError, match=f"{source}: .*{key}.*over the memory budget"):
            vx.generate(name, seed=1, memory_budget=100 * MB)
