"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "oak": ("435186719b3b8a8f", "46d37e1f4c8f83be"),
    "maple": ("87008b58ceaad348", "2d7432dd36fcdfa9"),
    "birch": ("b767d9afc5e75c47", "d85d48d0252c7fa3"),
    "spruce": ("663b228fb364afb5", "c42da164885bf9c8"),
    "pine": ("56d83f893c764b01", "5869867c981723e5"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
