"""Reads files in a pool's processes, when there is enough to read for that to pay."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from more_itertools import constrained_batches

from extraction.core.pool import Pool
from extraction.core.readers.batch import Found, Loaded, Refusal, find_files, load_file, read_found
from extraction.core.readers.formats import DOCUMENTS, suffix_of
from extraction.core.texts import Text

# Effort is counted in bytes of plain text, of which a core reads about 50 million a second.
EFFORT_TO_OPEN = 10_000
EFFORT_OF_A_FORMATTED_BYTE = 30
EFFORT_OF_A_JOB = 2_000_000
EFFORT_WORTH_SHARING = 30_000_000
# What a worker reads comes back in one piece, so very large files are read here.
MOST_SHARED_BYTES = 30_000_000
# An archive's files also wait their turn in memory.
MOST_SHARED_UNPACKED_BYTES = 5_000_000


class File(NamedTuple):
    found: Found | Loaded | Refusal
    effort: int
    can_be_shared: bool


class Files:
    """The files under some paths, in the order in which they are read."""

    def __init__(self, paths: Iterable[Path], leave_out: Path | None = None) -> None:
        self.files = [_weigh(found) for found in find_files(paths) if not _is(found, leave_out)]
        self.effort = _effort(self.files)

    def read(
        self, text_column: str | None, pool: Pool, progress: Callable[[int], None]
    ) -> Iterator[Text | Refusal]:
        """`progress` hears how much of the effort is done."""
        done, work = 0, partial(_read, text_column)

        def tick() -> None:
            # What an archive holds may be more than its size foretold.
            progress(min(done, self.effort))

        is_shared = self.effort > EFFORT_WORTH_SHARING and pool.size > 1
        for shared, files in groupby(self._unpacked(), lambda file: is_shared and file.can_be_shared):
            if shared:
                jobs = constrained_batches(files, EFFORT_OF_A_JOB, get_len=lambda f: f.effort, strict=False)
                batches: Iterable = pool.map(work, jobs, tick)
            else:
                batches = (([file], read_found(file.found, text_column)) for file in files)
            for job, items in batches:
                tick()
                yield from items
                done += _effort(job)

    def _unpacked(self) -> Iterator[File]:
        for file in self.files:
            if isinstance(file.found, Found) and suffix_of(file.found.name) == ".zip":
                yield from map(_weigh, load_file(file.found))
            else:
                yield file if len(self.files) > 1 else file._replace(can_be_shared=False)


def _is(found: Found | Refusal, path: Path | None) -> bool:
    if not path or isinstance(found, Refusal):
        return False
    return found.path.name == path.name and found.path.resolve() == path.resolve()


def _weigh(found: Found | Loaded | Refusal) -> File:
    if isinstance(found, Refusal):
        return File(found, EFFORT_TO_OPEN, True)
    if isinstance(found, Loaded):
        size, most = len(found.data), MOST_SHARED_UNPACKED_BYTES
    else:
        size, most = 0, MOST_SHARED_BYTES
        with suppress(OSError):  # Reading it will name the fault.
            size = found.path.stat().st_size
    effort = size * (1 if DOCUMENTS.get(suffix_of(found.name)) == "plain" else EFFORT_OF_A_FORMATTED_BYTE)
    return File(found, EFFORT_TO_OPEN + effort, size <= most)


def _effort(files: Iterable[File]) -> int:
    return sum(file.effort for file in files)


def _read(text_column: str | None, files: Iterable[File]) -> list[Text | Refusal]:
    return [item for file in files for item in read_found(file.found, text_column)]
