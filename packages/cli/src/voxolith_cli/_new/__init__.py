"""Starting a generator's distribution from the templates beside this file."""

from ._files import SHAPES, fill_templates
from ._folder import write_folder
from ._project import Project

__all__ = ["SHAPES", "Project", "fill_templates", "write_folder"]
