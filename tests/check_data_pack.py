"""Check a data pack against vanilla-mcdoc, which needs Python 3.14. `test_packs.py` runs this."""

import json
import sys
import zipfile

from pydantic import BaseModel
from vanilla_mcdoc.data.worldgen.feature.ConfiguredFeature import ConfiguredFeatureTemplate
from vanilla_mcdoc.data.worldgen.feature.placement.PlacedFeature import PlacedFeature
from vanilla_mcdoc.pack.Pack import Pack
from vanilla_mcdoc.vanilla.data.worldgen import biome


def check_no_strangers(value):
    """The models keep keys that they do not know, where the game would ignore them."""
    if isinstance(value, BaseModel):
        assert not value.model_extra, value
        value = list(vars(value).values())
    for item in value if isinstance(value, list) else ():
        check_no_strangers(item)


for name, feature in json.loads(sys.argv[2]).items():
    steps = getattr(biome, name.upper()).features
    assert any(f"minecraft:{feature}" in step for step in steps), (name, steps[-2])

with zipfile.ZipFile(sys.argv[1]) as archive:
    names = [name for name in archive.namelist() if not name.endswith(".nbt")]
    for name in names:
        model = Pack if name == "pack.mcmeta" else PlacedFeature if "/placed_" in name else ConfiguredFeatureTemplate
        check_no_strangers(model.model_validate(json.loads(archive.read(name))))
print(len(names), "files")
