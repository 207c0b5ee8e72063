"""Writes a Result as a run's rows, in short commits. None of it shows until the run is published."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from django.db import models
from django.db.models import Max
from numpy.typing import NDArray

from extraction import columns
from extraction.core.folding import fold
from extraction.core.result import Candidates, Result
from extraction.models import Candidate, OccurrenceBlock, PackedColumn, Ranking, Run, Term
from extraction.store import batch_slices, insert_rows, refresh_statistics, short_transaction

COPIED = [field.name for field in Candidate._meta.fields if field.name in Candidates.__dataclass_fields__]
BYTES_A_COMMIT = 8_000_000


class ResultWriter:
    """`check` is called inside each commit with the share that is done, and raises to stop the writing."""

    def __init__(self, run: Run, result: Result, check: Callable[[float], None]) -> None:
        self.run, self.result, self.check = run, result, check
        self.found = result.candidates
        self.folded = fold("\n".join(self.found.text)).split("\n")
        self.rows_written = 0
        self.rows_due = len(self.found.key)

    def write(self, known: Mapping[str, int]) -> None:
        """`known` gives the id of each key that has a term already."""
        term_ids = self._write_terms(known)
        for part in batch_slices(len(term_ids)):
            values = [_plain(getattr(self.found, name)[part]) for name in COPIED]
            ranks = range(part.start + 1, part.stop + 1)
            rows = zip(repeat(self.run.pk), term_ids[part].tolist(), ranks, *values)
            self._commit(Candidate, ["run_id", "term_id", "rank", *COPIED], list(rows))
        self._write_packed(OccurrenceBlock, ["number", "packed"], self._occurrence_blocks())
        self._write_packed(
            Ranking, ["measure", "packed_lengths", "packed_term_ids"], self._rankings(term_ids)
        )
        self._write_packed(PackedColumn, ["name", "packed"], columns.pack(self.found, term_ids, self.folded))
        refresh_statistics(Term, Candidate)

    def _write_terms(self, known: Mapping[str, int]) -> NDArray[np.int64]:
        keys, texts, lengths = self.found.key, self.found.text, self.found.length.tolist()
        term_ids = np.fromiter(map(known.get, keys, repeat(0)), np.int64, len(keys))
        # In key order the index grows at one end, and an id tells an economist nothing about a rank.
        new = sorted(np.flatnonzero(term_ids == 0).tolist(), key=keys.__getitem__)
        self.rows_due += len(new)
        project_id = self.run.project_id
        last_id = Term.objects.aggregate(last=Max("pk", default=0))["last"]
        for part in batch_slices(len(new)):
            rows = [(project_id, keys[row], texts[row], self.folded[row], lengths[row]) for row in new[part]]
            self._commit(Term, ["project_id", "key", "text", "folded", "length"], rows)
        added = dict(Term.objects.filter(project=project_id, pk__gt=last_id).values_list("key", "pk"))
        term_ids[new] = [added[keys[row]] for row in new]
        return term_ids

    def _occurrence_blocks(self) -> Iterator[tuple[int, bytes]]:
        occurrences = self.result.occurrences
        parts = batch_slices(len(occurrences), OccurrenceBlock.LENGTH)
        return enumerate(occurrences[part].tobytes() for part in parts)

    def _rankings(self, term_ids: NDArray[np.int64]) -> Iterator[tuple[str, bytes, bytes]]:
        lengths, ids = self.found.length.astype(np.uint8), term_ids.astype(Ranking.TERM_ID)
        for measure, rows in self.result.rankings.items():
            yield measure.value, lengths[rows].tobytes(), ids[rows].tobytes()

    def _write_packed(
        self, model: type[models.Model], names: list[str], rows: Iterable[Sequence[Any]]
    ) -> None:
        """The last value of each row is the large one."""
        waiting: list[Sequence[Any]] = []
        size = 0
        for row in rows:
            size += len(row[-1])
            if waiting and size > BYTES_A_COMMIT:
                self._commit(model, ["run_id", *names], waiting)
                waiting, size = [], len(row[-1])
            waiting.append((self.run.pk, *row))
        self._commit(model, ["run_id", *names], waiting)

    def _commit(self, model: type[models.Model], names: list[str], rows: Sequence[Sequence[Any]]) -> None:
        with short_transaction():
            self.check(min(self.rows_written / max(self.rows_due, 1), 1))
            insert_rows(model, names, rows)
        self.rows_written += len(rows)


def _plain(values: list[str] | NDArray[Any]) -> list[Any]:
    """The types that database drivers take fastest, with None for NaN."""
    if isinstance(values, list):
        return list(map(str, values))
    if values.dtype.kind == "f" and np.isnan(values).any():
        return np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
    return values.tolist()
