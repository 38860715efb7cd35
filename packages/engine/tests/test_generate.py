from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import voxolith_engine as vx

pytestmark = pytest.mark.usefixtures("tower")


def digest(name, **options):
    return vx.generate(name, **options).model.digest()


def test_an_entity_says_where_it_came_from(tower):
    entity = vx.generate("wide ruin", seed=9, values={"look.season": "spring"})
    assert (entity.id, entity.kind, entity.model.size) == ("wide ruin", "building", (5, 6, 5))
    origin = {"generator": "test/tower", "version": "1.2.0", "preset": "wide ruin", "seed": 9}
    assert entity.meta == {"season": "spring", **origin}
    assert entity.stats == {"ivy": entity.model.role_counts()["ivy"]}
    assert entity.model.digest() == tower.build(tower.presets["wide ruin"], vx.Rng(9)).model.digest()


def test_a_random_seed_is_kept_in_the_code():
    entities = [vx.generate("keep") for _ in range(3)]
    assert len({entity.meta["seed"] for entity in entities}) > 1
    assert [digest(entity.code) for entity in entities] == [entity.model.digest() for entity in entities]


def test_seed_zero_is_seed_one():
    assert vx.generate("keep", seed=0).code == vx.generate("keep", seed=1).code


def test_seed_and_values_override_a_code():
    code = vx.encode("wide ruin", seed=5, values={"shape.height": 9, "look.wear": 0.1})
    expected = vx.resolve("wide ruin", seed=6, values={"shape.height": 9, "look.wear": 0.9})
    assert vx.resolve(code, seed=6, values={"look.wear": 0.9}) == expected


def test_a_code_holds_no_scale():
    fine = vx.generate("keep", seed=1, voxels_per_metre=50)
    assert (fine.model.size, fine.code) == ((15, 60, 15), vx.generate("keep", seed=1).code)
    assert digest(fine.code, voxels_per_metre=50) == fine.model.digest()


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        (None, {}, "Unknown preset or generator None"),
        ("", {}, "Choose from: keep, wide ruin, test/tower"),
        ("keep", {"values": "shape.height=5"}, "must map parameter paths"),
        (vx.State("test/gone", "keep", 1, {}), {}, "'test/gone'"),
        (vx.State("test/tower", "moat", 1, {}), {}, "preset 'moat'"),
        (vx.State("test/tower", "keep", -1, {}), {}, "A seed is"),
        (vx.State("test/tower", "keep", 1, {"shape.height": 0}), {}, "from 4 to 300"),
        *(("keep", {"memory_budget": budget}, "positive number") for budget in (0, -1, float("nan"), "2GB", None)),
    ],
)
def test_a_wrong_request_is_refused(name, options, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        vx.generate(name, **options)


def test_the_memory_budget_holds_for_one_call():
    request = {"values": {"shape.height": 300}, "voxels_per_metre": 50}
    with pytest.raises(vx.OverBudgetError, match=r"at least 0\.3 MB .* budget of 0\.1 MB"):
        vx.generate("keep", memory_budget=100_000, **request)
    assert vx.generate("keep", **request).model.count() == 15 * 1500 * 15


@pytest.mark.parametrize("budget", [float("inf"), pytest.param(10**400, id="huge")])
def test_the_memory_budget_may_be_endless(budget):
    assert vx.generate("keep", voxels_per_metre=20, memory_budget=budget).model.size == (6, 24, 6)


def test_several_threads_get_what_one_gets():
    def fine_digest(seed):
        return digest("keep", seed=seed, voxels_per_metre=20)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fine_digest, range(40))) == list(map(fine_digest, range(40)))


def test_a_step_named_as_text_is_imported_on_first_use(tower, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "broken_tower_steps.py").write_text("raise RuntimeError('no mortar')")
    vx.register(replace(tower, build="broken_tower_steps:build"))
    assert vx.decode(vx.encode("keep")).preset == "keep"
    with pytest.raises(vx.VoxolithError, match="broken_tower_steps:build could not be loaded: RuntimeError: no mortar"):
        vx.generate("keep")


@pytest.mark.parametrize("scale", [2, 10, 20])
def test_the_typed_function_gives_the_same_entity(tower, scale):
    params = tower.with_values(tower.presets["wide ruin"], {"look.wear": 0.123})
    typed = vx.typed_generate(tower)(params, vx.seeded_random(42), voxels_per_metre=scale)
    named = vx.generate("wide ruin", seed=42, values={"look.wear": 0.123}, voxels_per_metre=scale)
    assert (typed.code, typed.meta, typed.model.digest()) == (named.code, named.meta, named.model.digest())


def test_one_rng_gives_a_row_of_individuals_each_with_its_code(tower):
    rng = vx.seeded_random(42)
    entities = [vx.typed_generate(tower)(tower.presets["keep"], rng) for _ in range(3)]
    assert len({entity.model.digest() for entity in entities}) == 3
    assert [digest(entity.code) for entity in entities] == [entity.model.digest() for entity in entities]


def test_what_no_code_can_carry_gets_no_code(tower):
    keep = tower.presets["keep"]
    entity = vx.typed_generate(tower)(replace(keep, shape=replace(keep.shape, width=7)), vx.seeded_random(1))
    assert (entity.code, entity.model.size) == (None, (7, 12, 7))


def test_the_typed_function_checks_its_input(tower):
    keep, generate_tower = tower.presets["keep"], vx.typed_generate(tower)
    for params, rng, complaint in [
        (replace(keep, shape=replace(keep.shape, height=1)), vx.Rng(1), "from 4 to 300"),
        (replace(keep, shape=None), vx.Rng(1), "wrong type"),
        ("keep", vx.Rng(1), "Expected TowerParams"),
        (keep, 42, "seeded_random"),
    ]:
        with pytest.raises(vx.VoxolithError, match=complaint):
            generate_tower(params, rng)


def test_the_engine_runs_without_numba(run_python):
    assert run_python("import sys, voxolith_engine; print('numba' in sys.modules)") == "False"
