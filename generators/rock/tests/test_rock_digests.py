"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.3.0"
DIGESTS = {
    "boulder": ("c15ea3cf9e4eca1e", "c3cd99308689de74"),
    "sandstone": ("a0b1297b9baf1f18", "ceee05a2786999d1"),
    "basalt": ("44d04f51992128d8", "7f5fa55e04dd7624"),
    "limestone": ("9b9c2ed804368873", "b1563f223b1f3788"),
    "mossy": ("42642be63911db95", "e93a505b981aa252"),
    "outcrop": ("5551788aef3d9090", "c5ede440a498ff36"),
    "pebbles": ("d19e5340ec3aeb8e", "10d87b22093f0bb5"),
    "cliff": ("8ac006d2356501ed", "c45e077ece80efca"),
    "arch": ("8b944e537df6a1ce", "b264aec92212f641"),
    "hoodoo": ("f58eea36a38c8104", "f217719e83d17957"),
    "slab": ("e215a0c67eeca341", "f55e8eac20e3f6eb"),
    "scree": ("a3fd374febd06ebc", "9c6892c7f783cd86"),
    "stalagmite": ("76fdb5a68815af93", "d0371b3c2c2d2d73"),
    "crystal": ("55bf8d39ee09d404", "daae0897fe90160e"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
