"""The last line of a downloaded species file. A species has no seed and no scale, so a comment holds those."""

import re

_LEAD = "# The viewer opens this one with:"
_LINE = re.compile(rf"^{_LEAD} --seed (?P<seed>\S+)(?: --scale (?P<scale>\S+))?\s*$", re.MULTILINE)


def individual_line(seed: int, scale: str | None) -> str:
    """Write the comment."""
    return f"\n{_LEAD} --seed {seed}{f' --scale {scale}' if scale else ''}\n"


def individual_in(contents: bytes) -> dict[str, str]:
    """Give the keys of an address for a file's comment. The file may have been edited, and its scale no longer suit."""
    found = _LINE.search(contents.decode(errors="replace"))
    if found is None:
        return {}
    return {
        "seed": found["seed"],
        **dict.fromkeys(("kept-scale", "base-scale") if found["scale"] else (), found["scale"]),
    }
