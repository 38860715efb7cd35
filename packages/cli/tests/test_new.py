"""`voxolith new`. Installing its result for real, with pip and with uv, is among the checks of tools.installs."""

import errno
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import tomli

import voxolith_engine as vx
from voxolith_engine import _discovery
from voxolith_gen_rock import ROCK

ROOT = Path(__file__).parents[3]
SHAPES = ["solid", "plant"]
LONGEST_NAME = "w" * 24


def run_module(*words, cwd=".", path=()):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    done = subprocess.run([sys.executable, "-m", *words], cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def project_of(folder):
    return tomli.loads(Path(folder, "pyproject.toml").read_text(encoding="utf-8"))


def path_that_installs(folder):
    """Write what an installer would make of the folder's pyproject.toml, and give the import path for it."""
    project = project_of(folder)["project"]
    info = Path("site", f"{project['name'].replace('-', '_')}-{project['version']}.dist-info").resolve()
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    [(group, entries)] = project["entry-points"].items()
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *map(" = ".join, entries.items())]))
    return [info.parent, Path(folder, "src").resolve()]


def everything_here():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize(("spec", "command"), [(None, "uv pip"), ("found", "pip")])
def test_it_names_the_installer_of_its_own_environment(run, monkeypatch, spec, command):
    monkeypatch.setattr("voxolith_cli._installer.find_spec", lambda name: spec)
    assert f"    {command} install --no-deps" in run("new sea-fan")[1]


def test_it_writes_the_usual_files_and_says_what_comes_next(run):
    status, out, err = run("new sea-fan")
    assert (status, err) == (0, "")
    assert "local/sea-fan" in out
    assert "pip install --no-deps -e ./sea-fan" in out
    modules = ["__init__.py", "build.py", "params.py", "presets.py", "py.typed", "roles.py"]
    assert everything_here() == [
        "sea-fan/README.md",
        "sea-fan/pyproject.toml",
        *(f"sea-fan/src/voxolith_gen_sea_fan/{name}" for name in modules),
        *(f"sea-fan/src/voxolith_gen_sea_fan/species/{name}.toml" for name in ("low-sea-fan", "sea-fan")),
        "sea-fan/tests/test_contract.py",
        "sea-fan/tests/test_parameters.py",
    ]
    assert "sources" not in project_of("sea-fan")["tool"].get("uv", {})


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_its_own_tests_pass_and_it_is_listed_without_numba(run, shape):
    run(f"new test-fan --shape {shape} --namespace acme")
    path = path_that_installs("test-fan")
    assert "6 passed" in run_module("pytest", "-W", "error", cwd="test-fan", path=path)
    assert "acme/test-fan 0.1.0" in run_module("voxolith_cli", "list", path=path)
    listing = "import sys, voxolith_gen_test_fan; sys.exit('numba' in sys.modules)"
    Path("listing.py").write_text(listing)
    run_module("listing", path=path)


@pytest.mark.parametrize("shape", SHAPES)
def test_it_passes_our_linter_and_formatter_whatever_its_name(run, shape):
    for name in ["ab", "a-1", "quiet-pine", "class", "zebra", LONGEST_NAME]:
        assert run(f"new {name} --shape {shape}").status == 0
    for settings in (["--config", str(ROOT / "pyproject.toml")], []):
        assert "passed" in run_module("ruff", "check", "--no-cache", *settings)
        assert "already formatted" in run_module("ruff", "format", "--no-cache", "--check", *settings)


@pytest.mark.slow
def test_it_passes_mypy(run):
    for shape in SHAPES:
        run(f"new my-{shape} --shape {shape}")
    sources = [f"my-{shape}/src" for shape in SHAPES]
    assert "10 source files" in run_module("mypy", "--config-file", "my-solid/pyproject.toml", *sources)


def test_in_our_workspace_it_is_a_member_like_the_others(run, monkeypatch):
    Path("packages/engine/src/voxolith_engine").mkdir(parents=True)
    Path("generators").mkdir()
    monkeypatch.chdir("generators")
    out = run("new test-fan").out
    assert "voxolith/test-fan" in out
    assert "uv sync" in out
    ours, new = project_of(ROOT / "generators/tree"), project_of("test-fan")
    assert new["tool"] == ours["tool"]
    assert new["project"]["dependencies"] == ours["project"]["dependencies"]
    assert new["project"]["optional-dependencies"] == ours["project"]["optional-dependencies"]


@pytest.mark.parametrize(
    "name", ["", "x", "Coral", "2fan", "sea_fan", "sea fan", "a--b", "ab-", "../up", "ab\n", "ü-fan", 'a"b', "w" * 25]
)
def test_a_name_that_would_not_do_in_code_is_refused(run, name):
    for words, what in (([name], "name"), (["test-fan", "--namespace", name], "namespace")):
        status, out, err = run("new", *words)
        assert (status, out) == (2, "")
        assert f"cannot be a generator's {what}. Write 2 to 24 characters" in err
    assert not any(Path().iterdir())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roles", "Every generator exports ROLES"),
        ("tower", "test/tower already answers to 'tower'"),
        ("low-wall", "test/tower already answers to 'low-wall'"),
        ("tree", "voxolith-gen-tree is already installed"),
        ("test-fan --shape liquid", "invalid choice"),
    ],
)
def test_mistakes(run, line, message):
    status, out, err = run(f"new {line}")
    assert (status, out) == (2, "")
    assert message in err
    assert not any(Path().iterdir())


def test_our_names_are_free_in_another_namespace(run, monkeypatch):
    later = replace(ROCK, id="voxolith/tree", presets={"test fan": ROCK.presets["boulder"]})
    rock = replace(ROCK, presets={**ROCK.presets, "test slab": ROCK.presets["boulder"]})
    homes = {later.id: "voxolith-gen-tree", rock.id: "voxolith-gen-rock"}
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({later.id: later, rock.id: rock}, homes, {}))
    assert "already answers" in run("new test-fan --namespace voxolith").err
    assert [run(f"new {name}")[::2] for name in ("test-fan", "test-slab", "boulder")] == [(0, "")] * 3
    warning = "warning: Installing it replaces Voxolith's own voxolith-gen-tree in this environment.\n"
    assert run("new tree")[::2] == (0, warning)


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch])
def test_what_is_there_is_left_alone(run, make):
    make(Path("test-fan"))
    assert run("new test-fan") == (
        2,
        "",
        "voxolith: test-fan already exists here. Choose another name or another folder.\n",
    )
    assert list(Path().rglob("*")) == [Path("test-fan")]


@pytest.mark.parametrize(("step", "code"), [("mkdir", errno.EACCES), ("rename", errno.ENOSPC)])
def test_a_read_only_folder_or_a_full_disk_leaves_nothing(run, monkeypatch, step, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, step, fail)  # root ignores real permissions
    assert run("new test-fan") == (2, "", f"voxolith: Cannot write test-fan: {os.strerror(code)}.\n")
    assert not any(Path().iterdir())
