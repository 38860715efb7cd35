"""The one reducer: coverage chooses the cells, paths join them to the ground, and a vote gives them roles."""
