import pytest

import voxolith_engine as vx


@pytest.mark.parametrize(("budget", "cause"), [(20_000_000, "columns"), (100_000_000, "blocks of stone")])
def test_countless_thin_columns_are_refused_before_they_are_hewn(tmp_path, budget, cause):
    species = tmp_path / "needles.toml"
    species.write_text('extends = "outcrop"\n[form]\nprism_width = 0.001\n', encoding="utf-8")
    values = {"shape.size": 100, "shape.facets": 20, "shape.cluster": 10, "shape.clusterScale": 0.9}
    with pytest.raises(vx.OverBudgetError, match=cause):
        vx.generate(str(species), seed=1, values=values, memory_budget=budget)
