"""What a cactus's voxels can be, in the saguaro's colours."""

from voxolith_engine import Role, rgb

# Stems and pads count as wood, so that exporters take them for something firm. Blades and spines are leaves.
ROLES = (
    Role("flesh", "Flesh", rgb("9cb868"), "wood"),
    Role("skin.lo", "Skin dark", rgb("2f5a38"), "wood"),
    Role("skin.mid", "Skin mid", rgb("4a7c44"), "wood"),
    Role("skin.hi", "Skin light", rgb("6a9a52"), "wood"),
    Role("skin.edge", "Skin edge", rgb("90b468"), "wood"),
    Role("cork", "Cork", rgb("8f7c58"), "wood"),
    Role("cork.dark", "Cork dark", rgb("665a40"), "wood"),
    Role("areole", "Areole", rgb("c4c496"), "wood"),
    Role("spine", "Spine", rgb("e2d8b0"), "leaf"),
    Role("petal", "Petal", rgb("f6f2e0"), "flower", loose=True),
    Role("stamen", "Stamens", rgb("f0c63c"), "flower", loose=True),
    Role("fruit", "Fruit", rgb("c8323a"), "fruit", loose=True),
    Role("fruit.dark", "Fruit dark", rgb("8c2a34"), "fruit", loose=True),
    Role("blade.lo", "Blade dark", rgb("456e62"), "leaf"),
    Role("blade.mid", "Blade mid", rgb("62897a"), "leaf"),
    Role("blade.hi", "Blade light", rgb("84a894"), "leaf"),
    Role("blade.edge", "Blade edge", rgb("b7ca9c"), "leaf"),
    Role("blade.dry", "Dry blade", rgb("a8946a"), "leaf"),
)

FLESH, SKIN_DARK, SKIN_MID, SKIN_LIGHT, SKIN_EDGE, CORK, CORK_DARK, AREOLE, SPINE = range(1, 10)
PETAL, STAMEN, FRUIT, FRUIT_DARK = range(10, 14)
BLADE_DARK, BLADE_MID, BLADE_LIGHT, BLADE_EDGE, BLADE_DRY = range(14, len(ROLES) + 1)
