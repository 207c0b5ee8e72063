"""A process that does jobs for this one, over a pipe of its own.

ProcessPoolExecutor's workers share their pipes, so it waits for ever for one that dies in mid-message.
Here a death closes the pipe, which ends any reading or writing.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import cast

# A run makes millions of objects and hardly a cycle, so Python's default of 700 only wastes time.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


class WorkerLostError(Exception):
    pass


class WorkerProcess:
    def __init__(self) -> None:
        # A forked worker would inherit the caller's threads and database connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, _interrupts_held():
            self._process.start()

    def ask(self, question: bytes) -> bytes:
        """Takes a pickled (work, job), and gives a pickled (outcome, error)."""
        try:
            self._pipe.send_bytes(question)
            return self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise WorkerLostError from None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.join()
        self._pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started here inherits the hold, so Ctrl-C can't reach it before it is set to ignore that."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # The first process would start the tracker, which lifts the hold.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(question: bytes) -> bytes:
    try:
        work, job = pickle.loads(question)
        return pickle.dumps((work(job), None))
    except Exception as error:
        # Pickling drops the traceback.
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    """A killed parent can't stop a worker that is in the middle of a job."""
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(0)
