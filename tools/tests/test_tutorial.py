"""The generator that docs/writing-a-generator.md builds is a sound one."""

import sys
from types import ModuleType

from tools.docs import ROOT, manual
from voxolith_contract import full
from voxolith_engine import _discovery


def test_the_cactus_passes_the_full_contract_without_numba(tmp_path, monkeypatch):
    page = (ROOT / "docs/writing-a-generator.md").read_text("utf-8").partition("## 7. Check it")[0]
    program = "\n".join(block.text for block in manual.blocks(page) if block.language == "python")
    module = ModuleType("tutorial")
    monkeypatch.setitem(sys.modules, module.__name__, module)  # a dataclass looks its module up by name
    monkeypatch.setattr(_discovery, "_registered", {})
    monkeypatch.chdir(tmp_path)
    exec(program, vars(module))

    report = full(module.CACTUS)
    assert (list(report.failures), list(report.warnings)) == ([], [])
    assert module.CACTUS.scales == (10, 20, 50, 100)
    assert not any(word in program for word in ("numba", "kernel"))
