"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_palm import PALM, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "coconut palm": ("24d705a40ff18b84", "41271892f0b326fc"),
    "date palm": ("c627193331eaa804", "e0bb921a3e2e7c58"),
    "fan palm": ("c81e7f615c695dd6", "37bacfee5a26bcc1"),
    "banana": ("c500616a2917e49e", "12fa39fc3476211c"),
    "bamboo": ("6133131b3b97e4ab", "66bee97cd36a474a"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (PALM.version, digests(preset)) == (VERSION, DIGESTS[preset])
