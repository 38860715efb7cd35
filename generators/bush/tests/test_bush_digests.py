"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "bush": ("ea4f7ef8c24a88a4", "0aec6a798f0a472f"),
    "thicket": ("8414f00aa0cf831b", "82c4c5de23be3481"),
    "bramble": ("f72578bd4bd3916e", "0922b7069ffcefe6"),
    "flowering": ("3db0901d9d0fc93c", "cef358009269b8bf"),
    "hedge": ("e53d146733a4e96b", "070900db81110ac4"),
    "rose": ("f4fe9275ffb6bbb9", "651529b0e694fa68"),
    "heather": ("07f86d4d2833de0d", "c88fd23986e7a442"),
    "sagebrush": ("022dd11857577888", "e7587ff6e9189660"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
