"""Records what a release promises, from that release's own code, so that tests can hold later code to it."""
