"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "oak": ("245e7521c672f7eb", "e2b970439a9e026f"),
    "maple": ("91bfddc967dc30d6", "9954df8b58754a68"),
    "birch": ("dd33a343ad9ceb30", "7d92faa28b807c01"),
    "willow": ("36e219899ab8ac0d", "70b72b72e63b349e"),
    "cherry": ("3f3eef58f4d6a16e", "2d24a3548754b14c"),
    "apple": ("113159438521c715", "08ce42deee2b4a7e"),
    "beech": ("fa0037edbd174192", "4cd2bb6c14dfa54d"),
    "poplar": ("a20847c32db8cebf", "be16cf4406db782d"),
    "acacia": ("6eaf1e24a9ec531d", "524cad98c8a293af"),
    "baobab": ("c54388bcb19c3706", "adfab3d4fb2ddc02"),
    "olive": ("b356ea2beca4452d", "ff95063f480b02fc"),
    "mangrove": ("f90638a3ed01e459", "cb3fa2f7027d348f"),
    "kapok": ("c1d729a9e6bcf421", "15b361ad222f160f"),
    "spruce": ("311339203d2a55fb", "81974d07a520df17"),
    "pine": ("6d84d4fdd711641c", "d063b07f16c3354d"),
    "fir": ("9ee1190f1fb517bb", "ca71994ea4aa89de"),
    "larch": ("6e963a0f0f141b89", "9593d9e31e0d62d9"),
    "cypress": ("f33c6f49e25a9deb", "b9093981688eba9c"),
    "cedar": ("073f423c167bdec9", "70aa79c34ca5449c"),
    "redwood": ("7e56c48a86f7fdd7", "49936a0fbadc4d78"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
