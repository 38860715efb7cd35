"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "saguaro": ("cdb12d53280f5125", "8db4859c8def080e"),
    "prickly pear": ("2475fe13fbc225fe", "19b1f42b041e199e"),
    "barrel cactus": ("ed7d999fa2e3d994", "e27322c86deaaf9c"),
    "agave": ("3173f7b2db8eea09", "f2fc1eeef4739abe"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
