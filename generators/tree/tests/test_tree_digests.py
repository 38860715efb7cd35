"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "oak": ("b72a71cef03b0fec", "26be48bbec3a7df3"),
    "maple": ("a458f9db62b5b165", "0f0468f8174104ba"),
    "birch": ("e740f0e036726e42", "2d04ffb9304f01bb"),
    "spruce": ("d0f709e2adf1e8fd", "c84a36c6bcdeeb5b"),
    "pine": ("583c03857363007c", "24c7d16825c95308"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
