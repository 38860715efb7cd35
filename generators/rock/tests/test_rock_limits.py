import pytest

import voxolith_engine as vx


@pytest.mark.parametrize(("budget", "cause"), [(20_000_000, "columns"), (100_000_000, "blocks of stone")])
def test_countless_thin_columns_are_refused_before_they_are_hewn(tmp_path, budget, cause):
    species = tmp_path / "needles.toml"
    species.write_text('extends = "outcrop"\n[form]\nprism_width = 0.001\n', encoding="utf-8")
    values = {"shape.size": 100, "shape.facets": 20, "shape.cluster": 10, "shape.clusterScale": 0.9}
    with pytest.raises(vx.OverBudgetError, match=cause):
        vx.generate(str(species), seed=1, values=values, memory_budget=budget)


@pytest.mark.parametrize("tilt", [-90, 90])
def test_upright_beds_dip_no_further_for_any_seed(tmp_path, tilt):
    species = tmp_path / "upright.toml"
    species.write_text(f'extends = "outcrop"\n[form]\nledge_tilt_deg = {tilt}\nsquared = false\n', encoding="utf-8")
    assert all(vx.generate(str(species), seed=seed).model.count() for seed in range(1, 9))
