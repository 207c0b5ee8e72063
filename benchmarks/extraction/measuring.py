"""The time and memory that a command takes, with all the processes that it starts."""

import resource
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the resident sizes' sum, so shared libraries count once for each process


def measure(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Cost:
    ended, cpu_before, started = threading.Event(), _children_cpu(), time.perf_counter()
    with (
        ThreadPoolExecutor(1) as watcher,
        psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process,
    ):
        peak = watcher.submit(_peak_bytes, process, ended)
        try:
            _, errors = process.communicate()
            seconds = time.perf_counter() - started
        finally:
            ended.set()
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{errors.decode()}")
    return Cost(seconds, _children_cpu() - cpu_before, peak.result() / 1e6)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _peak_bytes(process: psutil.Process, ended: threading.Event) -> int:
    peak, family, samples = 0, [], 0
    while not ended.wait(SAMPLE_SECONDS):
        # Finding the children reads every process on the machine, which would slow what is being timed.
        if samples % 5 == 0:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
        peak, samples = max(peak, sum(map(_resident_bytes, family))), samples + 1
    return peak


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0
