"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "fly agaric": ("4263650ed792f5f8", "881e38ed2cea1f1e"),
    "penny bun": ("b5dd898ebc503ddb", "6651b1c39a3e137e"),
    "chanterelle": ("4b500a7485054a39", "982e7d7222c05c97"),
    "inkcap": ("124f97c77e835509", "95ba29218b7dd4a5"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
