"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("08fea7f26df4873e", "b429c3d16645b924"),
    "sandstone": ("51c7edef39c2820e", "7c30b71f896d088a"),
    "basalt": ("53361d2f4cb1bbad", "3a2753894446b96a"),
    "limestone": ("15c1af1dba186d5d", "74a3bf8267549fa4"),
    "mossy": ("9b5486c6c18fad8f", "b4a5c7ff6ba89c2c"),
    "outcrop": ("d4fbd57c2d9fd2b9", "3fd0f9d260304380"),
    "pebbles": ("40c9cf685117ae73", "14ff01cca6914cdc"),
    "cliff": ("330dd0605d40b877", "9dcb3ee137f92a99"),
    "arch": ("f5021ebf4e0e8209", "ba89b6eddf06107a"),
    "hoodoo": ("91921fbf1b3ea55b", "5d8ed11d59f25ecc"),
    "slab": ("97e79b648a084a93", "7684604be692233e"),
    "scree": ("43f9c71d3e179652", "74a1e2b9804038df"),
    "stalagmite": ("00ed1a6a89068269", "81386ab7f00a8992"),
    "crystal": ("55bf8d39ee09d404", "daae0897fe90160e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
