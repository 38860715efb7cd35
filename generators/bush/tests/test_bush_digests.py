"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "bush": ("5a4fc332247450dd", "f18a6fa6e8548f8e"),
    "thicket": ("15ac51d41e1d1d7f", "4d0ef76a66d52c4b"),
    "bramble": ("98292f13e6cc3aad", "3d632bcfaa46e7ba"),
    "flowering": ("3c3374cae480ce9c", "15615819c3f367cb"),
    "hedge": ("2967193d2051677a", "40ae35696b59fd2e"),
    "rose": ("96e19f711617806d", "b47c1540bbfd3287"),
    "heather": ("aee1e859d8e432c1", "b3bc2c70e8082c95"),
    "sagebrush": ("de9a56a53af8949c", "49b9a03454c981d6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
