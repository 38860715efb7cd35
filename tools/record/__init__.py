"""Records what users store with a release, from that release's own code, so that tests can hold later code to it."""
