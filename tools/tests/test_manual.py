"""The manual's links resolve, and it is read as a person would read it."""

import pytest

from tools.docs import ROOT, manual


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if anchor and target.suffix == ".md" and target.exists():
        return anchor in manual.anchors(target.read_text("utf-8"))
    return target.exists()


@pytest.mark.parametrize("page", manual.pages(), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_resolve(page):
    assert [link for link in manual.relative_links(page.read_text("utf-8")) if not resolves(page, link)] == []


def test_links_are_found_in_prose_alone():
    page = '[a](a.md#b) ![c](c.webp "C") <img src="d.webp"> [e](https://e.org) `f[0](g)`\n```python\nh[0](i)\n```\n'
    assert manual.relative_links(page) == ["a.md#b", "c.webp", "d.webp"]


def test_headings_become_anchors():
    assert manual.anchors("# glTF: `.glb`\n```sh\n# no\n```\n## The record\n") == {"gltf-glb", "the-record"}


def test_a_block_in_a_list_loses_its_indent():
    page = "1. Run:\n   ```python\n   if a:\n       b\n   ```\n"
    assert list(manual.blocks(page)) == [("python", "if a:\n    b\n", 2)]


@pytest.mark.parametrize(
    ("script", "commands"),
    [
        ("voxolith list  # what's there", [["list"]]),
        ("cd voxolith && uv run voxolith describe 'fly agaric'", [["describe", "fly agaric"]]),
        ("uvx --from git+URL voxolith list --json | less", [["list", "--json"]]),
        ("VOXOLITH_THREADS=1 voxolith generate \\\n  oak", [["generate", "oak"]]),
        ("voxolith view --color moss=#336622", [["view", "--color", "moss=#336622"]]),
        ("git clone URL voxolith\nuv venv voxolith", []),
    ],
)
def test_commands_are_found_however_they_are_launched(script, commands):
    assert list(manual.voxolith_commands(script)) == commands
