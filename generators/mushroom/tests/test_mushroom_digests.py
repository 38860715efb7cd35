"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_mushroom import MUSHROOM, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "fly agaric": ("a51d876c47286a56", "2cadc7e084577bfd"),
    "penny bun": ("6798e1a891ff72c2", "854a64ae54ad52b6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (MUSHROOM.version, digests(preset)) == (VERSION, DIGESTS[preset])
