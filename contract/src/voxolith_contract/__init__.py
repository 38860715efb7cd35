"""The checks that every voxel generator must pass, as the `contract` command and for an author's own tests.

def test_contract():
    full(MY_GENERATOR).assert_passed(strict=True)
"""

from ._command import main
from ._levels import fine, full, fuzz, sizes, verify
from ._report import Finding, Report

__all__ = ["Finding", "Report", "fine", "full", "fuzz", "main", "sizes", "verify"]
