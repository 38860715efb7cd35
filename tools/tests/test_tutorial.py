"""A generator that was written by following a released tutorial still works. Today's runs with the other examples."""

import sys
from types import ModuleType

import pytest

from tools.docs import manual
from tools.record.releases import find_releases, git
from voxolith_contract import full
from voxolith_engine import _discovery


@pytest.mark.parametrize("release", find_releases(), ids=lambda release: release.commit)
def test_a_released_tutorials_generator_keeps_the_contract(release, tmp_path, monkeypatch):
    page = git("show", f"{release.commit}:docs/writing-a-generator.md").decode().partition(". Check it")[0]
    program = "\n".join(block.text for block in manual.blocks(page) if block.language == "python")
    module, registered = ModuleType("tutorial"), {}
    monkeypatch.setitem(sys.modules, module.__name__, module)  # a dataclass looks its module up by name
    monkeypatch.setattr(_discovery, "_registered", registered)
    monkeypatch.chdir(tmp_path)
    exec(program, vars(module))

    (generator,) = registered.values()
    assert {finding.check for finding in full(generator).findings} <= {"twins"}
