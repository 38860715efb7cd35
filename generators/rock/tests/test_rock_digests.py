"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("817216c8e82a8d34", "c4069d734011e688"),
    "sandstone": ("3f629972124d4efa", "003b64c6e509ce2f"),
    "basalt": ("51c2a88e03c53c32", "9f9b8dde5774668d"),
    "limestone": ("3c0c2f3a5f7654c1", "0209898ebf0dc179"),
    "mossy": ("14f73a585a045904", "00fbd6adbb39e13c"),
    "outcrop": ("3be99b4cd6ef54e7", "9c1b792d77eec12f"),
    "pebbles": ("b4794435551d5596", "7d3428b663e32c0d"),
    "cliff": ("d04fc6307eadf20c", "6f53b8c6f007431d"),
    "arch": ("49fa0e04cc913d35", "03d6fc05bf37ddc0"),
    "hoodoo": ("b16cb27671cb6902", "8e124487a5121448"),
    "slab": ("a1cd6c6d49b039fe", "a7c8a63c3e71a810"),
    "stalagmite": ("4752a12a07d2d3f7", "9c2775ce955ad53e"),
    "crystal": ("56b95b1d55244fab", "78464b831d480e99"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
