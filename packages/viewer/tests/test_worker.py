"""Which jobs a worker runs, and which it drops."""

import queue
import threading
from contextlib import closing

import pytest

import voxolith_engine as vx
from voxolith_viewer import _worker


def outcome_of(later, stage="carving"):
    """Submit jobs, given as (name, key), while a first one runs. Give what finished or failed, in order."""
    events, has_begun, may_go_on = queue.Queue(), threading.Event(), threading.Event()

    def first(listener):
        has_begun.set()
        may_go_on.wait(60)
        vx.report_progress(stage)
        events.put("first")

    with closing(_worker.Worker()) as worker:
        worker.submit(first, events.put)
        assert has_begun.wait(60)
        for name, key in [*later, ("end", "end")]:
            worker.submit(lambda _, name=name: events.put(name), events.put, key)
        may_go_on.set()
        return list(iter(lambda: events.get(timeout=60), "end"))


@pytest.mark.parametrize(
    ("patience", "stage", "later", "expected"),
    [
        (600, "carving", [("a", None), ("b", None)], ["first", "b"]),
        (0, "carving", [("a", None), ("b", None)], ["b"]),
        (0, vx.COMPILING, [("a", None)], ["first", "a"]),
        (0, "carving", [("a", 1), ("b", 2)], ["first", "a", "b"]),
    ],
    ids=["a short job finishes", "a long job is dropped", "but not while compiling", "other keys queue"],
)
def test_later_jobs(monkeypatch, patience, stage, later, expected):
    monkeypatch.setattr(_worker, "_PATIENCE", patience)
    assert outcome_of(later, stage) == expected


def test_a_failure_is_reported_and_the_worker_lives_on():
    events = queue.Queue()
    with closing(_worker.Worker()) as worker:
        worker.submit(lambda _: 1 / 0, events.put)
        assert isinstance(events.get(timeout=60), ZeroDivisionError)
        worker.submit(lambda _: events.put("next"), events.put)
        assert events.get(timeout=60) == "next"
