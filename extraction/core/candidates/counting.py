"""Adds up the batches' tallies, and keeps the candidates that reach the minimum count."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from extraction.core.arrays import Hashes, Ints, Rows, changes, concatenate, distinct, look_up, sum_by
from extraction.core.candidates.tally import Counts, Tally
from extraction.core.result import Method


@dataclass(frozen=True)
class Totals:
    """Both corpora's counts for every key, however rare."""

    key: Hashes  # sorted
    domain: Ints
    reference: Ints

    def of(self, keys: Hashes) -> tuple[Ints, Ints]:
        row = look_up(self.key, np.arange(1, len(self.key) + 1), keys)
        return self.domain[row - 1] * (row > 0), self.reference[row - 1] * (row > 0)


@dataclass(frozen=True)
class Counted:
    """The candidates that are kept, numbered in the order of their hashes."""

    key: Hashes
    domain_count: Ints
    reference_count: Ints
    is_name: np.ndarray
    totals: Totals
    # For each tally, domain first, the candidate of each of its wordings, or -1.
    of_wording: list[Ints]


def count(domain: list[Tally], reference: list[Counts], method: Method, min_count: int) -> Counted:
    parts = [tally.counts for tally in domain] + reference
    bounds = np.cumsum([0] + [len(part.key) for part in parts])
    rows, split = concatenate(parts), bounds[len(domain)]
    example, key_of_row = distinct(rows.key)

    def add_up(values: Ints) -> tuple[Ints, Ints]:
        in_domain = sum_by(key_of_row[:split], values[:split], len(example))
        return in_domain, sum_by(key_of_row[split:], values[split:], len(example))

    totals = Totals(rows.key[example], *add_up(rows.count))
    is_name = np.where(totals.domain > 0, *add_up(rows.capitals)) > 0
    reading: Ints = np.arange(len(example))
    if method is Method.PAPER:
        reading = _commonest_reading(np.where(is_name, totals.key, rows.pair[example]), totals.domain)

    domain_count = sum_by(reading, totals.domain, len(reading))
    kept = np.flatnonzero(domain_count >= min_count)
    number = np.full(len(reading), -1, np.int32)
    number[kept] = np.arange(len(kept))
    of_row = number[reading][key_of_row]
    return Counted(
        totals.key[kept],
        domain_count[kept],
        sum_by(reading, totals.reference, len(reading))[kept],
        is_name[kept],
        totals,
        [of_row[start:stop] for start, stop in pairwise(bounds)],
    )


def _commonest_reading(pair: Hashes, count: Ints) -> Ints:
    """The paper takes A B for B A. The joint count goes to the key that the domain uses most."""
    order = np.lexsort((-count, pair))
    reading = np.empty_like(order)
    reading[order] = Rows.of_runs(pair[order]).spread(order[changes(pair[order])])
    return reading


def merge(parts: list[Counts]) -> Counts:
    """One row for each key."""
    rows = concatenate(parts)
    example, key = distinct(rows.key)
    count, capitals = (
        sum_by(key, column, len(example)).astype(np.int32) for column in (rows.count, rows.capitals)
    )
    return Counts(rows.key[example], rows.pair[example], count, capitals)
