"""The second process that compiles ahead on a first run."""

import psutil
import pytest

import voxolith_engine as vx
from voxolith_cli._first_run import compiling_ahead


@pytest.fixture
def children(monkeypatch):
    monkeypatch.setenv("VOXOLITH_THREADS", "2")
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


@pytest.mark.slow
def test_one_process_puts_the_last_loops_and_the_renderer_in_the_cache(children, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    heard = []
    with compiling_ahead(heard.append, ["grids", "renderer"], wait=True):
        vx.report_progress("drawing")
        assert not children()
        vx.report_progress(vx.COMPILING)
        vx.report_progress(vx.COMPILING)
        assert len(children()) == 1
    assert [progress.stage for progress in heard] == ["drawing", vx.COMPILING, vx.COMPILING]
    assert not children()
    cached = " ".join(file.name for file in tmp_path.rglob("*"))
    assert all(loop in cached for loop in ("._scan_", "._join_runs_", ".shade_rows_"))


def test_without_a_picture_it_is_not_waited_for(children, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with compiling_ahead(lambda _: None, ["grids", "renderer"], wait=False):
        vx.report_progress(vx.COMPILING)
        assert children()
    assert not children()
    assert not list(tmp_path.rglob("*shade_rows*"))


def test_it_ends_with_work_that_is_interrupted(children):
    def interrupted():
        with compiling_ahead(lambda _: None, ["grids", "renderer"], wait=True):
            vx.report_progress(vx.COMPILING)
            assert children()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not children()


def test_one_thread_starts_none(children, monkeypatch):
    monkeypatch.setenv("VOXOLITH_THREADS", "1")
    with compiling_ahead(lambda _: None, ["grids", "renderer"], wait=True):
        vx.report_progress(vx.COMPILING)
        assert not children()


@pytest.mark.slow
def test_the_mesher_can_be_compiled_alone(children, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with compiling_ahead(lambda _: None, ["mesher"], wait=True):
        vx.report_progress(vx.COMPILING)
    cached = " ".join(file.name for file in tmp_path.rglob("*"))
    assert all(loop in cached for loop in ("._flood_", "._cut_sheets_", "._copy_texels_"))
    assert "shade_rows" not in cached


def test_no_jobs_start_none(children):
    with compiling_ahead(lambda _: None, [], wait=True):
        vx.report_progress(vx.COMPILING)
        assert not children()
