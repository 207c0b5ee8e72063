"""Goes through the texts once, and shares them out as jobs of about equal size."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from extraction.core.analysers import load_language
from extraction.core.cache import DIGEST_BYTES, Cache, code_version, digest
from extraction.core.checks import CorpusCheck
from extraction.core.jobs import Job, Pack, job_version
from extraction.core.parts import parts
from extraction.core.result import Parameters
from extraction.core.texts import Text

CHARACTERS_A_TICK = 100_000


class Segment(NamedTuple):
    """A document, or a part of a long one."""

    document: int
    start: int
    stop: int
    is_conllu: bool
    digest: bytes

    @property
    def size(self) -> int:
        return self.stop - self.start + 1


class Plan:
    def __init__(
        self,
        domain: Sequence[Text],
        reference: Sequence[Text],
        parameters: Parameters,
        cache: Cache,
        tick: Callable[[], None],
    ) -> None:
        self.domain, self.reference, self.parameters, self.cache = domain, reference, parameters, cache
        self.language, self.tick = load_language(parameters.analyser), tick
        self.domain_documents, self.documents = len(domain), len(domain) + len(reference)
        self.document_starts = [0]
        self.domain_check = CorpusCheck(self.language.grammar, is_domain=True)
        self._next_tick = 0
        self._contents = hashlib.sha256()
        self._packs = cache.packs()
        self._cached: dict[tuple[str, bool, int], dict[int, Segment]] = defaultdict(dict)
        self._repeats: Counter[tuple[bytes, bool]] = Counter()

    @property
    def digest(self) -> bytes:
        """Stands for both corpora, once they have been read."""
        return digest(self._contents.digest(), self.domain_documents, self.document_starts)

    @property
    def expected_size(self) -> float:
        """In characters, judging the documents still to come by those seen."""
        return (self.document_starts[-1] or 1) * self.documents / max(len(self.document_starts) - 1, 1)

    def new_jobs(self) -> Iterator[Job]:
        """For the texts that the cache lacks."""
        yield from self._batches(self._uncached(self.domain, self.domain_check))
        if self.documents > self.domain_documents:
            yield from self._batches(
                self._uncached(self.reference, CorpusCheck(self.language.grammar, False))
            )

    def cached_jobs(self) -> Iterator[Job]:
        """For the texts that `new_jobs` passed over."""
        read_again = lru_cache(1)(self._read_sources)
        for (name, _, _), segments in self._cached.items():
            if pack := self.cache.load(name, Pack):
                offsets = np.full(len(pack.starts), -1)
                offsets[list(segments)] = list(map(self._offset, segments.values()))
                yield self._job(list(segments.values()), pack, offsets)
            else:
                yield from self._batches(
                    (segment, read_again(segment.document)[segment.start]) for segment in segments.values()
                )

    def _uncached(self, texts: Sequence[Text], check: CorpusCheck) -> Iterator[tuple[Segment, str]]:
        for text in texts:
            check.add(text)
            document = len(self.document_starts) - 1
            self.document_starts.append(self.document_starts[-1] + len(text.content) + 1)
            is_conllu = bool(text.conllu)
            for start, stop, source in parts(text, self.language.batch_size):
                segment = Segment(document, start, stop, is_conllu, _digest_of(source, is_conllu))
                self._contents.update(segment.digest)
                if segment.digest in self._packs:
                    self._use_cached(segment, check.is_domain)
                else:
                    yield segment, source
            if self.document_starts[-1] >= self._next_tick:
                self._next_tick = self.document_starts[-1] + CHARACTERS_A_TICK
                self.tick()
        check.finish()

    def _use_cached(self, segment: Segment, is_domain: bool) -> None:
        # A job places each text of a pack once, so a repeated text takes another job.
        name, place = self._packs[segment.digest]
        self._cached[name, is_domain, self._repeats[segment.digest, is_domain]][place] = segment
        self._repeats[segment.digest, is_domain] += 1

    def _read_sources(self, document: int) -> dict[int, str]:
        number = document - self.domain_documents
        text = self.domain[document] if number < 0 else self.reference[number]
        return {part.start: part.source for part in parts(text, self.language.batch_size)}

    def _batches(self, texts: Iterator[tuple[Segment, str]]) -> Iterator[Job]:
        segments, sources, size = [], [], 0
        for segment, source in texts:
            if segment.is_conllu:
                yield self._job([segment], [source])
                continue
            segments.append(segment)
            sources.append(source)
            size += segment.size
            if size >= self.language.batch_size:
                yield self._job(segments, sources)
                segments, sources, size = [], [], 0
        if segments:
            yield self._job(segments, sources)

    def _offset(self, segment: Segment) -> int:
        return self.document_starts[segment.document] + segment.start

    def _job(
        self, segments: list[Segment], source: list[str] | Pack, offsets: np.ndarray | None = None
    ) -> Job:
        return Job(
            analyser=self.parameters.analyser,
            version=job_version(self.parameters.analyser),
            method=self.parameters.method,
            is_domain=segments[0].document < self.domain_documents,
            source=source,
            is_conllu=segments[0].is_conllu,
            offsets=np.array(list(map(self._offset, segments))) if offsets is None else offsets,
            digests=[segment.digest for segment in segments],
            size=sum(segment.size for segment in segments),
        )


def _digest_of(source: str, is_conllu: bool) -> bytes:
    # The analyser's version doesn't cover the code that reads CoNLL-U.
    found = hashlib.sha256(code_version() if is_conllu else b"")
    found.update(source.encode("utf-16-le", "surrogatepass"))
    return found.digest()[:DIGEST_BYTES]
