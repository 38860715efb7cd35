import sys
from dataclasses import replace
from importlib import metadata

import pytest

import voxolith_engine as vx
from voxolith_engine import _discovery

WELL = """
from dataclasses import dataclass
import voxolith_engine as vx

@dataclass(frozen=True)
class Params:
    depth: int = vx.integer(5, 1, 9, label="Depth")

WELL = vx.Generator(
    id="acme/well", name="Well", version="1.0.0", description="A well.", kind="well", roles=(),
    presets={"wishing well": Params()}, build="not_imported_until_needed:build",
)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install real distributions of one module each, where discovery sees nothing else."""
    modules = []

    def entry_points(group):
        found = metadata.distributions(path=[str(tmp_path)])
        return [entry for distribution in found for entry in distribution.entry_points.select(group=group)]

    def install_one(name, source, target="WELL"):
        (tmp_path / f"{name}.py").write_text(source)
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name.replace('_gen_', '-gen-')}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[voxolith.generators]\nwell = {name}:{target}\n")
        modules.append(name)
        monkeypatch.delitem(sys.modules, name, raising=False)  # it may be the name of one of ours

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(metadata, "entry_points", entry_points)
    monkeypatch.setattr(_discovery, "_registered", {})
    _discovery._installed.cache_clear()
    yield install_one
    _discovery._installed.cache_clear()
    for name in modules:
        sys.modules.pop(name, None)


def test_a_fresh_process_finds_a_strangers_generator(install, run_python):
    install("acme_wells", WELL)
    script = "import voxolith_engine as vx; print(vx.resolve('wishing-well').generator, vx.discover().distributions)"
    found = run_python(script)
    assert found.startswith("acme/well ")
    assert "'acme/well': 'acme_wells'" in found


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import no_such_rope", "ModuleNotFoundError: No module named 'no_such_rope'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("", "AttributeError"),
        ("WELL = 7", "dry_wells:WELL is not a Generator"),
        (WELL, "the id acme/well is taken by acme_wells"),
        (WELL.replace('id="acme/well"', "id=None"), "id must be text"),
        (WELL.replace('"acme/well"', '"dry/well"').replace('"wishing well"', "7"), "preset's name must be text"),
    ],
    ids=["import", "syntax", "exit", "missing", "wrong type", "same id", "no id", "unnamed preset"],
)
def test_a_broken_entry_point_is_named_and_spares_the_others(install, source, reason):
    install("acme_wells", WELL)
    install("dry_wells", source)
    with pytest.warns(vx.VoxolithWarning, match=r"well \(dry_wells\) could not be loaded") as caught:
        assert list(vx.generators()) == ["acme/well"]
    assert reason in str(caught[0].message)
    assert vx.resolve("wishing well").values == {"depth": 5}
    with pytest.raises(vx.VoxolithError, match=r"Unknown preset .* well \(dry_wells\) could not be loaded"):
        vx.resolve("dry well")


def test_a_registered_generator_stands_in_for_an_installed_one(install):
    install("acme_wells", WELL)
    installed = vx.generators()["acme/well"]
    vx.register(replace(installed, version="2.0.0"))
    assert vx.generators()["acme/well"].version == "2.0.0"
    vx.unregister("acme/well")
    assert vx.generators() == {"acme/well": installed}
    with pytest.raises(vx.VoxolithError, match="Unknown registered generator"):
        vx.unregister("acme/well")


def test_only_a_generator_can_be_registered():
    with pytest.raises(vx.VoxolithError, match="Only a Generator"):
        vx.register("test/tower")


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        *((name, "keep") for name in ("Keep", " keep\n", "tower", "TEST/TOWER", "test/tower:keep")),
        *((name, "wide ruin") for name in ("Wide Ruin", "wide-ruin", "wide_ruin", "tower:wide  ruin")),
    ],
)
def test_names(tower, name, preset):
    assert vx.find_preset(name) == (tower, preset)


def test_a_preset_wins_over_its_own_generators_id(tower):
    vx.register(replace(tower, presets={**tower.presets, "tower": tower.presets["keep"]}))
    assert (vx.resolve("tower").preset, vx.resolve("test/tower").preset) == ("tower", "keep")


@pytest.mark.parametrize("name", ["keep", "tower", "tower:keep"])
def test_a_clash_shows_the_qualified_forms(tower, name):
    vx.register(replace(tower, id="acme/tower"))
    with pytest.raises(vx.VoxolithError, match=r"Write one of: acme/tower:keep, test/tower:keep\."):
        vx.resolve(name)
    assert vx.resolve("acme/tower:keep").generator == "acme/tower"


@pytest.mark.parametrize(("name", "nearest"), [("kep", "keep"), ("wide-run", "wide ruin"), ("towr", "test/tower")])
def test_an_unknown_name_suggests_the_nearest(tower, name, nearest):
    with pytest.raises(vx.VoxolithError, match=f"Did you mean '{nearest}'. Choose from: keep, wide ruin, test/tower"):
        vx.resolve(name)


def declared(generator_id, preset):
    return WELL.replace("acme/well", generator_id).replace("wishing well", preset)


@pytest.mark.parametrize(("ours", "preset"), [("voxolith/palm", "bamboo"), ("voxolith/tree.broadleaf", "oak")])
def test_a_users_own_name_wins(install, ours, preset):
    install("voxolith_gen_ours", declared(ours, preset))
    install("users_own", declared("acme/well", preset))
    assert vx.resolve(preset).generator == "acme/well"
    assert vx.resolve(f"{ours}:{preset}").generator == ours


@pytest.mark.parametrize("theirs", ["a_palm", "z_palm"])
def test_a_users_own_id_wins_and_ours_is_said_to_be_left_out(install, theirs):
    install("voxolith_gen_palm", declared("voxolith/palm", "ours"))
    install(theirs, declared("voxolith/palm", "theirs"))
    assert vx.resolve("palm").preset == "theirs"
    assert "is taken by" in "".join(vx.discover().failures.values())
