"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "bush": ("aa72b892a46fc0b9", "1ff83589699ec4c0"),
    "thicket": ("28aa2186f269cb30", "2c5f2bcfd53b25aa"),
    "bramble": ("73e3bf7dd2bbce11", "48b60221e3769dd4"),
    "flowering": ("8927d7694f6a49f8", "b1d86d338cb49962"),
    "hedge": ("21a159c0df0d0a60", "d658c9cde4896046"),
    "rose": ("3fb340ed7a78e2fa", "8b2e3b18c1ed58b0"),
    "heather": ("12d135fde8dc73d5", "8550c478d2cb0fc9"),
    "sagebrush": ("164d89316cf71254", "029c59d45020eec4"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
