"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "oak": ("aec5793b6f701e0f", "aabc7a64d57ee22d"),
    "maple": ("cdb70902a10d2185", "c888cb0999a628c3"),
    "birch": ("48e5468e338e03f3", "66fc760c840912d5"),
    "spruce": ("d0f709e2adf1e8fd", "c84a36c6bcdeeb5b"),
    "pine": ("583c03857363007c", "24c7d16825c95308"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
