"""Running programs where they cannot see the checkout or its environment."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PATIENCE = 1200  # seconds for one command
_LEADS_TO_THE_CHECKOUT = ("PYTHONPATH", "VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "GIT_DIR", "GIT_INDEX_FILE")
_LINES_SHOWN = 30

Word = str | Path


class CheckError(Exception):
    """What went wrong in a check."""


def expect_equal(what: str, found: object, wanted: object) -> None:
    """Fail the check unless something is as it should be."""
    if found != wanted:
        raise CheckError(f"{what}: expected {wanted!r}, found {found!r}")


@dataclass(frozen=True)
class Shell:
    """A folder to run programs in."""

    folder: Path
    kernel_cache: Path

    def run(self, *words: Word) -> str:
        """Run a program to its end, and give what it printed. Any exit status but 0 fails the check."""
        line = shlex.join(map(str, words))
        with self.start(*words) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()
                raise CheckError(f"{line}\ndid not end within {PATIENCE} s") from None
        if process.returncode:
            ending = "\n".join((out + err).splitlines()[-_LINES_SHOWN:])
            raise CheckError(f"{line}\nended with status {process.returncode}:\n{ending}")
        return out

    def start(self, program: Word, *words: Word) -> "subprocess.Popen[str]":
        """Start a program, with pipes from its output."""
        command = [shutil.which(str(program)) or program, *words]
        pipe, variables = subprocess.PIPE, self._variables()
        try:
            return subprocess.Popen(
                command, cwd=self.folder, env=variables, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
            )
        except OSError as error:
            raise CheckError(f"Cannot run {program}: {error.strerror}") from None

    def _variables(self) -> dict[str, str]:
        variables = {name: value for name, value in os.environ.items() if name not in _LEADS_TO_THE_CHECKOUT}
        # Otherwise the checkout's own `voxolith` could stand in for one that an install failed to provide.
        path = [folder for folder in os.get_exec_path() if Path(folder).parent != Path(sys.prefix)]
        caches = {"NUMBA_CACHE_DIR": str(self.kernel_cache), "VOXOLITH_STORE": str(self.folder / ".store")}
        return variables | caches | {"PATH": os.pathsep.join(path), "PYTHONUTF8": "1"}
