"""Worker processes on this machine."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection

from extraction.core.messages import InputError, gettext_noop
from extraction.core.workers import Job, Outcome, Workers

# Beyond this the main process can't keep more workers fed, and each costs memory.
MOST_DEFAULT_WORKERS = 8
# A run makes millions of objects and hardly a cycle, so Python's default of 700 only wastes time.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


class Pool(Workers):
    """Its processes start when they are first needed. A pool of one works in this process."""

    def __init__(self, size: int | None = None) -> None:
        if size is not None and size < 1:
            raise InputError(gettext_noop("The number of workers must be at least 1."))
        self.size = size or min(_cores(), MOST_DEFAULT_WORKERS)
        self._executor: ProcessPoolExecutor | None = None
        self._closing = ExitStack()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._closing.close()
        self._executor = None
        if isinstance(error, BrokenProcessPool):
            raise InputError(
                gettext_noop(
                    "A worker process was stopped, perhaps for lack of memory. Run again with fewer workers."
                )
            ) from None

    def warm_up(self, prepare: Callable[[Job], None], job: Job) -> None:
        """Lets the workers load what they will need while this process does something else."""
        for _ in range(min(self.size, _cores()) if self.size > 1 else 0):
            self.submit(prepare, job)

    def map(
        self, work: Callable[[Job], Outcome], jobs: Iterable[Job], tick: Callable[[], None]
    ) -> Iterator[tuple[Job, Outcome]]:
        if self.size > 1:
            yield from super().map(work, jobs, tick)
            return
        for job in jobs:
            yield job, work(job)
            tick()

    def submit(self, work: Callable[[Job], Outcome], job: Job) -> Future[Outcome]:
        self._executor = self._executor or self._start()
        with _interrupts_held():
            return self._executor.submit(work, job)

    def _start(self) -> ProcessPoolExecutor:
        # A forked worker would inherit the caller's threads and database connections.
        context = multiprocessing.get_context("spawn")
        lifeline, held_end = context.Pipe(duplex=False)
        executor = ProcessPoolExecutor(self.size, context, _start_worker, (lifeline,))
        self._closing.callback(lifeline.close)
        self._closing.callback(executor.shutdown, cancel_futures=True)
        self._closing.callback(held_end.close)
        return executor


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started here inherits the hold, so Ctrl-C can't reach it before it is set to ignore that."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """The pipe closes when the run ends, is cancelled or is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
