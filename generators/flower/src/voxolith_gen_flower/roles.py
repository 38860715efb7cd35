"""What a flower's voxels can be, in the sunflower's colours."""

from voxolith_engine import Role, rgb

# None is loose: every petal and leaf is joined to its stem at every scale.
ROLES = (
    Role("stem", "Stem", rgb("6c9440"), "grass"),
    Role("stem.dry", "Dry stem", rgb("8f7848"), "grass"),
    Role("leaf.lo", "Leaf dark", rgb("3a6a30"), "leaf"),
    Role("leaf.mid", "Leaf mid", rgb("4c8036"), "leaf"),
    Role("leaf.hi", "Leaf light", rgb("649640"), "leaf"),
    Role("leaf.vein", "Vein", rgb("86ac58"), "leaf"),
    Role("leaf.dry", "Dry leaf", rgb("ad9450"), "leaf"),
    Role("petal.base", "Petal base", rgb("e8960f"), "flower"),
    Role("petal.lo", "Petal dark", rgb("f5b414"), "flower"),
    Role("petal.mid", "Petal mid", rgb("ffc81e"), "flower"),
    Role("petal.hi", "Petal light", rgb("ffdc48"), "flower"),
    Role("sport.lo", "Second colour dark", rgb("f2b41e"), "flower"),
    Role("sport.hi", "Second colour light", rgb("ffd83c"), "flower"),
    Role("eye", "Eye", rgb("3e2616"), "flower"),
    Role("eye.rim", "Eye rim", rgb("6e4018"), "flower"),
    Role("seed", "Seed head", rgb("5e4830"), "fruit"),
    Role("snow", "Snow", rgb("f2f6fa"), "snow"),
)

STEM, STEM_DRY, LEAF_DARK, LEAF_MID, LEAF_LIGHT, VEIN, LEAF_DRY = range(1, 8)
PETAL_BASE, PETAL_DARK, PETAL_MID, PETAL_LIGHT, SPORT_DARK, SPORT_LIGHT = range(8, 14)
EYE, EYE_RIM, SEED, SNOW = range(14, len(ROLES) + 1)
