"""Point a member's README at the repository on the web, before it is built for a package index.

An index shows a README on a page of its own, where a relative link leads nowhere.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin

from .members import ROOT, find_members

# Code comes first, so that what only looks like a link, such as `f[0](x)`, is passed over.
_CODE_OR_LINK = re.compile(r"```.*?```|`[^`\n]*`|(?P<before>\]\(|\b(?:src|href)=\")(?P<target>[^)\s\"]+)", re.DOTALL)
_PICTURES = (".png", ".svg", ".webp")


def with_web_links(text: str, folder: str, repository: str, commit: str) -> str:
    """Rewrite the links of the README in `folder` to lead to their files, as they were at a commit."""

    def rewrite(match: re.Match[str]) -> str:
        if not (target := match["target"]):
            return match[0]
        view = "raw" if target.endswith(_PICTURES) else "blob"
        return match["before"] + urljoin(f"{repository}/{view}/{commit}/{folder}/README.md", target)

    return _CODE_OR_LINK.sub(rewrite, text)


def main(argv: Sequence[str] | None = None, root: Path = ROOT) -> None:
    """Rewrite every member's README in place. Only a checkout that is thrown away should get this."""
    parser = argparse.ArgumentParser(prog="python -m tools.readme", description=__doc__)
    parser.add_argument("repository", metavar="URL", help="the repository's page on GitHub")
    parser.add_argument("commit", metavar="COMMIT", help="the commit that is released")
    args = parser.parse_args(argv)
    for member in find_members(root):
        readme, folder = member.folder / "README.md", member.folder.relative_to(root).as_posix()
        text = with_web_links(readme.read_text(encoding="utf-8"), folder, args.repository.rstrip("/"), args.commit)
        readme.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
