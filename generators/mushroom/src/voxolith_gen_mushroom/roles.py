"""What a mushroom's voxels can be, in the fly agaric's colours."""

from voxolith_engine import Role, rgb

# The moss counts as fungus, so that exporters still take the whole model for a mushroom.
ROLES = (
    Role("stem", "Stem", rgb("e8e0cc"), "fungus"),
    Role("stem.dark", "Stem dark", rgb("c2b89e"), "fungus"),
    Role("gill", "Gills", rgb("d8ccb0"), "fungus"),
    Role("cap", "Cap", rgb("c8261c"), "fungus"),
    Role("cap.dark", "Cap dark", rgb("8f1a14"), "fungus"),
    Role("cap.light", "Cap light", rgb("e04a36"), "fungus"),
    Role("spot", "Spot", rgb("f4f0e6"), "fungus"),
    Role("cap.deep", "Cap crown", rgb("7a1614"), "fungus"),
    Role("margin", "Cap margin", rgb("e8702e"), "fungus"),
    Role("spot.dark", "Spot edge", rgb("e4c8a0"), "fungus"),
    Role("gill.dark", "Gills dark", rgb("b4a484"), "fungus"),
    Role("stem.soil", "Stem foot", rgb("8a7250"), "fungus"),
    Role("moss", "Moss", rgb("5c8c34"), "fungus"),
    Role("moss.dark", "Moss dark", rgb("3e6a2e"), "fungus"),
    Role("moss.light", "Moss light", rgb("86ac42"), "fungus"),
)

STEM, STEM_DARK, GILL, CAP, CAP_DARK, CAP_LIGHT, SPOT = range(1, 8)
CAP_DEEP, MARGIN, SPOT_DARK, GILL_DARK, SOIL, MOSS, MOSS_DARK, MOSS_LIGHT = range(8, len(ROLES) + 1)
