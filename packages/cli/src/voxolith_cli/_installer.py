"""How to tell a user to install something beside this command."""

from importlib.util import find_spec


def pip_command() -> str:
    """An environment that uv made has no pip, and the one on the path would install into another Python."""
    return "pip" if find_spec("pip") else "uv pip"
