"""What the routes install from: a git repository of the working tree, and the wheels built from it."""

import re
import shutil
from pathlib import Path
from tempfile import mkdtemp

from ..members import find_members, read_pyproject
from .environment import Environment
from .shell import CheckError, Shell, expect_equal

_AUTHOR = ("-c", "user.name=Voxolith", "-c", "user.email=", "-c", "commit.gpgsign=false")


class Bench:
    """A scratch folder with all that the routes share."""

    def __init__(self, checkout: Path, scratch: Path, substitute: Path | None = None) -> None:
        self._scratch = scratch
        self.repository = scratch / "voxolith"
        self.git_url = f"git+{self.repository.as_uri()}"
        self.members = find_members(checkout)
        self._commit_working_tree(checkout)
        self.wheels = self._build_wheels()
        """By the distribution's name."""
        if substitute:
            self._substitute(substitute)
        self.wheel_list = self._write_wheel_list()
        """A requirements file that names them all."""
        self.only_our_wheels = ("--constraint", self.wheel_list)
        """With these options, an installer takes those of our names that it needs from the wheels, not an index."""

    def shell(self) -> Shell:
        """Give a shell in a new, empty folder."""
        return self.shell_in(Path(mkdtemp(prefix="work-", dir=self._scratch)))

    def shell_in(self, folder: Path) -> Shell:
        """Give a shell in a folder that exists."""
        return Shell(folder, self._scratch / "kernels")

    def environment(self, *, with_pip: bool = False) -> Environment:
        """Replace the last environment by an empty one. With one path, they can share their compiled kernels."""
        return Environment(self._scratch / "environment", self.shell(), with_pip=with_pip)

    def generators_of_the_root(self) -> set[str]:
        """Name the generators' distributions that the root installs."""
        requirements = read_pyproject(self.repository)["project"]["dependencies"]
        names = {re.split(r"[ @]", requirement)[0] for requirement in requirements}
        return {member.name for member in self.members if member.generators and member.name in names}

    def _commit_working_tree(self, checkout: Path) -> None:
        """A clone would miss what is not committed yet."""
        listing = self.shell_in(checkout).run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        for name in listing.split("\0"):
            if (checkout / name).is_file():
                (self.repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(checkout / name, self.repository / name)
        for words in (["init"], ["add", "--all"], [*_AUTHOR, "commit", "--message", "The working tree"]):
            self.shell_in(self.repository).run("git", *words)

    def _build_wheels(self) -> dict[str, Path]:
        self.shell_in(self.repository).run("uv", "build", "--all-packages")
        built = {wheel.name.partition("-")[0]: wheel for wheel in self.repository.glob("dist/*.whl")}
        expect_equal("The wheels", sorted(built), sorted(member.package for member in self.members))
        return {member.name: built[member.package] for member in self.members}

    def _substitute(self, wheel: Path) -> None:
        twins = [built for built in self.wheels.values() if built.name == wheel.name]
        if not (twins and wheel.is_file()):
            raise CheckError(f"{wheel} is not a wheel of one of this workspace's members, at its present version.")
        shutil.copy(wheel, twins[0])

    def _write_wheel_list(self) -> str:
        file = self._scratch / "wheels.txt"
        lines = [f"{name} @ {wheel.as_uri()}\n" for name, wheel in self.wheels.items()]
        file.write_text("".join(lines), encoding="utf-8")
        return str(file)
