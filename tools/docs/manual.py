"""Reading the manual: its pages, and their examples, links and headings."""

import re
import shlex
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from . import ROOT

_PAGES = ("*.md", "contract/README.md", "packages/*/README.md", "generators/*/README.md", "docs/**/*.md")
_FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|\b(?:src|href)=\"([^\"]+)\"")
_HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)
_LAUNCHERS = ("voxolith", "uv", "uvx")


class Block(NamedTuple):
    """A fenced block, with the number of the line that opens it."""

    language: str
    text: str
    line: int


def pages() -> list[Path]:
    """List the READMEs and everything under docs/."""
    return sorted(page for pattern in _PAGES for page in ROOT.glob(pattern))


def blocks(page: str) -> Iterator[Block]:
    """Give a page's fenced blocks in order. One within a list loses the list's indent."""
    for match in _FENCE.finditer(page):
        indent, language, text = match.groups()
        yield Block(language, re.sub(f"(?m)^{indent}", "", text), page.count("\n", 0, match.start()) + 1)


def voxolith_commands(script: str) -> Iterator[list[str]]:
    """Give the arguments of each `voxolith` command in a script, be it bare or after `uv run` or `uvx`."""
    # To a shell, unlike shlex, the # in `moss=#336622` starts no comment.
    script = re.sub(r"(?m)(^|\s)#.*", "", script).replace("\\\n", " ")
    for line in re.split(r"\n|&&", script):
        if "voxolith" not in line:
            continue
        words = list(takewhile(lambda word: word not in ("|", ">", "&"), shlex.split(line)))
        while words and re.match(r"[A-Z_]+=", words[0]):
            del words[0]
        if "voxolith" in words and words[0] in _LAUNCHERS and (words[0] != "uv" or "run" in words[1:3]):
            yield words[words.index("voxolith") + 1 :]


def relative_links(page: str) -> list[str]:
    """List the targets of a page's links and pictures, apart from those on the web."""
    prose = re.sub(r"`[^`\n]*`", "", _FENCE.sub("", page))
    targets = [markdown or html for markdown, html in _LINK.findall(prose)]
    return [target for target in targets if not re.match(r"[a-z]+:", target)]


def anchors(page: str) -> set[str]:
    """Give the anchors that GitHub makes of a page's headings."""
    headings = _HEADING.findall(_FENCE.sub("", page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
