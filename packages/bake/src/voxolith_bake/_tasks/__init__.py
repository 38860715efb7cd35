"""Running tasks on this machine's cores or on a Dask cluster. Nothing here knows of kits."""
