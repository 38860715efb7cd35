"""What ground cover's voxels can be, in summer colours."""

from voxolith_engine import Role, rgb

ROLES = (
    Role("blade.lo", "Blade base", rgb("355a1e"), "grass"),
    Role("blade.mid", "Blade mid", rgb("548a2c"), "grass"),
    Role("blade.hi", "Blade tip", rgb("7cb342"), "grass"),
    Role("blade.dry", "Dry blade", rgb("b8a05a"), "grass"),
    Role("stalk", "Stalk", rgb("6d8a3a"), "grass"),
    Role("seed", "Seed head", rgb("c8b46a"), "fruit", loose=True),
    Role("flower.a", "Flower A", rgb("f2e06a"), "flower", loose=True),
    Role("flower.b", "Flower B", rgb("f0f0e2"), "flower", loose=True),
    Role("flower.c", "Flower C", rgb("d86a9a"), "flower", loose=True),
    Role("snow", "Snow", rgb("eef3f7"), "snow", loose=True),
)

BLADE_BASE, BLADE_MID, BLADE_TIP, DRY, STALK, SEED, FLOWER_A, FLOWER_B, FLOWER_C, SNOW = range(1, len(ROLES) + 1)
