"""Texts in, scored candidates out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from extraction.core import checks
from extraction.core.analysers import BUILT_IN, load_language
from extraction.core.cache import Cache, code_version, digest
from extraction.core.candidates.counting import count
from extraction.core.candidates.occurrences import occurrences
from extraction.core.candidates.table import Table, build_table
from extraction.core.candidates.tally import Batch, Counts, Tally, Uses
from extraction.core.candidates.vocabulary import Vocabulary
from extraction.core.checks import check_parameters
from extraction.core.cluster import Cluster
from extraction.core.jobs import Job, ReferenceBatch, work
from extraction.core.messages import InputError
from extraction.core.plan import Plan
from extraction.core.pool import Pool
from extraction.core.ranking import rank
from extraction.core.reference import load_profile, rules_version
from extraction.core.result import Method, Parameters, Result, Stage
from extraction.core.texts import Text

__all__ = ["Extraction", "check_parameters", "extract"]

Progress = Callable[[Stage, float], None]
# The share of the time that has gone when each of the later stages starts.
COUNTING_STARTS, RANKING_STARTS = 0.8, 0.97


def extract(
    domain: Sequence[Text],
    reference: Sequence[Text],
    parameters: Parameters,
    *,
    cache: Path,
    workers: Pool | int | None = None,
    scheduler: str | None = None,
    progress: Progress = lambda stage, done: None,
) -> Result:
    """Without reference texts, general usage serves. `progress` may raise to cancel.

    A pool that is given is used and then closed, which frees its memory for the counting.
    """
    check_parameters(parameters)
    parameters = replace(parameters, method=Method(parameters.method))
    if not len(reference) and parameters.analyser != BUILT_IN:
        from extraction.core.word_frequencies import check_language

        check_language(load_language(parameters.analyser).code)
    extraction = Extraction(domain, reference, parameters, cache, progress)
    table = extraction.table(workers, scheduler)
    if not parameters.smoothing and not table.reference_count.any():
        raise InputError(checks.NONE_IN_BOTH)
    progress(Stage.RANKING, RANKING_STARTS)
    candidates, rankings = rank(table, parameters)
    progress(Stage.RANKING, 1.0)
    totals = table.domain_total, table.reference_total
    warnings = checks.warnings(candidates, parameters, *totals)
    return Result(
        candidates, rankings, table.occurrences, *totals, rules_version(parameters.analyser), warnings
    )


class Extraction:
    """Gathers the workers' tallies, and makes one table of them."""

    def __init__(
        self,
        domain: Sequence[Text],
        reference: Sequence[Text],
        parameters: Parameters,
        cache: Path,
        progress: Progress,
    ) -> None:
        self.parameters, self.progress = parameters, progress
        self.language = load_language(parameters.analyser)
        self.version = self.language.analyser.version
        self.cache = Cache(cache, self.version)
        self.plan = Plan(domain, reference, parameters, self.cache, self._tick)
        self.vocabulary = Vocabulary()
        self.domain: list[Tally] = []
        self.reference: list[Counts] = []
        self.reference_uses: list[Uses] = []
        self._characters_done, self._fraction = 0, 0.0

    def table(self, workers: Pool | int | None, scheduler: str | None) -> Table:
        self._tick()
        jobs = self.plan.new_jobs()
        if first := next(jobs, None):
            jobs = chain([first], jobs)
        elif table := self.cache.load(self._table_name(), Table):
            return table
        try:
            self.gather(jobs, workers, scheduler)
            table = self._count()
            self.cache.save(self._table_name(), table)
        finally:
            self.cache.prune()
        return table

    def gather(self, new_jobs: Iterator[Job], workers: Pool | int | None, scheduler: str | None) -> None:
        pool = workers if isinstance(workers, Pool) else Pool(workers)
        jobs, first = chain(new_jobs, self.plan.cached_jobs()), []
        for job in jobs:
            first.append(job)
            if sum(job.size for job in first) > 2 * self.plan.language.batch_size:
                break
        else:
            pool = Pool(1)  # Starting processes would take longer than the work.
        with Cluster(scheduler) if scheduler else pool as team:
            for job, (batch, pack) in team.map(work, chain(first, jobs), self._tick):
                self._receive(job, batch, pack)

    def _table_name(self) -> str:
        settings = self.version, self.parameters.method, self.parameters.min_count
        return digest(code_version(), self.plan.digest, settings).hex()

    def _tick(self) -> None:
        self._fraction = max(self._fraction, min(self._characters_done / self.plan.expected_size, 1))
        self.progress(Stage.ANALYSING, self._fraction * COUNTING_STARTS)

    def _receive(self, job: Job, batch: Batch | ReferenceBatch, pack: bytes | None) -> None:
        if pack:
            self.cache.save_pack(job.digests, pack)
        if isinstance(batch, Batch):
            word = self.vocabulary.add(batch.words, batch.classes)[batch.tally.word]
            self.domain.append(replace(batch.tally, word=word))
        else:
            self.reference.append(batch.counts)
            self.reference_uses.append(batch.uses)
        self._characters_done += job.size

    def _count(self) -> Table:
        self.progress(Stage.COUNTING, COUNTING_STARTS)
        method, min_count, plan = self.parameters.method, self.parameters.min_count, self.plan
        uses_profile = not self.reference and self.parameters.analyser == BUILT_IN
        counted = count(
            self.domain, [load_profile(method)] if uses_profile else self.reference, method, min_count
        )
        if not len(counted.key):
            raise InputError(checks.no_candidates(min_count))
        if self.reference and not counted.totals.reference.any():
            raise InputError(checks.NO_REFERENCE_CANDIDATES)

        self.progress(Stage.COUNTING, 0.84)
        uses = [tally.uses for tally in self.domain] + self.reference_uses
        found = occurrences(uses, counted, np.array(plan.document_starts), plan.domain_documents)
        self.progress(Stage.COUNTING, 0.88)
        words, grammar = self.vocabulary.columns(), self.language.grammar
        table = build_table(self.domain, counted, found, words, grammar, plan.domain_documents)
        if self.reference or uses_profile:
            return table
        from extraction.core.word_frequencies import with_general_counts

        return with_general_counts(table, self.language.code, plan.document_starts[-1])
