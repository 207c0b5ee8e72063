"""What a pool of processes and a Dask cluster have in common."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

JOBS_AHEAD_PER_WORKER = 4
TICK_SECONDS = 0.2


class Workers(AbstractContextManager):
    """Leaving the `with` block drops the jobs under way, and turns a lost worker into an InputError."""

    size: int

    @abstractmethod
    def submit(self, work: Callable[[Job], Outcome], job: Job) -> Future[Outcome]: ...

    def check(self) -> None:
        """Raises when there is no use in waiting for a job."""

    def map(
        self, work: Callable[[Job], Outcome], jobs: Iterable[Job], tick: Callable[[], None]
    ) -> Iterator[tuple[Job, Outcome]]:
        """In the order given, with only a few jobs drawn ahead. `tick` is called often, and may raise."""
        started, ahead = ((job, self.submit(work, job)) for job in jobs), deque[tuple[Job, Future]]()
        while True:
            ahead.extend(islice(started, max(self.size * JOBS_AHEAD_PER_WORKER - len(ahead), 0)))
            if not ahead:
                return
            job, future = ahead.popleft()
            while not wait([future], TICK_SECONDS).done:
                self.check()
                tick()
            yield job, future.result()
            tick()
