"""A run's candidates as packed columns, which NumPy searches, filters and sorts in milliseconds.

SQL would need an index for each order, which slows every run, and would still scan for a search.
A row here is a candidate's rank less one.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction.core.result import Candidates, Kind
from extraction.models import PackedColumn, Ranking, Run

KIND_CODES = {kind: code for code, kind in enumerate(Kind)}
NUMBERS = {
    "length": "u1",
    "domain_count": "<i4",
    "reference_count": "<i4",
    "document_count": "<i4",
    "rf": "<f8",
    "llr": "<f8",
}
# `folded` and `lemmas` hold one line of UTF-16 for each candidate.
DTYPES = NUMBERS | {
    "term_id": Ranking.TERM_ID,
    "kind": "u1",
    "alphabet": "<i4",
    "folded": "<u2",
    "lemmas": "<u2",
}
# Characters that are counted to tell which are rare.
SAMPLE_SIZE = 10_000


def pack(
    candidates: Candidates, term_ids: NDArray[np.int64], folded: list[str]
) -> Iterator[tuple[str, bytes]]:
    alphabet = np.empty(len(folded), np.int32)
    alphabet[sorted(range(len(folded)), key=folded.__getitem__)] = np.arange(len(folded))
    columns = {name: getattr(candidates, name) for name in NUMBERS} | {
        "term_id": term_ids,
        "kind": [KIND_CODES[kind] for kind in candidates.kind],
        "alphabet": alphabet,
        "folded": _characters("\n".join(folded)),
        "lemmas": _characters(" " + " \n ".join(candidates.lemmas) + " "),
    }
    return ((name, np.asarray(values, DTYPES[name]).tobytes()) for name, values in columns.items())


def column(run: Run, name: str) -> NDArray[Any]:
    return _load(run.pk, run.created_at, name)


def containing(run: Run, lemmas: str) -> NDArray[np.bool_]:
    """Which candidates have these lemmas side by side."""
    return lines_holding(run, "lemmas", f" {lemmas} ")


def smallest_first(values: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The positions of the `count` smallest values, ties in their given order, without sorting the rest."""
    if count >= len(values):
        return np.argsort(values, kind="stable")
    near = np.flatnonzero(values <= np.partition(values, count)[count])
    return near[np.argsort(values[near], kind="stable")[:count]]


# A published run never changes. Its time tells it from one that had the same id before a restore.
@lru_cache(maxsize=2 * len(DTYPES))
def _load(run_id: int, created_at: datetime, name: str) -> NDArray[Any]:
    return np.frombuffer(PackedColumn.objects.get(run_id=run_id, name=name).packed, DTYPES[name])


def _characters(text: str) -> NDArray[np.uint16]:
    return np.frombuffer(text.encode("utf-16-le", "replace"), "<u2")


@lru_cache(maxsize=4)
def _line_ends(run_id: int, created_at: datetime, name: str) -> NDArray[np.intp]:
    return np.flatnonzero(_load(run_id, created_at, name) == ord("\n"))


def lines_holding(run: Run, name: str, piece: str) -> NDArray[np.bool_]:
    text, wanted = column(run, name), _characters(piece)
    room = max(len(text) - len(wanted) + 1, 0)
    # The rarest letters go first, and leave the fewest places to try.
    sample = text[:: len(text) // SAMPLE_SIZE + 1]
    first, *others = np.argsort(np.bincount(sample, minlength=2**16)[wanted], kind="stable").tolist()
    starts = np.flatnonzero(text[first : first + room] == wanted[first])
    for offset in others:
        starts = starts[text[starts + offset] == wanted[offset]]
    starts_before_line_end = np.searchsorted(starts, _line_ends(run.pk, run.created_at, name))
    return np.diff(starts_before_line_end, prepend=0, append=len(starts)) > 0
