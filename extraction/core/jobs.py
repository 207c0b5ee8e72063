"""What a worker does. A job carries all that it needs, so a worker needs no database and no shared disk."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from extraction.core.analysers import load_language
from extraction.core.analysis import Analysis
from extraction.core.arrays import Ints
from extraction.core.cache import to_bytes
from extraction.core.candidates.tally import Batch, Counts, Uses, tally
from extraction.core.messages import InputError, gettext_noop
from extraction.core.partly_tagged import read_completed
from extraction.core.reference import rules_version
from extraction.core.result import Method

# A Dask worker runs jobs in threads, which would share one analyser.
ANALYSING = threading.Lock()


@dataclass(frozen=True)
class Pack:
    """The analysis of several texts joined by line breaks, and where each of them starts."""

    analysis: Analysis
    starts: Ints


@dataclass(frozen=True)
class Job:
    analyser: str
    version: str
    method: Method
    is_domain: bool
    # Texts to analyse, or a pack from the cache.
    source: list[str] | Pack
    is_conllu: bool
    # Where each text lies in the corpus, or -1 for a text of the pack that this corpus lacks.
    offsets: Ints
    digests: list[bytes]
    size: int


class ReferenceBatch(NamedTuple):
    """A reference text's candidates are counted and located, but never spelt out."""

    counts: Counts
    uses: Uses


@cache
def job_version(analyser: str) -> str:
    """Workers must agree on the analyser and on the phrase rules, or their counts won't add up."""
    return rules_version(analyser)


def prepare(analyser: str) -> None:
    """Loads the analyser's model ahead of the first job."""
    job_version(analyser)
    load_language(analyser).analyser.analyse("")


def work(job: Job) -> tuple[Batch | ReferenceBatch, bytes | None]:
    """The job's tally and, if its analysis is new, that as the cache keeps it."""
    language = load_language(job.analyser)
    if job_version(job.analyser) != job.version:
        raise InputError(
            gettext_noop("A worker has another version of Termsite or its analyser. Install the same on all.")
        )
    if isinstance(job.source, Pack):
        pack = job.source
    elif job.is_conllu:
        with ANALYSING:
            pack = Pack(read_completed(job.source[0], language.analyser)[1], np.zeros(1, np.int64))
    else:
        with ANALYSING:
            analysis = language.analyser.analyse("\n".join(job.source))
        pack = Pack(analysis, np.cumsum([0] + [len(text) + 1 for text in job.source[:-1]]))
    batch = tally(pack.analysis, language.grammar, job.method, pack.starts, job.offsets)
    wanted = batch if job.is_domain else ReferenceBatch(batch.tally.counts, batch.tally.uses)
    return wanted, None if pack is job.source else to_bytes(pack)
