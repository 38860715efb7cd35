"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_bush import BUSH, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "bush": ("aa72b892a46fc0b9", "1ff83589699ec4c0"),
    "thicket": ("79d4b3914bb2fe44", "12cc048f931e6c32"),
    "bramble": ("73e3bf7dd2bbce11", "48b60221e3769dd4"),
    "flowering": ("8927d7694f6a49f8", "b1d86d338cb49962"),
    "hedge": ("8cdb13c173b8297e", "37695e70dbd7f17b"),
    "rose": ("96cb812a7dde5831", "cebef05750eb7c93"),
    "heather": ("aee1e859d8e432c1", "62b120f47761a031"),
    "sagebrush": ("1369b6fbc55c37e9", "cf8fa5a9587c953f"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BUSH.version, digests(preset)) == (VERSION, DIGESTS[preset])
