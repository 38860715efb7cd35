"""Which tests a run takes, and on how many processes."""

import os
import tempfile
from contextlib import contextmanager

import pytest

from tools.engines import MissingEngineError

# The tests start hundreds of processes, and without .pyc files each would compile all of numba's modules.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_configure(config):
    """Keep landscapes' models out of the user's own store. The processes of a run inherit the one folder."""
    if not hasattr(config, "workerinput"):
        store = tempfile.TemporaryDirectory(prefix="voxolith-store-")
        config.add_cleanup(store.cleanup)
        os.environ["VOXOLITH_STORE"] = store.name


def is_whole_suite(config):
    return config.args_source == pytest.Config.ArgsSource.TESTPATHS


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Tests that are named run in one process, which starts sooner and can be debugged."""
    return None if is_whole_suite(config) else 0


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Skip the slow tests, unless they are asked for by a path, a name or a mark."""
    is_asked_for = not is_whole_suite(config) or config.option.markexpr or config.option.keyword
    for item in items:
        if {"browser", "engine_needed"} & set(item.fixturenames):
            item.add_marker("slow")
        if item.get_closest_marker("slow") and not is_asked_for:
            item.add_marker(pytest.mark.skip("slow: run them with `uv run pytest -m slow`"))


@pytest.fixture(scope="session")
def engine_needed():
    """Without an engine its tests are skipped, unless `CI` is set."""

    @contextmanager
    def needed():
        try:
            yield
        except MissingEngineError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))

    return needed
