"""Heights and water: endless from noise, read from a picture, or worn by rivers on a finite map.

A world's form and seed give maps of uplift, and of the angle at which the land rests. Rivers wear that down on grids
from 32 metres to 2, and silt, basins, ledges and the coast are added at a point to the metre. Water then has a level
at every point: every wet point lies under its water, and every dry one above any water beside it.
"""
