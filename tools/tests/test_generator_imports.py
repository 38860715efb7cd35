"""Generators stand on the engine and the toolkit alone, and nothing imports one. A new member is checked unasked."""

import grimp
import pytest

from tools.members import ROOT, find_members

PACKAGES = {member.package for member in find_members(ROOT)}
GENERATORS = sorted(member.package for member in find_members(ROOT) if member.generators)


@pytest.fixture(scope="module")
def imports():
    """Give every pair of our packages of which the first imports the second."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    pairs = (
        (module, imported) for module in graph.modules for imported in graph.find_modules_directly_imported_by(module)
    )
    return {(module.partition(".")[0], imported.partition(".")[0]) for module, imported in pairs}


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_generator_imports_only_the_engine_and_the_toolkit(imports, generator):
    used = {imported for package, imported in imports if package == generator}
    assert {"voxolith_engine"} <= used <= {generator, "voxolith_engine", "voxolith_genkit"}


@pytest.mark.parametrize("generator", GENERATORS)
def test_nothing_else_imports_a_generator(imports, generator):
    assert {package for package, imported in imports if imported == generator} <= {generator}
