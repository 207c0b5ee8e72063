import socket
import subprocess
import sys
import time
import traceback
from functools import partial

import psutil
import pytest

from extraction.core import cluster, plan
from extraction.core.messages import InputError
from extraction.core.pool import Pool
from tests.support.extraction import documents, everything, run, use_small_batches

TEXTS = documents(12)
# Two workers, each in an endless job, which print their ids and whether they have loaded Django.
BUSY_POOL = """
from extraction.core.pool import Pool
job = '''
import os, sys, time
import extraction.core.jobs
os.write(1, f"{os.getpid()} {'django' in sys.modules}\\\\n".encode())
time.sleep(600)
'''
list(Pool(2).map(exec, [job, job], lambda: None))
"""
# Jobs and answers so large that the workers are nearly always in the middle of one when they are stopped.
STOPPED_MIDWAY = """
import multiprocessing, sys, time
from extraction.core.messages import InputError
from extraction.core.pool import Pool
work, job = (bytes, 2**25) if sys.argv[1] == "answering" else (len, bytes(2**25))
for pause in (0.01, 0.02, 0.04):
    try:
        with Pool(2) as pool:
            for _ in pool.map(work, [job] * 50, lambda: None):
                time.sleep(pause)
                if sys.argv[2] == "cancelled":
                    break
                for worker in multiprocessing.active_children():
                    worker.kill()
        print("cancelled")
    except InputError:
        print("killed")
"""


class CancelledError(Exception):
    pass


@pytest.fixture
def expected(monkeypatch):
    use_small_batches(monkeypatch)
    return everything(run(TEXTS))


def ignore(*args):
    pass


def test_two_workers_give_the_same_result_as_one(expected):
    assert everything(run(TEXTS, workers=2)) == expected


def test_cancelling_stops_workers_in_the_middle_of_a_job():
    def cancel():
        raise CancelledError

    before = set(psutil.Process().children())
    with pytest.raises(CancelledError), Pool(2) as pool:
        list(pool.map(time.sleep, [600] * 9, cancel))
    started = set(psutil.Process().children()) - before
    assert [child for child in started if "resource_tracker" not in " ".join(child.cmdline())] == []


def test_workers_load_no_django_and_die_with_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", BUSY_POOL], stdout=subprocess.PIPE, text=True) as parent:
        try:
            ids, has_django = zip(*(parent.stdout.readline().split() for _ in range(2)), strict=True)
        finally:
            parent.kill()
        # The workers hold the pipe open for as long as they live.
        parent.communicate(timeout=20)
    assert len(set(ids)) == 2
    assert has_django == ("False", "False")


def test_a_killed_pool_worker_gives_a_clear_error():
    with pytest.raises(InputError, match="worker process was stopped"), Pool(2) as pool:
        list(pool.map(exec, ["import os; os._exit(1)"] * 2, ignore))


@pytest.mark.parametrize("moment", ["listening", "answering"])
@pytest.mark.parametrize("fate", ["cancelled", "killed"])
def test_a_worker_stopped_in_the_middle_of_a_message_is_not_waited_for(moment, fate):
    command = [sys.executable, "-c", STOPPED_MIDWAY, moment, fate]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert (ended.stdout.split(), ended.stderr) == ([fate] * 3, "")


def test_a_job_that_fails_raises_its_own_error_and_says_where():
    with pytest.raises(ZeroDivisionError) as raised, Pool(2) as pool:
        list(pool.map(exec, ["def divide(): 1 / 0\ndivide()"], ignore))
    assert "in divide" in "".join(traceback.format_exception(raised.value))


def test_a_worker_with_other_rules_is_refused(monkeypatch):
    monkeypatch.setattr(plan, "job_version", lambda analyser: "older")
    with pytest.raises(InputError, match="another version"):
        run(TEXTS)


@pytest.fixture
def distributed():
    return pytest.importorskip("distributed", reason="needs the cluster extra")


@pytest.fixture
def start_cluster(distributed, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    return partial(distributed.LocalCluster, threads_per_worker=1, **options)


def midway(action):
    """A progress listener that acts once, while jobs are under way."""
    waiting = [action]

    def listen(stage, done):
        if done > 0.2 and waiting:
            waiting.pop()()

    return listen


def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed(expected, start_cluster):
    with start_cluster(n_workers=2) as dask:
        victim = psutil.Process(dask.workers[0].pid)
        result = run(TEXTS, scheduler=dask.scheduler_address, progress=midway(victim.kill))
        assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    assert everything(result) == expected


def test_a_cluster_that_loses_its_last_worker_is_named(expected, start_cluster, monkeypatch):
    with start_cluster(n_workers=1, processes=False, protocol="tcp") as dask:

        def leave():
            monkeypatch.setattr(cluster, "TIMEOUT_SECONDS", 0.2)
            dask.scale(0)

        with pytest.raises(InputError, match="has no workers"):
            run(TEXTS * 9, scheduler=dask.scheduler_address, progress=midway(leave))


def test_a_scheduler_that_goes_away_is_named(expected, start_cluster):
    with (
        start_cluster(n_workers=1, processes=False, protocol="tcp") as dask,
        pytest.raises(InputError, match="No Dask scheduler answers"),
    ):
        run(TEXTS * 9, scheduler=dask.scheduler_address, progress=midway(dask.close))


def test_a_scheduler_that_does_not_answer_is_named(distributed, monkeypatch):
    monkeypatch.setattr(cluster, "TIMEOUT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            run(TEXTS, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
