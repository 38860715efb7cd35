"""What a new generator is called, in each of the spellings that its files need."""

import re
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from reprlib import repr as brief

import voxolith_engine as vx

# Up to this length, no line of a template passes the formatter's limit.
_LONGEST_NAME = 24
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
# The package exports these beside the generator's own name in capitals.
_EXPORTED = ("PRESETS", "ROLES")


@dataclass(frozen=True)
class Project:
    """A generator that is about to be written. Its names are checked, so they are safe in code and in paths."""

    name: str
    namespace: str
    is_member: bool
    """Whether it will be a member of Voxolith's own workspace."""

    @classmethod
    def planned(cls, name: str, namespace: str | None, parent: Path) -> "Project":
        """Check the names of a generator that is to be written in the folder `parent`."""
        is_member = parent.name == "generators" and (parent.parent / "packages/engine/src/voxolith_engine").is_dir()
        default_namespace = "voxolith" if is_member else "local"
        project = cls(name, default_namespace if namespace is None else namespace, is_member)
        _check_spelling("name", project.name)
        _check_spelling("namespace", project.namespace)
        if project.constant in _EXPORTED:
            raise vx.VoxolithError(f"Every generator exports {project.constant}, so none can be named {name!r}.")
        return project

    @property
    def id(self) -> str:
        """The generator's id."""
        return f"{self.namespace}/{self.name}"

    @property
    def distribution(self) -> str:
        """The name that pip knows it by."""
        return f"voxolith-gen-{self.name}"

    @property
    def has_namesake(self) -> bool:
        """Whether a distribution of the same name is installed."""
        return any(metadata.distributions(name=self.distribution))

    @property
    def package(self) -> str:
        """The name that Python imports it by."""
        return self.distribution.replace("-", "_")

    @property
    def constant(self) -> str:
        """The name of its declaration."""
        return self.name.replace("-", "_").upper()

    def spellings(self) -> dict[str, str]:
        """Give what goes in place of each `$word` in the templates."""
        words = self.name.split("-")
        return {
            "name": self.name,
            "namespace": self.namespace,
            "distribution": self.distribution,
            "package": self.package,
            "constant": self.constant,
            "snake": "_".join(words),
            "camel": "".join(map(str.capitalize, words)),
            "words": " ".join(words),
            "title": " ".join(words).capitalize(),
            "exported": "\n    ".join(f'"{name}",' for name in sorted([self.constant, *_EXPORTED])),
        }

    def check_unclaimed(self) -> None:
        """Refuse a name under which the new generator would replace an installed one, or make its name ambiguous.

        Voxolith's own presets give way to those of another namespace, so their names are free.
        """
        if (claim := vx.find_preset(self.name)) and not vx.is_free_name(self.name, self.id):
            raise vx.VoxolithError(
                f"The generator {claim[0].id} already answers to {self.name!r}. Choose another name."
            )
        rivals = [rival for rival, home in vx.discover().distributions.items() if home == self.distribution]
        if self.has_namesake and not (rivals and all(vx.is_free_name(rival, self.id) for rival in rivals)):
            raise vx.VoxolithError(f"{self.distribution} is already installed. Choose another name.")


def _check_spelling(what: str, text: str) -> None:
    if not (2 <= len(text) <= _LONGEST_NAME and _NAME.fullmatch(text)):
        raise vx.VoxolithError(
            f"{brief(text)} cannot be a generator's {what}. Write 2 to {_LONGEST_NAME} characters of a-z and 0-9, "
            "with a letter first and single hyphens between words, as in sea-fan."
        )
