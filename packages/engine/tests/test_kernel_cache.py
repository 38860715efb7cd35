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


@pytest.mark.parametrize(
    "change",
    [
        "from numba.core import caching; del caching._SourceFileBackedLocatorMixin",
        "import tempfile; tempfile.TemporaryFile = tempfile.mkstemp = lambda *_, **__: exit('it may hang on Windows')",
    ],
    ids=["a private class of numba's is gone", "tempfile is not used"],
)
def test_kernels_are_still_cached_when(run_python, change):
    script = change + SCRIPT.format(names=["loner"])
    assert [run_python(script), run_python(script)] == ["7 compiled", "7 loaded"]


def flip_a_bit(data):
    place = data.index(b"grow", len(data) // 2)  # within a name, which unpickling alone would let by
    return data[:place] + b"f" + data[place + 1 :]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pattern", "damage"),
    [("*.nbi", lambda data: b""), ("*.nbc", lambda data: data[: len(data) // 2]), ("*.nbc", flip_a_bit)],
    ids=["empty index", "short code", "wrong bit"],
)
def test_a_damaged_cache_is_compiled_again_once(tmp_path, run_python, pattern, damage):
    script = SCRIPT.format(names=["loner"])
    run_python(script)
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert [run_python(script), run_python(script)] == ["7 compiled", "7 loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_only_keeps_nothing(tmp_path, run_python):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert run_python(limit + SCRIPT.format(names=["loner"])) == "7 compiled"
    assert not list(tmp_path.rglob("*.nb*"))


@pytest.fixture
def read_only(tmp_path):
    """The variables of a process that can write only in its temporary folder."""
    if sys.platform == "win32":
        pytest.skip("numba asks Windows, not the environment, for the user's cache")
    # A file where each folder would have to be stops even the root user, as permissions do not.
    blocked = tmp_path / "loner" / "__pycache__"
    blocked.touch()
    return dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(blocked)) | {"TMPDIR": str(tmp_path)}


def test_a_read_only_install_and_home_cache_in_a_private_temporary_folder(tmp_path, run_python, read_only):
    script = SCRIPT.format(names=["loner"])
    assert [run_python(script, **read_only) for _ in range(2)] == ["7 compiled", "7 loaded"]
    (folder,) = tmp_path.glob("voxolith-kernels-*")
    folder.chmod(0o777)
    assert run_python(script, **read_only) == "7 compiled"


def test_without_jit_an_authors_kernel_runs_and_a_librarys_names_the_variable(tmp_path, run_python):
    write_package(tmp_path, "voxolith_library", USER.format("", "x"))
    script = """
import loner, voxolith_library, voxolith_engine as vx
try:
    print(loner.grow(7), type(loner.grow).__name__)
    voxolith_library.grow(7)
except vx.VoxolithError as error:
    print(error)
"""
    assert run_python(script, NUMBA_DISABLE_JIT="1").startswith("7 function\nNUMBA_DISABLE_JIT is set")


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
