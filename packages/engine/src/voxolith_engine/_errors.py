"""The errors and the warning that users meet, and the wording for an unknown name."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache

# Control characters, line separators, and the marks that reverse the direction of what follows.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class VoxolithError(ValueError):
    """A request that cannot be met, with a message of one line that names the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


class OverBudgetError(VoxolithError):
    """A legal request that is too large: for the memory that its caller allows, or for a limit of the toolkit."""


class VoxolithWarning(UserWarning):
    """A request that was met, perhaps not in the way that was meant."""


def printable(text: str) -> str:
    """Spell out what would steer a terminal or start a new line, as `\\u001b`. TOML and JSON read that back."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@lru_cache(maxsize=1024)
def fold_name(name: str) -> str:
    """Reduce a typed name to what matters: case, spaces, `-` and `_` do not."""
    return "".join(name.split()).replace("-", "").replace("_", "").casefold()


def brief(value: object) -> str:
    """Quote a user's value for a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the very largest
    try:
        text = repr(value)
    except ValueError:  # such a number lies somewhere inside it
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."


def unknown_name(what: str, name: object, valid: Iterable[str]) -> VoxolithError:
    """Make the error for a name that is not among `valid`: it suggests the nearest and lists them all.

    Args:
        what: The kind of name, for the message, such as `"role"`.
        name: What the user gave.
        valid: The names that would have been accepted.
    """
    names = list(dict.fromkeys(valid))
    folded = {fold_name(known): known for known in names}
    # "height" should find "shape.height", and "rok" should find "voxolith/rock".
    endings = {key.replace("/", ".").rpartition(".")[2]: known for key, known in folded.items()}
    spellings = endings | folded
    typed = fold_name(name[:200]) if isinstance(name, str) else ""
    nearest = difflib.get_close_matches(typed, spellings, n=1)
    hint = f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""
    return VoxolithError(f"Unknown {what} {brief(name)}.{hint} Choose from: {', '.join(names) or '(none)'}.")
