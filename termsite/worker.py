"""The background worker's process, and the thread in the server that keeps one alive."""

import gc
import logging
import multiprocessing
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import django
from django.core.management import call_command
from django.db import DatabaseError, close_old_connections

from extraction.core.worker_process import OBJECTS_BETWEEN_COLLECTIONS

CHECK_SECONDS = 3

logger = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopping], name="supervisor")
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    # The worker's process imports this module before Django is set up.
    from annotation.tasks import enqueue_due_work
    from extraction.runs import fail_stale_runs

    worker = _start()
    while not stopping.wait(CHECK_SECONDS):
        try:
            if not worker.is_alive():
                logger.warning("The worker ended with code %s; starting another", worker.exitcode)
                worker = _start()
            close_old_connections()
            fail_stale_runs()
            enqueue_due_work()
        except (DatabaseError, OSError):
            logger.exception("The supervisor's check failed; it will try again")
    worker.kill()
    worker.join()


def _start() -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=_work, name="worker")
    process.start()
    return process


def _work() -> None:
    threading.Thread(target=_end_with_server, daemon=True).start()
    # People who are labelling come before a run.
    if hasattr(os, "nice"):
        os.nice(5)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    django.setup()
    logging.getLogger("termsite").setLevel(logging.INFO)
    call_command("db_worker", "--interval=0.5", "--no-startup-delay", verbosity=0, skip_checks=True)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
