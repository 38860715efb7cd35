"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("7d62b798702a34a4", "0bda5db01ebbd7bd"),
    "sandstone": ("74a76e6eedcdd990", "5fb39d961da590fd"),
    "basalt": ("01a7b93bf35e7d25", "382a396c7c123204"),
    "limestone": ("218807c717d14a33", "0d9906e0d951c2bc"),
    "mossy": ("d416a201d5648c56", "b0503d2fdff9be3c"),
    "outcrop": ("c878872f396c6db4", "b1f2787a372ee1d3"),
    "pebbles": ("1108b640a2cc0060", "4c987a6c9641224d"),
    "cliff": ("41e8aece6799ee5e", "1d9b50db99f99135"),
    "arch": ("d4555b5db0435935", "d68299532c6454fa"),
    "hoodoo": ("458937b621623175", "6e488d132eb9f1d3"),
    "slab": ("34138ecf01bbc002", "b6fe58539a672f85"),
    "stalagmite": ("267edfd412b9a7bd", "c430ad376da8f2d4"),
    "crystal": ("93fc142be10a199d", "080e8e347e85afb7"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
