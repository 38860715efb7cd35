"""A new generator's files: which template makes each, and where it goes."""

from importlib import resources
from string import Template

from ._project import Project

SHAPES = {
    "solid": "A stack of weathered stones, with moss on their tops.",
    "plant": "A small tree, with clumps of leaves and blossom.",
}
_MODULES_OF_A_SHAPE = ("roles.py", "params.py", "build.py")


def fill_templates(project: Project, shape: str) -> dict[str, str]:
    """Give the text of every file, by its path in the new folder."""
    words = project.spellings() | {"description": SHAPES[shape]}
    place = "member" if project.is_member else "standalone"

    def fill(folder: str, name: str) -> str:
        template = resources.files(__package__) / "templates" / folder / f"{name}.tmpl"
        return Template(template.read_text(encoding="utf-8")).substitute(words)

    source = f"src/{project.package}"
    return {
        "pyproject.toml": fill("common", "pyproject.toml") + fill(place, "pyproject.toml"),
        "README.md": fill(place, "README.md") + fill("common", "README.md"),
        f"{source}/__init__.py": fill("common", "__init__.py"),
        f"{source}/presets.py": fill("common", "presets.py"),
        f"{source}/py.typed": "",
        f"{source}/species/{project.name}.toml": fill(shape, "first.toml"),
        f"{source}/species/low-{project.name}.toml": fill(shape, "low.toml"),
        **{f"{source}/{name}": fill(shape, name) for name in _MODULES_OF_A_SHAPE},
        "tests/test_contract.py": fill("common", "test_contract.py"),
        "tests/test_parameters.py": fill(shape, "test_parameters.py"),
    }
