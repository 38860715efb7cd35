"""A virtual environment, and the ways to fill it."""

import json
import sys
from pathlib import Path

from .shell import Shell, Word


class Environment:
    """A new, empty environment. It replaces any that was in its folder."""

    def __init__(self, folder: Path, shell: Shell, *, with_pip: bool) -> None:
        self.shell, self._folder = shell, folder
        shell.run("uv", "venv", "--clear", "--python", sys.executable, *["--seed"] * with_pip, folder)

    def program(self, name: str) -> Path:
        """Give the path of one of its programs."""
        return self._folder / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}")

    def run(self, name: str, *words: Word) -> str:
        """Run one of its programs, and give what that printed."""
        return self.shell.run(self.program(name), *words)

    def uv_install(self, *words: Word) -> None:
        """Run `uv pip install`."""
        self.shell.run("uv", "pip", "install", "--python", self.program("python"), *words)

    def pip_install(self, *words: Word) -> None:
        """Run `pip install`."""
        self.run("pip", "install", "--no-compile", *words)

    def distributions(self) -> set[str]:
        """Name all that is installed."""
        listing = self.shell.run("uv", "pip", "list", "--python", self.program("python"), "--format", "json")
        return {entry["name"] for entry in json.loads(listing)}
