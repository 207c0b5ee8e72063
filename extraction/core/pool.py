"""Worker processes on this machine."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

from extraction.core.messages import InputError, gettext_noop
from extraction.core.worker_process import WorkerLostError, WorkerProcess
from extraction.core.workers import Job, Outcome, Workers

# Beyond this the main process can't keep more workers fed, and each costs memory.
MOST_DEFAULT_WORKERS = 8


class Pool(Workers):
    """Its processes start when they are first needed. A pool of one works in this process."""

    def __init__(self, size: int | None = None) -> None:
        if size is not None and size < 1:
            raise InputError(gettext_noop("The number of workers must be at least 1."))
        self.size = size or min(_cores(), MOST_DEFAULT_WORKERS)
        self._reset()

    def _reset(self) -> None:
        self._workers: list[WorkerProcess] = []
        self._idle = SimpleQueue[WorkerProcess]()
        # The spare thread has the next job ready for whichever worker finishes first.
        self._couriers = ThreadPoolExecutor(self.size + 1)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        for worker in self._workers:
            worker.kill()
        self._couriers.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._reset()
        if isinstance(error, WorkerLostError):
            raise InputError(
                gettext_noop(
                    "A worker process was stopped, perhaps for lack of memory. "
                    "Try again, or run `termsite extract_terms` with fewer `--workers`."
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
        if len(self._workers) < self.size:
            # In another thread, where Ctrl-C can't leave a process half started.
            self._workers.append(self._couriers.submit(WorkerProcess).result())
            self._idle.put(self._workers[-1])
        return self._couriers.submit(self._hand_over, work, job)

    def _hand_over(self, work: Callable[[Job], Outcome], job: Job) -> Outcome:
        question = pickle.dumps((work, job))
        worker = self._idle.get()
        try:
            answer = worker.ask(question)
        finally:
            self._idle.put(worker)
        outcome, error = pickle.loads(answer)
        if error:
            raise error
        return outcome


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
