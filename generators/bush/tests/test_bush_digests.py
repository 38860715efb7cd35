"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "bush": ("aa72b892a46fc0b9", "16c13cce15b14873"),
    "thicket": ("28aa2186f269cb30", "c3754e8dbe0062d3"),
    "bramble": ("73e3bf7dd2bbce11", "2e378c4847a11bc0"),
    "flowering": ("8927d7694f6a49f8", "9796f0376fc44e19"),
    "hedge": ("21a159c0df0d0a60", "47f2b251f1cd5b93"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
