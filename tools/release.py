"""Find the distribution that a tag releases, and refuse a tag whose versions disagree.

It prints `name=...` and `version=...`, as a GitHub workflow takes a step's outputs.
"""

import argparse
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

from .members import ROOT, Member, find_members


class ReleaseError(Exception):
    """Why a tag releases nothing."""


def member_for(tag: str, root: Path) -> Member:
    """Give the member that a tag such as `rock-v0.2.1` releases."""
    member = _named_by(tag, find_members(root))
    if tag != _tag_of(member):
        raise ReleaseError(f"{member.name} has the version {member.version}, so its tag is {_tag_of(member)}.")
    _check_generators(member)
    return member


def _tag_of(member: Member) -> str:
    return f"{member.folder.name}-v{member.version}"


def _named_by(tag: str, members: Sequence[Member]) -> Member:
    folder = tag.rpartition("-v")[0]  # the last, since a folder may be called grape-vine
    named = [member for member in members if member.folder.name == folder]
    if not named:
        raise ReleaseError(f"It names no distribution. The tags now possible are {', '.join(map(_tag_of, members))}.")
    if len(named) > 1:
        raise ReleaseError(f"{' and '.join(member.name for member in named)} are both in folders named {folder}.")
    return named[0]


def _check_generators(member: Member) -> None:
    """Share codes carry a generator's version, and people must be able to install the release that it names."""
    for target in member.generators.values():
        try:
            generator = pkgutil.resolve_name(target)
        except (ImportError, AttributeError) as error:
            raise ReleaseError(f"Its generator {target} cannot be loaded: {error}.") from None
        if generator.version != member.version:
            raise ReleaseError(
                f"{member.name} has the version {member.version}, but its generator {generator.id} "
                f"declares {generator.version}."
            )


def main(argv: Sequence[str] | None = None, root: Path = ROOT) -> int:
    """Check the tag on the command line, and give the exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.release", description=__doc__)
    parser.add_argument("tag", help="a member's folder, -v and its version, as in rock-v0.2.1")
    tag = parser.parse_args(argv).tag
    try:
        member = member_for(tag, root)
    except ReleaseError as error:
        print(f"Cannot release {tag!r}. {error}", file=sys.stderr)
        return 1
    print(f"name={member.name}\nversion={member.version}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
