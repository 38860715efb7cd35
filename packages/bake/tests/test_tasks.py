"""Running tasks of any kind on local workers."""

import importlib
import os
import time
import warnings
from functools import partial

import psutil
import pytest

import voxolith_engine as vx
from voxolith_bake import keep_workers, run_tasks


def test_each_result_comes_with_its_place_from_another_process():
    tasks = [partial(lambda number, budget: (number**2, budget, os.getpid()), number) for number in range(5)]
    results = dict(run_tasks(tasks, jobs=2, memory_budget=1000))
    assert {place: result[:2] for place, result in results.items()} == {place: (place**2, 500) for place in range(5)}
    assert os.getpid() not in {result[2] for result in results.values()}


def test_a_task_that_is_refused_its_share_gets_the_whole_budget():
    def needs_three_bricks(budget):
        vx.check_budget(3)
        return budget

    assert dict(run_tasks([needs_three_bricks, float], jobs=2, memory_budget=2000)) == {0: 2000, 1: 1000}


def test_a_mistake_and_a_warning_reach_the_caller():
    def refuse(budget):
        warnings.warn("careful", vx.VoxolithWarning, stacklevel=1)
        vx.resolve("folly", values={"shape.height": -1})  # it was registered by hand

    with pytest.warns(vx.VoxolithWarning, match="careful"), pytest.raises(vx.VoxolithError, match=r"shape\.height"):
        list(run_tasks([refuse]))


def test_on_error_stands_in_for_a_fault_and_a_crash():
    tasks = [lambda budget: 1 / 0, lambda budget: os._exit(7), lambda budget: "fine"]
    results = dict(run_tasks(tasks, jobs=1, on_error=lambda place, error: str(error)))
    assert "ZeroDivisionError" in results[0]
    assert "status 7" in results[1]
    assert results[2] == "fine"


def test_a_task_whose_module_the_worker_lacks_says_so():
    with pytest.raises(RuntimeError, match="No module named 'absent_module'"):
        list(run_tasks([FromAnAbsentModule()]))


class FromAnAbsentModule:
    def __reduce__(self):
        return importlib.import_module, ("absent_module",)


def test_arguments_are_checked_at_once_and_no_tasks_need_no_workers():
    with pytest.raises(vx.VoxolithError, match="number of jobs"):
        run_tasks([], jobs=0)
    assert list(run_tasks([], scheduler="nowhere")) == []


def worker_id(**options):
    return dict(run_tasks([lambda budget: os.getpid()], **options))[0]


def test_kept_workers_serve_the_next_call_and_end_with_the_block():
    with keep_workers():
        first = worker_id()
        assert worker_id() == first
        with_less_memory = worker_id(memory_budget=1000)
        assert with_less_memory != first
        assert not psutil.pid_exists(first)
    assert not psutil.pid_exists(with_less_memory)
    assert not psutil.pid_exists(worker_id())


def test_a_worker_that_was_left_at_work_is_not_kept():
    with keep_workers():
        results = run_tasks([lambda budget: os.getpid(), lambda budget: time.sleep(60)], jobs=1)
        _, busy = next(results)
        results.close()
        assert not psutil.pid_exists(busy)


def test_a_kept_worker_that_has_died_fails_no_task():
    with keep_workers():
        psutil.Process(dead := worker_id()).kill()
        time.sleep(0.5)
        assert worker_id() != dead
