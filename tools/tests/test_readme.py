"""READMEs as a package index gets them."""

import shutil

import pytest

from tools.docs import manual
from tools.members import ROOT, find_members
from tools.readme import main, with_web_links

WEB = "https://example.org/acme/voxolith"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("[a](../../docs/a.md#b)", f"[a]({WEB}/blob/abc/docs/a.md#b)"),
        ("[`a`](#b)", f"[`a`]({WEB}/blob/abc/packages/kit/README.md#b)"),
        ('![a](a.webp "A")', f'![a]({WEB}/raw/abc/packages/kit/a.webp "A")'),
        ('<img src="../../a.png">', f'<img src="{WEB}/raw/abc/a.png">'),
        *[(text, text) for text in ("[a](https://example.com/a)", "`f[0](x)`", "```python\nf[0](x)\n```")],
    ],
)
def test_links(text, wanted):
    assert with_web_links(text, "packages/kit", WEB, "abc") == wanted


def test_no_member_keeps_a_relative_link(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for member in find_members(ROOT):
        (folder := tmp_path / member.folder.relative_to(ROOT)).mkdir(parents=True)
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(member.folder / name, folder)

    def relative_links():
        return [link for page in tmp_path.rglob("README.md") for link in manual.relative_links(page.read_text("utf-8"))]

    assert relative_links()
    main([WEB, "abc"], tmp_path)
    assert relative_links() == []
