"""`voxolith new`: start a generator of one's own, as a distribution that works as it is."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

import voxolith_engine as vx

from .._console import Console
from .._installer import pip_command
from .._new import SHAPES, Project, fill_templates, write_folder


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.add_argument("name", metavar="NAME", help="of the generator and its folder, as in coral or sea-fan")
    parser.add_argument(
        "--shape",
        choices=SHAPES,
        default="solid",
        help="start from a solid with a painted surface (the default), or from a skeleton with leaves",
    )
    parser.add_argument("--namespace", metavar="WORD", help="the first half of its id, WORD/NAME (default: local)")


def run(args: Namespace, console: Console) -> None:
    """Write the folder, and say what to do next."""
    project = Project.planned(args.name, args.namespace, _current_folder())
    folder = Path(project.name)
    if os.path.lexists(folder):
        raise vx.VoxolithError(f"{folder} already exists here. Choose another name or another folder.")
    project.check_unclaimed()
    write_folder(folder, fill_templates(project, args.shape))
    console.say(f"Wrote the generator {project.id} in {folder}. Install, draw and check it:")
    for command in _next_commands(project):
        console.say(f"    {command}")
    if project.has_namesake:
        console.note(f"warning: Installing it replaces Voxolith's own {project.distribution} in this environment.")


def _current_folder() -> Path:
    try:
        return Path.cwd()
    except OSError as error:
        raise vx.VoxolithError(f"Cannot write in the current folder: {error.strerror or error}.") from None


def _next_commands(project: Project) -> list[str]:
    name = project.name
    uses = [f"voxolith sheet {name} --seeds 1-3 --scale 10,50 -o {name}.png", f"contract full {name} --strict"]
    if project.is_member:
        return ["uv sync", *(f"uv run {use}" for use in uses)]
    # It needs only what this command needs, and pip must not look for our names on an index.
    return [f"{pip_command()} install --no-deps -e ./{name}", *uses]
