import os
import threading

import pytest

import voxolith_engine as vx
from voxolith_engine._context import limit_memory
from voxolith_engine._threads import parallel_map, thread_count


@pytest.fixture(params=[1, 4])
def threads(request, monkeypatch):
    monkeypatch.setenv("VOXOLITH_THREADS", str(request.param))
    return request.param


@pytest.mark.parametrize("total", [0, 1, 100])
def test_results_keep_the_order_of_the_jobs(threads, total):
    assert parallel_map(lambda job: job * job, iter(range(total))) == [job * job for job in range(total)]


def test_just_so_many_threads_work_at_once_and_none_stays(threads):
    meeting, before = threading.Barrier(threads, timeout=30), threading.active_count()

    def meet(job):
        meeting.wait()
        return threading.get_ident()

    assert len(set(parallel_map(meet, range(3 * threads)))) == threads
    assert threading.active_count() == before


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_stops_the_work_and_reaches_the_caller(threads, error):
    started = []

    def fail(job):
        started.append(job)
        raise error

    with pytest.raises(error):
        parallel_map(fail, range(100))
    assert len(started) <= threads


def test_ctrl_c_does_not_wait_for_a_helper_that_is_stuck(monkeypatch):
    monkeypatch.setenv("VOXOLITH_THREADS", "2")
    caller, meeting = threading.current_thread(), threading.Barrier(2, timeout=30)
    release, finished = threading.Event(), threading.Event()

    def work(job):
        meeting.wait()
        if threading.current_thread() is caller:
            raise KeyboardInterrupt
        release.wait(30)
        finished.set()

    with pytest.raises(KeyboardInterrupt):
        parallel_map(work, range(2))
    assert not finished.is_set()
    release.set()
    assert finished.wait(30)


def test_progress_counts_up_to_the_total(threads):
    heard = []
    with vx.watch_progress(heard.append):
        parallel_map(abs, range(50), stage="carving")
    vx.report_progress("too late")
    assert len(heard) == 50
    assert heard == sorted(heard)
    assert heard[-1] == ("carving", 50, 50)


def test_a_listener_can_stop_the_work(threads):
    def cancel(progress):
        raise InterruptedError

    with vx.watch_progress(cancel), pytest.raises(InterruptedError):
        parallel_map(abs, range(50), stage="carving")


def test_every_thread_is_held_to_the_callers_budget(threads):
    meeting = threading.Barrier(threads, timeout=30)

    def is_refused(job):
        meeting.wait()
        with pytest.raises(vx.OverBudgetError):
            vx.check_budget(2)
        return True

    with limit_memory(1000):
        assert parallel_map(is_refused, range(threads)) == [True] * threads


def test_calls_may_nest(threads):
    assert parallel_map(lambda job: sum(parallel_map(abs, range(job))), range(6)) == [0, 0, 1, 3, 6, 10]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_can_use_threads(run_python):
    script = """
import os
from voxolith_engine._threads import parallel_map
parallel_map(abs, range(50))
if os.fork() == 0:
    os._exit(sum(parallel_map(abs, range(10))))
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert run_python(script, VOXOLITH_THREADS="4") == "45"


@pytest.mark.parametrize("setting", ["0", "-2", "many", "1.5", "9" * 50])
def test_a_wrong_number_of_threads_is_refused(monkeypatch, setting):
    monkeypatch.setenv("VOXOLITH_THREADS", setting)
    with pytest.raises(vx.VoxolithError, match="VOXOLITH_THREADS must be"):
        thread_count()
