"""What an installed Voxolith is asked to do, and how its answers are checked."""

import json
import threading
import urllib.request
from collections.abc import Sequence
from pathlib import Path

from .environment import Environment
from .shell import PATIENCE, CheckError, Shell, Word, expect_equal

_FIRST_BYTES = {
    ".vox": b"VOX ",
    ".png": b"\x89PNG",
    ".glb": b"glTF",
    ".schem": b"\x1f\x8b",
    ".npz": b"PK",
    ".nbt": b"\x1f\x8b",
    ".mts": b"MTSM",
    ".tscn": b"[gd_scene",
}
EVERY_SUFFIX = tuple(_FIRST_BYTES)

_DISCOVER_AND_GENERATE = """
import json, voxolith_engine as vx
found = vx.discover()
assert not found.failures, found.failures
for name in found.generators:
    assert vx.generate(name, seed=1).model.count() > 0, name
print(json.dumps(found.distributions))
"""


def expect_file(path: Path) -> None:
    """Fail unless a file is there, and starts as its format does."""
    if not path.is_file():
        raise CheckError(f"{path.name} was not written.")
    wanted = _FIRST_BYTES[path.suffix]
    expect_equal(f"The start of {path.name}", path.read_bytes()[: len(wanted)], wanted)


def generate_with_each(environment: Environment) -> dict[str, str]:
    """Make a model with every installed generator, from Python. Give each one's distribution, by its id."""
    return json.loads(environment.run("python", "-c", _DISCOVER_AND_GENERATE))


def listed(shell: Shell, voxolith: Sequence[Word]) -> set[str]:
    """Give the ids that the command lists. `voxolith` is the words that start it."""
    return {generator["id"] for generator in json.loads(shell.run(*voxolith, "list", "--json"))}


def write_files(shell: Shell, voxolith: Sequence[Word], name: str, suffixes: Sequence[str] = (".vox", ".png")) -> None:
    """Generate a refined model into files."""
    outputs = [f"--output=model{suffix}" for suffix in suffixes]
    shell.run(*voxolith, "generate", name, "--seed", "1", "--scale", "20", *outputs)
    for suffix in suffixes:
        expect_file(shell.folder / f"model{suffix}")


def draw_sheet(environment: Environment, name: str) -> None:
    """Draw a model at two scales."""
    environment.run("voxolith", "sheet", name, "--scale", "10,20", "--size", "120x120", "-o", "sheet.png")
    expect_file(environment.shell.folder / "sheet.png")


def bake(environment: Environment, name: str) -> list[Path]:
    """Bake a model at two scales, as .npz and .vox, and give those files."""
    folder = environment.shell.folder
    kit = f'version = 2\nformats = ["npz", "vox"]\nscales = [10, 20]\n[[asset]]\nname = {json.dumps(name)}\n'
    (folder / "kit.toml").write_text(kit, encoding="utf-8")
    environment.run("voxolith", "bake", "kit.toml", "-o", "kit", "--jobs", "1")
    files = sorted([*folder.glob("kit/**/*.npz"), *folder.glob("kit/**/*.vox")])
    expect_equal("The number of baked files", len(files), 4)
    for file in files:
        expect_file(file)
    return files


def view(environment: Environment, name: str) -> None:
    """Start the viewer on a model, and fetch its page."""
    words = ("view", name, "--port", "0", "--no-browser")
    with environment.shell.start(environment.program("voxolith"), *words) as process:
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()
        try:
            assert process.stdout is not None
            address = process.stdout.readline().strip()
            if not address.startswith("http://127.0.0.1:"):
                process.kill()
                raise CheckError(f"voxolith view {name} gave no address:\n{address}\n{process.communicate()[1]}")
            _expect_page(address)
        finally:
            deadline.cancel()
            process.kill()


def _expect_page(address: str) -> None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(address, timeout=PATIENCE) as reply:
            expect_equal("The type of the viewer's page", reply.headers.get_content_type(), "text/html")
        # Scripts are no Python files, so a wheel could be built without them.
        for script in ("page/stage/stage.js", "web/three/three.min.js"):
            with opener.open(f"{address}/{script}", timeout=PATIENCE) as reply:
                expect_equal(f"The type of {script}", reply.headers.get_content_type(), "text/javascript")
    except OSError as error:
        raise CheckError(f"The viewer's page could not be fetched: {error}") from None
