"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.2.1"
DIGESTS = {
    "boulder": ("37137224d166c1c0", "1fca6fd358f57b1f"),
    "sandstone": ("7f04ffb792ead0bc", "4346194010c45f0c"),
    "basalt": ("0927e3598eeb311d", "71c6f532a392a8b7"),
    "limestone": ("f00064a8c6b46563", "d633d6e5cc608bd5"),
    "mossy": ("58c9e3ba57fce8c9", "fe8fdf591becc095"),
    "outcrop": ("a5ea425b55d6ec1e", "0962b3c16efb5845"),
    "pebbles": ("16bbe2f9d104b1f9", "a4299eb18a61039a"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
