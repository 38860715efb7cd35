"""The command, a bake and the viewer's server, each as a process of its own. `.ci/windows` runs these under Wine."""

import json
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_formats import load

VOXOLITH = (sys.executable, "-m", "voxolith_cli")
PATIENCE = 600  # seconds, in which kernels may have to be compiled

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_a_folder_with_a_space_and_an_accent(tmp_path, monkeypatch):
    (tmp_path / "mes modèles").mkdir()
    monkeypatch.chdir(tmp_path / "mes modèles")


def run(line):
    done = subprocess.run([*VOXOLITH, *line.split()], capture_output=True, timeout=PATIENCE, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def test_the_command_writes_files_and_replaces_them():
    for seed in (1, 2):
        printed = json.loads(run(f"generate boulder --seed {seed} -o a.vox -o a.glb -o a.png --json"))
        assert printed["digest"] == load("a.vox").model.digest() == vx.generate("boulder", seed=seed).model.digest()
    assert Path("a.glb").read_bytes().startswith(b"glTF")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_a_bake_runs_on_two_workers_and_is_then_up_to_date():
    Path("kit.toml").write_text('version = 2\nformats = ["npz"]\n[[asset]]\nname = "pebbles"\nseeds = 3\n')
    assert "3 baked" in run("bake kit.toml -o out --jobs 2")
    assert load("out/pebbles_seed-3_native.npz").model.digest() == vx.generate("pebbles", seed=3).model.digest()
    assert "0 baked, 3 up to date" in run("bake kit.toml -o out")


def test_the_viewers_server_gives_its_page_its_scripts_and_a_model():
    command = [*VOXOLITH, "view", "boulder", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        deadline = threading.Timer(PATIENCE, server.kill)
        deadline.start()
        try:
            root = "/".join(server.stdout.readline().strip().split("/")[:3])
            assert root.startswith("http://127.0.0.1:")
            assert fetch(f"{root}/")[0] == "text/html"
            assert fetch(f"{root}/page/main.js")[0] == "text/javascript"  # Windows' registry may say otherwise
            assert b"glTF" in fetch(f"{root}/api/scene?preset=boulder")[1]
        finally:
            deadline.cancel()
            server.kill()


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=PATIENCE) as reply:
        return reply.headers.get_content_type(), reply.read()
