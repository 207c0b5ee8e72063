"""The way back from a candidate to its sentences."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from extraction import columns
from extraction.core.folding import fold
from extraction.core.result import OCCURRENCE
from extraction.excerpts import Excerpt, Place, cut, documents_at
from extraction.models import Candidate, OccurrenceBlock, Run
from extraction.store import BATCH

LINE_WIDTH = 120
PARAGRAPH_WIDTH = 1500

Occurrences = NDArray[np.void]


class Share(NamedTuple):
    document_id: int
    document_name: str
    uses: int


def latest_candidates(term_ids: Collection[int]) -> dict[int, Candidate]:
    """By term id: its candidate in the current run or, failing that, in the last run that found it."""
    found: list[Candidate] = []
    for part in chunked(term_ids, BATCH):
        found += Candidate.objects.filter(term_id__in=part)
    runs = Run.objects.published().in_bulk({candidate.run_id for candidate in found})
    found = [candidate for candidate in found if candidate.run_id in runs]
    for candidate in found:
        candidate.run = runs[candidate.run_id]
    found.sort(key=lambda candidate: (candidate.run.chosen_at, candidate.run.number))
    return {candidate.term_id: candidate for candidate in found}


def varied_excerpts(
    candidates: Iterable[Candidate], count: int = 5, width: int = LINE_WIDTH
) -> dict[int, list[Excerpt]]:
    """By term id: uses in the domain texts that differ in document and wording. Takes three queries."""
    listed = list(candidates)
    # Twice as many are read as are shown, so that repeated boilerplate can be passed over.
    places = [
        _places(candidate, _scattered(_in_corpus(candidate, uses, reference=False), 2 * count))
        for candidate, uses in zip(listed, _occurrences(listed), strict=True)
    ]
    read = iter(cut([place for own in places for place in own], width))
    return {
        candidate.term_id: _most_varied(list(islice(read, len(own))), count)
        for candidate, own in zip(listed, places, strict=True)
    }


class Concordance:
    """Every use of a candidate in one corpus, in document order. Slice it, or give it to a Paginator."""

    def __init__(self, candidate: Candidate, *, reference: bool = False, width: int = LINE_WIDTH) -> None:
        self.candidate, self.reference, self.width = candidate, reference, width

    @cached_property
    def uses(self) -> Occurrences:
        return _in_corpus(self.candidate, _occurrences([self.candidate])[0], self.reference)

    def __len__(self) -> int:
        return len(self.uses)

    def __getitem__(self, part: slice) -> list[Excerpt]:
        return cut(_places(self.candidate, self.uses[part]), self.width)


def paragraph(candidate: Candidate, document_id: int, start: int) -> Excerpt | None:
    """The paragraph around one of a candidate's excerpts, or None if it has no use at that place."""
    [uses] = _occurrences([candidate])
    places = _places(candidate, uses[uses["start"].astype(np.int64) == min(max(start, -1), 2**32)])
    return next((each for each in cut(places, PARAGRAPH_WIDTH) if each.document_id == document_id), None)


def spread(candidate: Candidate, limit: int = 50) -> list[Share]:
    """The domain documents that use a candidate most."""
    positions, counts = np.unique(Concordance(candidate).uses["document"], return_counts=True)
    best = columns.smallest_first(-counts, limit)
    sources = [(candidate.run_id, position) for position in positions[best].tolist()]
    documents = documents_at(sources)
    return [
        Share(*documents[source], uses) for source, uses in zip(sources, counts[best].tolist(), strict=True)
    ]


def longer_terms(candidate: Candidate, limit: int = 20) -> list[Candidate]:
    """The candidates of the same run that contain this one, commonest first."""
    run = candidate.run
    is_longer = columns.column(run, "length") > candidate.length
    rows = np.flatnonzero(columns.containing(run, candidate.lemmas) & is_longer)
    best = rows[columns.smallest_first(-columns.column(run, "domain_count")[rows], limit)]
    found = run.candidates.filter(rank__in=(best + 1).tolist())
    return sorted(found, key=lambda longer: (-longer.domain_count, longer.rank))


def uses_at(run_id: int, indexes: NDArray[np.int64]) -> Occurrences:
    """A run's occurrences at these indexes. One block is in memory at a time."""
    numbers, offsets = np.divmod(indexes, OccurrenceBlock.LENGTH)
    order = np.argsort(numbers, kind="stable")
    wanted, starts = np.unique(numbers[order], return_index=True)
    places = dict(zip(wanted.tolist(), np.split(order, starts[1:]), strict=True))
    uses = np.empty(len(indexes), OCCURRENCE)
    for batch in chunked(places, BATCH):
        blocks = OccurrenceBlock.objects.filter(run=run_id, number__in=batch)
        for number, packed in blocks.values_list("number", "packed").iterator(100):
            uses[places[number]] = np.frombuffer(packed, OCCURRENCE)[offsets[places[number]]]
    return uses


def _occurrences(candidates: Sequence[Candidate]) -> list[Occurrences]:
    numbers: defaultdict[int, set[int]] = defaultdict(set)
    for candidate in candidates:
        numbers[candidate.run_id].update(_block_numbers(candidate))
    blocks = {}
    for run_id, wanted in numbers.items():
        stored = OccurrenceBlock.objects.filter(run_id=run_id, number__in=wanted)
        for number, packed in stored.values_list("number", "packed"):
            blocks[run_id, number] = np.frombuffer(packed, OCCURRENCE)
    return [_join(candidate, blocks) for candidate in candidates]


def _block_numbers(candidate: Candidate) -> range:
    last = candidate.first_occurrence + candidate.occurrence_count - 1
    return range(candidate.first_occurrence // OccurrenceBlock.LENGTH, last // OccurrenceBlock.LENGTH + 1)


def _join(candidate: Candidate, blocks: dict[tuple[int, int], Occurrences]) -> Occurrences:
    if not candidate.occurrence_count:
        return np.empty(0, OCCURRENCE)
    parts = [blocks[candidate.run_id, number] for number in _block_numbers(candidate)]
    joined = parts[0] if len(parts) == 1 else np.frombuffer(b"".join(map(bytes, parts)), OCCURRENCE)
    start = candidate.first_occurrence % OccurrenceBlock.LENGTH
    return joined[start : start + candidate.occurrence_count]


def _in_corpus(candidate: Candidate, uses: Occurrences, reference: bool) -> Occurrences:
    in_domain = np.count_nonzero(uses["document"] < candidate.run.domain_document_count)
    return uses[in_domain:] if reference else uses[:in_domain]


def _places(candidate: Candidate, uses: Occurrences) -> list[Place]:
    return [Place(candidate.run_id, *use) for use in uses.tolist()]


def _scattered(uses: Occurrences, count: int) -> Occurrences:
    """The middle use in each of some evenly spaced documents, and then evenly spaced uses."""
    if len(uses) <= count:
        return uses
    documents = uses["document"]
    edges = [0, *(np.flatnonzero(documents[1:] != documents[:-1]) + 1).tolist(), len(uses)]
    middles = [(edges[each] + edges[each + 1]) // 2 for each in _evenly(len(edges) - 1, count)]
    return uses[list(dict.fromkeys(middles + _evenly(len(uses), count)))[:count]]


def _evenly(total: int, count: int) -> list[int]:
    return [(2 * step + 1) * total // (2 * count) for step in range(count)]


def _most_varied(excerpts: list[Excerpt], count: int) -> list[Excerpt]:
    """Prefer new wording, then a new document, then a sentence to a heading."""
    left = [(excerpt, fold(excerpt.before[-20:] + excerpt.after[:20])) for excerpt in excerpts]
    chosen: list[Excerpt] = []
    wordings: set[str] = set()
    documents: set[int] = set()

    def staleness(option: tuple[Excerpt, str]) -> tuple[bool, ...]:
        excerpt, wording = option
        is_heading = len(excerpt.before) + len(excerpt.after) < 40
        return wording in wordings, excerpt.document_id in documents, is_heading

    while left and len(chosen) < count:
        excerpt, wording = best = min(left, key=staleness)
        left.remove(best)
        chosen.append(excerpt)
        wordings.add(wording)
        documents.add(excerpt.document_id)
    return chosen
