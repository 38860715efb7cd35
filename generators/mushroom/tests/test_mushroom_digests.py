"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "fly agaric": ("4263650ed792f5f8", "05d16b1758f326f5"),
    "penny bun": ("b5dd898ebc503ddb", "fe893ddf99179b6d"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
