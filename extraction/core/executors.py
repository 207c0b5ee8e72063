"""Runs jobs in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import TypeVar

from extraction.core.messages import InputError, gettext_noop

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# Beyond this the main process can't keep more workers fed, and each costs memory.
MOST_DEFAULT_WORKERS = 8
JOBS_AHEAD_PER_WORKER = 3
TICK_SECONDS = 0.2
CLUSTER_TIMEOUT_SECONDS = 15


def run_jobs(
    work: Callable[[Job], Outcome],
    jobs: Iterator[Job],
    receive: Callable[[Job, Outcome], None],
    tick: Callable[[], None],
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Only a few jobs are drawn ahead. `receive` gets them in any order; it and `tick` may raise to stop."""
    ahead = list(islice(jobs, workers or min(_cores(), MOST_DEFAULT_WORKERS)))
    local_workers, jobs = len(ahead), chain(ahead, jobs)
    if not scheduler and local_workers <= 1:
        for job in jobs:
            receive(job, work(job))
            tick()
        return

    with _cluster(scheduler) if scheduler else _pool(local_workers) as (executor, size):
        running: dict[Future[Outcome], Job] = {}
        while True:
            for job in islice(jobs, size * JOBS_AHEAD_PER_WORKER - len(running)):
                running[executor.submit(work, job)] = job
            if not running:
                return
            for future in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
                receive(running.pop(future), future.result())
            tick()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _pool(workers: int) -> Iterator[tuple[Executor, int]]:
    # A forked worker would inherit the caller's threads and database connections.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline,))
    try:
        yield pool, workers
    except BrokenProcessPool:
        raise InputError(
            gettext_noop(
                "A worker process was stopped, perhaps for lack of memory. Run again with fewer workers."
            )
        ) from None
    finally:
        held_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: Connection) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """The pipe closes when the run ends, is cancelled or is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            gettext_noop("A cluster needs Dask. Install Termsite with its “cluster” extra.")
        ) from None
    try:
        client = Client(scheduler, timeout=CLUSTER_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            gettext_noop("No Dask scheduler answers at %(address)s. Check the address.", address=scheduler)
        ) from None
    with client:
        try:
            client.wait_for_workers(1, CLUSTER_TIMEOUT_SECONDS)
        except TimeoutError:
            raise InputError(
                gettext_noop("The Dask cluster at %(address)s has no workers. Start one.", address=scheduler)
            ) from None
        yield client.get_executor(pure=False), sum(client.nthreads().values()) or 1
