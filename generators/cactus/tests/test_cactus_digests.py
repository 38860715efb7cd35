"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "saguaro": ("cdb12d53280f5125", "8db4859c8def080e"),
    "prickly pear": ("56dacccd632e6e99", "7c94e24c4288b619"),
    "barrel cactus": ("c3181b140459492e", "e27322c86deaaf9c"),
    "agave": ("7043f44ea440d2d3", "aadd9c33829d4c92"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
