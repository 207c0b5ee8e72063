import socket
import subprocess
import sys
import time

import psutil
import pytest

from extraction.core import executors
from extraction.core.messages import InputError
from tests.support.extraction import documents, everything, run, use_small_batches

TEXTS = documents(12)
# Two workers, each in an endless job, which print their ids and whether they have loaded Django.
BUSY_POOL = """
from extraction.core.executors import run_jobs
job = '''
import os, sys, time
import extraction.core.jobs
os.write(1, f"{os.getpid()} {'django' in sys.modules}\\\\n".encode())
time.sleep(600)
'''
run_jobs(exec, iter([job, job]), print, lambda: None, 2, None)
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
    with pytest.raises(CancelledError):
        executors.run_jobs(time.sleep, iter([600] * 9), ignore, cancel, 2, None)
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
    with pytest.raises(InputError, match="worker process was stopped"):
        executors.run_jobs(exec, iter(["import os; os._exit(1)"] * 2), ignore, ignore, 2, None)


def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed(expected, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        victims = [psutil.Process(cluster.workers[0].pid)]

        def kill_midway(stage, done):
            if done > 0.2 and victims:
                victims.pop().kill()

        result = run(TEXTS, scheduler=cluster.scheduler_address, progress=kill_midway)
    assert victims == []
    assert everything(result) == expected


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    monkeypatch.setattr(executors, "CLUSTER_TIMEOUT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            run(TEXTS, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
