"""Workers on a Dask cluster. Dask itself gives a lost worker's jobs to another."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Self

from extraction.core.messages import InputError, Message, gettext_noop
from extraction.core.workers import Job, Outcome, Workers

TIMEOUT_SECONDS = 15


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        self.address = address

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                gettext_noop("A cluster needs Dask. Install Termsite with its “cluster” extra.")
            ) from None
        try:
            self.client = Client(self.address, timeout=TIMEOUT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise InputError(self._no_answer()) from None
        self.executor = self.client.get_executor(pure=False)
        self.size = sum(self.client.nthreads().values()) or 1
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        from distributed import KilledWorker

        is_lost = self.client.status != "running" or isinstance(error, CancelledError)
        self.client.close()
        if isinstance(error, KilledWorker):
            raise InputError(
                gettext_noop("The cluster's workers keep stopping. Give each at least 1 GB of memory.")
            ) from None
        if is_lost and isinstance(error, Exception):
            raise InputError(self._no_answer()) from None

    def submit(self, work: Callable[[Job], Outcome], job: Job) -> Future[Outcome]:
        return self.executor.submit(work, job)

    def check(self) -> None:
        """Also follows the cluster as it grows or shrinks."""
        try:
            self.client.wait_for_workers(1, TIMEOUT_SECONDS)
            self.size = sum(self.client.nthreads().values()) or 1
        except TimeoutError:
            raise InputError(
                gettext_noop(
                    "The Dask cluster at %(address)s has no workers. Start one.", address=self.address
                )
            ) from None
        except OSError:
            raise InputError(self._no_answer()) from None

    def _no_answer(self) -> Message:
        return gettext_noop(
            "No Dask scheduler answers at %(address)s. Check the address, and that it is running.",
            address=self.address,
        )
