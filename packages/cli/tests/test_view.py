"""What `voxolith view` hands to the viewer. The page has its own tests."""

import queue
import sys
import urllib.request
import webbrowser
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import voxolith_engine as vx
import voxolith_viewer
from voxolith_cli._commands import view


@pytest.fixture
def served(monkeypatch):
    """What `serve` was last given. Ctrl-C is pressed as soon as the command waits."""
    given = {}

    @contextmanager
    def serve(subject, **options):
        given.update(options, subject=subject)
        yield "the address"

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(voxolith_viewer, "serve", serve)
    monkeypatch.setattr(view, "time", SimpleNamespace(sleep=interrupt))
    return given


def test_a_name_and_its_options(run, served, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    result = run("view low wall --seed 3 --set look.wear=1 --scale 20 --color core=#102030 --port 0")
    assert result.out == "the address\n"
    assert opened.get(timeout=60) == "the address"
    assert served == {
        "subject": vx.resolve("low wall", seed=3, values={"look.wear": 1}),
        "voxels_per_metre": 20,
        "colors": {"core": "#102030"},
        "port": 0,
        "memory_budget": vx.DEFAULT_MEMORY_BUDGET,
    }


@pytest.mark.parametrize("path", ["a.vox", "a.NPZ"])
def test_a_file(run, served, path):
    run(f"generate keep --seed 3 -o {path}")
    run(f"view {path} --no-browser")
    assert served["subject"].model.digest() == vx.generate("keep", seed=3).model.digest()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("kep", "Did you mean 'keep'?"),
        ("missing.vox", "Cannot read missing.vox"),
        ("a.glb", "its suffix must be one of .vox, .npz"),
        ("a.vox --seed 1", "--seed and --set need a preset"),
        ("--set look.wear=1", "--seed and --set need a preset"),
        ("keep --port -1", "from 0 to 65535"),
    ],
)
def test_mistakes(run, line, message):
    status, out, err = run(f"view {line} --no-browser")
    assert (status, out) == (2, "")
    assert message in err


def test_without_the_viewer_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "voxolith_viewer", None)
    status, _, err = run("view keep")
    assert status == 2
    assert "pip install ./packages/viewer" in err
    assert run("view --help").status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_real_command_serves_until_it_is_stopped(start):
    with start("view keep --port 0 --no-browser") as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
                assert reply.status == 200
            process.terminate()
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, "")
    assert err.endswith("voxolith: interrupted.\n")
    assert "Traceback" not in err


def test_a_species_file_and_a_height(run, served):
    Path("red.toml").write_text('extends = "keep"')
    run("view red.toml --seed 3 --height 4 --scale 2.5 --no-browser")
    assert (served["subject"], served["voxels_per_metre"]) == (vx.resolve("red.toml", seed=3, height=4), 2.5)
