"""The manual's examples run: a page's `python` and `sh` blocks in order, in one namespace and one empty folder.

Of a `sh` block only the `voxolith` commands run. Every command checks its whole request before it starts work, so
a long sheet, a bake, a landscape and the viewer are stopped at that point. A `toml` block stands for the file that
a later command names, or that its first line does. A package made by `voxolith new` counts as installed.

The last release's examples run too, from git's history, apart from those that the changelog breaks.
"""

import os
import pkgutil
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

import pytest

import voxolith_engine as vx
from tools.docs import ROOT, manual
from tools.record.releases import HistoryError, git, last_release
from voxolith_cli import main
from voxolith_engine import _discovery

PICTURES_OF_A_QUICK_SHEET = 3
BROKEN = {}
"""For a page of the last release: each block that no longer runs, by its line, with the changelog's words for why."""


class Checked(BaseException):
    """The request was accepted, and its slow part is about to start."""


def stop(*args, **options):
    raise Checked


class Reader:
    """Someone who types in a page's examples."""

    def __init__(self, monkeypatch):
        self.monkeypatch, self.toml = monkeypatch, None
        # A dataclass looks its module up by name.
        self.module = ModuleType("example")
        monkeypatch.setitem(sys.modules, "example", self.module)

    def follow(self, text, name, skipped=()):
        for block in manual.blocks(text):
            if block.line in skipped:
                continue
            if block.language == "toml":
                self.toml = block.text
                if named := re.match(r"# ([\w/-]+\.toml)\n", block.text):
                    Path(named[1]).parent.mkdir(exist_ok=True)
                    Path(named[1]).write_text(block.text, "utf-8")
            elif block.language == "python":
                with suppress(Checked):
                    exec(compile("\n" * block.line + block.text, name, "exec"), vars(self.module))
            elif block.language == "sh":
                for arguments in manual.voxolith_commands(block.text):
                    self.run(arguments, f"{name}:{block.line}")

    def run(self, arguments, place):
        for path in map(Path, arguments):
            if path.suffix == ".toml" and self.toml and not path.exists():
                path.write_text(self.toml, "utf-8")
        with pytest.MonkeyPatch.context() as patch, suppress(Checked):
            if arguments[0] == "sheet":
                patch.setattr(vx, "generate", generate_while_quick())
            if arguments[0] == "bake":
                patch.setattr("voxolith_bake._bake.bring_up_to_date", stop)
            if arguments[0] == "scatter":
                patch.setattr("voxolith_scatter._surveying.Survey.terrain", stop)
            if arguments[0] == "pack":
                patch.setattr("voxolith_scatter._packs._pack.grow_stands", stop)
            assert main(arguments) == 0, f"{place}: voxolith {' '.join(arguments)}"
        if arguments[0] == "new":
            self.install_new_packages()

    def install_new_packages(self):
        for project in Path.cwd().glob("*/pyproject.toml"):
            self.monkeypatch.syspath_prepend(project.parent / "src")
            for target in vx.read_toml(project, example="")["project"]["entry-points"]["voxolith.generators"].values():
                vx.register(pkgutil.resolve_name(target))


def generate_while_quick():
    generate, allowance = vx.generate, iter(range(PICTURES_OF_A_QUICK_SHEET))

    def generate_or_stop(state, **options):
        scale = options.get("voxels_per_metre")
        if scale is not None and (scale > 20 or next(allowance, None) is None):
            stop()
        return generate(state, **options)

    return generate_or_stop


@pytest.fixture
def reader(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_discovery, "_registered", {})
    monkeypatch.setattr("voxolith_viewer._serve.listen", stop)
    yield Reader(monkeypatch)
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def has_examples(page):
    return any(block.language in ("python", "sh") for block in manual.blocks(page.read_text("utf-8")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", list(filter(has_examples, manual.pages())), ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_examples_run(reader, page):
    reader.follow(page.read_text("utf-8"), str(page))


def pages_changed_since_the_release():
    try:
        names = git("diff", "--name-only", "--no-renames", "--diff-filter=MD", last_release().commit, "--", "*.md")
    except HistoryError:
        if os.environ.get("CI"):
            raise
        return []
    return names.decode().splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("page", pages_changed_since_the_release())
def test_the_last_releases_examples_run(reader, page):
    commit, broken = last_release().commit, BROKEN.get(page, {})
    assert [words for words in broken.values() if words not in (ROOT / "CHANGELOG.md").read_text("utf-8")] == []
    for name in git("ls-tree", "-r", "--name-only", commit, "examples").decode().splitlines():
        Path(name).write_bytes(git("show", f"{commit}:{name}"))
    reader.follow(git("show", f"{commit}:{page}").decode(), f"{commit}:{page}", broken)


@pytest.mark.parametrize(
    "command",
    [
        "generate boulder --set look.moss=7",
        "sheet oak --scale 100 --vary look.season=summer,monsoon -o oak.png",
        "bake missing.toml -o kit",
        "view triffid",
    ],
)
def test_a_wrong_command_is_caught_even_if_it_is_slow(reader, command):
    with pytest.raises(AssertionError, match=f"page.md:1: voxolith {command}"):
        reader.follow(f"```sh\nvoxolith {command}\n```\n", "page.md")


def test_blocks_share_a_namespace_and_a_failure_names_its_line(reader):
    with pytest.raises(ZeroDivisionError) as caught:
        reader.follow("```python\nzero = 0\n```\n\n```python\n1 / zero\n```\n", "page.md")
    assert caught.traceback[-1].lineno + 1 == 6
