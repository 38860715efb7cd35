"""The disk cache of compiled kernels, with throw-away packages in fresh processes."""

import sys

import pytest

from voxolith_engine.kernels import kernel

TOOLKIT = """
from numba import types
from numba.extending import intrinsic
from voxolith_engine.kernels import inline_kernel

@inline_kernel
def noise(x):
    return x * {factor}

@intrinsic
def magic(typing_context):
    return types.int64(), lambda context, builder, signature, args: context.get_constant(types.int64, {factor})
"""
# Each package reaches the toolkit in its own way. `relay` does so only through another package.
USERS = {
    "by_name": ("from toolkit import noise", "noise(x)"),
    "by_module": ("import toolkit", "toolkit.noise(x)"),
    "by_intrinsic": ("from toolkit import magic", "x * magic()"),
    "relay": ("from by_name import grow as inner", "inner(x)"),
    "loner": ("", "x"),
}
USER = "from voxolith_engine.kernels import kernel\n{}\n\n@kernel\ndef grow(x):\n    return {}\n"
SCRIPT = """
import importlib, voxolith_engine as vx
for name in {names}:
    heard = []
    with vx.watch_progress(heard.append):
        result = importlib.import_module(name).grow(7)
    print(result, "compiled" if any(progress.stage == vx.COMPILING for progress in heard) else "loaded")
"""


def write_package(folder, name, source):
    (folder / name).mkdir(exist_ok=True)
    (folder / name / "__init__.py").write_text(source)


@pytest.fixture(autouse=True)
def packages(tmp_path):
    write_package(tmp_path, "toolkit", TOOLKIT.format(factor=2))
    for name, parts in USERS.items():
        write_package(tmp_path, name, USER.format(*parts))


def test_an_upgrade_recompiles_just_the_kernels_that_call_it(tmp_path, run_python):
    script = SCRIPT.format(names=list(USERS))
    assert run_python(script).splitlines() == ["14 compiled"] * 4 + ["7 compiled"]
    assert run_python(script).splitlines() == ["14 loaded"] * 4 + ["7 loaded"]
    write_package(tmp_path, "toolkit", TOOLKIT.format(factor=3))
    assert run_python(script).splitlines() == ["21 compiled"] * 4 + ["7 loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="numba asks Windows, not the environment, for the user's cache")
def test_with_nowhere_to_write_it_compiles_in_memory(tmp_path, run_python):
    # A file where each folder would have to be stops even the root user, as permissions do not.
    blocked = tmp_path / "by_name" / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(blocked))
    assert run_python(SCRIPT.format(names=["by_name"]), **homes) == "14 compiled"
    assert not list(tmp_path.rglob("*.nbi"))


def test_two_processes_may_race_on_a_cold_cache(tmp_path, start_python, run_python):
    script = SCRIPT.format(names=["relay"])
    # Both have imported everything, and wait for each other, before either compiles.
    meet = f"""
import os, pathlib, time, relay
folder, deadline = pathlib.Path({str(tmp_path)!r}), time.monotonic() + 60
(folder / f"ready-{{os.getpid()}}").touch()
while len(list(folder.glob("ready-*"))) < 2 and time.monotonic() < deadline:
    time.sleep(0.001)
"""
    with start_python(meet + script) as first, start_python(meet + script) as second:
        assert [process.communicate(timeout=120)[0].split()[0] for process in (first, second)] == ["14", "14"]
    assert run_python(script) == "14 loaded"


def test_a_bounds_checked_run_does_not_load_unchecked_kernels(run_python):
    script = SCRIPT.format(names=["loner"])
    assert [run_python(script, NUMBA_BOUNDSCHECK=setting) for setting in "01"] == ["7 compiled"] * 2


def test_a_function_without_a_file_compiles_and_divides_as_numpy_does():
    namespace = {"__name__": "notebook"}
    exec("def ratio(a, b):\n    return a / b", namespace)
    assert kernel(namespace["ratio"])(1.0, 0.0) == float("inf")
