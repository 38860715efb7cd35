"""Real engines, run without a screen: the tests, the benchmark and the manual look at our files through them."""


class MissingEngineError(Exception):
    """An engine is not installed. The message says how to get it."""
