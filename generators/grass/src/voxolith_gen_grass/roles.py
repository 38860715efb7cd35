"""What ground cover's voxels can be, in summer colours."""

from voxolith_engine import Role, rgb

# Teardown has sixteen colours for foliage, and these more than fill them.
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
    Role("blade.deep", "Blade in deep shade", rgb("24452c"), "grass"),
    Role("blade.cool", "Cool blade", rgb("457a4a"), "grass"),
    Role("blade.sun", "Sunlit tip", rgb("b4c468"), "grass"),
    Role("blade.dry.hi", "Dry blade tip", rgb("dcc88c"), "grass"),
    Role("seed.dark", "Seed head dark", rgb("9a7c48"), "fruit", loose=True),
    Role("flower.d", "Flower D", rgb("7468cc"), "flower", loose=True),
    Role("flower.e", "Flower E", rgb("d8402c"), "flower", loose=True),
    Role("litter.deep", "Litter in deep shade", rgb("4a3422"), "leaf"),
    Role("litter.lo", "Litter dark", rgb("6e4828"), "leaf"),
    Role("litter.mid", "Litter mid", rgb("966232"), "leaf"),
    Role("litter.hi", "Litter light", rgb("b88c4a"), "leaf"),
    Role("deadwood.lo", "Dead wood dark", rgb("4c3c2e"), "wood"),
    Role("deadwood.mid", "Dead wood mid", rgb("6e5a44"), "wood"),
    Role("deadwood.hi", "Dead wood light", rgb("8e7a60"), "wood"),
)

VALUES = {role.id: value for value, role in enumerate(ROLES, 1)}
"""Each role's voxel value, by id."""
