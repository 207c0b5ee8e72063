"""A running run's signs of life, and the way it learns that it was stopped."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, connection
from django.utils import timezone

from extraction.models import Run

BEAT_SECONDS = 2
STALE_AFTER = timedelta(seconds=30)
REPORT_SECONDS = 0.4
# The share of a typical run's time that has gone when storing starts.
STORING_STARTS = 0.75

# Hears the stage, and the share of the whole run that is done.
Listener = Callable[[Run.Stage, float], None]


class RunStoppedError(Exception):
    """The run was cancelled, deleted or given up for dead."""


def update_running(run: Run, **fields: Any) -> None:
    """Inside a transaction, this also keeps the run from being stopped before the commit."""
    if not Run.objects.filter(pk=run.pk).running().update(heartbeat_at=timezone.now(), **fields):
        raise RunStoppedError


class Progress:
    """Records how far a run has come. Both methods raise RunStoppedError once it is no longer running."""

    def __init__(self, run: Run, listener: Listener | None = None) -> None:
        self.run, self.listener = run, listener
        self.recorded_at = 0.0

    def report(self, stage: str, fraction: float) -> None:
        fields = self._advance(Run.Stage(str(stage)), fraction * STORING_STARTS)
        if time.monotonic() - self.recorded_at > REPORT_SECONDS:
            update_running(self.run, **fields)
            self.recorded_at = time.monotonic()

    def storing(self, fraction: float) -> None:
        done = STORING_STARTS + fraction * (1 - STORING_STARTS)
        update_running(self.run, **self._advance(Run.Stage.STORING, done))

    def _advance(self, stage: Run.Stage, done: float) -> dict[str, Any]:
        if self.listener:
            self.listener(stage, done)
        return {"stage": stage, "progress": done}


@contextmanager
def heartbeat(run: Run) -> Iterator[None]:
    """Beats from a thread, because one step of a large run can outlast STALE_AFTER."""
    stopping = threading.Event()
    thread = threading.Thread(target=_beat, args=[run, stopping], name="heartbeat", daemon=True)
    if connection.in_atomic_block:
        stopping.set()  # No other connection can see the run yet.
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _beat(run: Run, stopping: threading.Event) -> None:
    while not stopping.wait(BEAT_SECONDS):
        with suppress(RunStoppedError, DatabaseError):
            update_running(run)
    connection.close()
