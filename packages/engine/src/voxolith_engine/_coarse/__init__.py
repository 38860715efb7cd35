"""The one reducer: coverage chooses the cells, paths join them to the ground, and a vote gives them roles.

Wood stays joined through wood, and a thin wall behind a thick one is kept. A model with flat sides that fits the grid
stays on it. All this needs a dense grid, so `rescale` shrinks a box of over 2^27 cells, or to over 2^22, brick by
brick instead, as it does a refined shell between two declared scales.
"""
