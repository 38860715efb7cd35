"""What a level's maker adds to the land: sites, paths and props."""
