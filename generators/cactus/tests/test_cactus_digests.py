"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "saguaro": ("eea7169f74fab637", "a47f39e447e8762d"),
    "prickly pear": ("67101c0327a24205", "f3420214c846f240"),
    "barrel cactus": ("8e5109d1be72ea51", "83faadf4b05cfe50"),
    "agave": ("a954893798a1eee5", "c418677dee198b01"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
