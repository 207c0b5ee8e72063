"""Array tools: 64-bit hashes that stand in for strings, and rows of uneven length."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
Ints = NDArray[np.integer]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Columns = TypeVar("Columns", bound=Any)


def mix(values: Hashes, salt: Ints | int = 0) -> Hashes:
    """Scramble each value with its salt (SplitMix64), so that sums of the results don't collide."""
    mixed = values + np.array(salt, np.uint64, ndmin=1) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> shift
        mixed *= np.uint64(factor)
    return mixed ^ (mixed >> 31)


@dataclass(frozen=True)
class Rows:
    """How one flat array divides into rows. No row is empty."""

    lengths: Ints

    @cached_property
    def first(self) -> Ints:
        return self.last + 1 - self.lengths

    @cached_property
    def last(self) -> Ints:
        return np.cumsum(self.lengths, dtype=np.int64) - 1

    @cached_property
    def row(self) -> Ints:
        return self.spread(np.arange(len(self.lengths)))

    @cached_property
    def place(self) -> Ints:
        """Each item's position in its row."""
        return np.arange(self.lengths.sum(dtype=np.int64)) - self.spread(self.first)

    @classmethod
    def of_runs(cls, values: NDArray) -> "Rows":
        """One row for each run of equal values."""
        return cls(np.diff(np.flatnonzero(changes(values)), append=len(values)))

    def spread(self, values: NDArray) -> NDArray:
        return np.repeat(values, self.lengths)

    def sum(self, values: NDArray) -> NDArray:
        return np.add.reduceat(values, self.first)

    def any(self, values: Mask) -> Mask:
        return np.logical_or.reduceat(values, self.first)

    def running_sum(self, values: NDArray) -> Ints:
        total = np.cumsum(values)
        return total - self.spread(total[self.first] - values[self.first])

    def hash(self, values: Hashes) -> Hashes:
        return self.sum(mix(values, self.place + 1))

    def select(self, rows: Ints) -> tuple["Rows", Ints]:
        """The layout of these rows alone, and where their items are."""
        chosen = Rows(self.lengths[rows])
        return chosen, chosen.spread(self.first[rows]) + chosen.place

    def join(self, strings: NDArray[np.object_], separator: str) -> list[str]:
        items = strings.tolist()
        bounds = zip(self.first.tolist(), (self.last + 1).tolist(), strict=True)
        return [separator.join(items[start:stop]) for start, stop in bounds]


def changes(values: NDArray) -> Mask:
    """True at the start of each run of equal values."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def previous(values: NDArray) -> NDArray:
    """Each item's left neighbour, with zero before the first."""
    shifted = np.zeros_like(values)
    shifted[1:] = values[:-1]
    return shifted


def following(values: NDArray) -> NDArray:
    return previous(values[::-1])[::-1]


def distinct(values: NDArray) -> tuple[Ints, Ints]:
    """Where each distinct value stands, in sorted order, and each item's number among them."""
    order = np.argsort(values)  # np.unique would use a stable sort, which is four times slower
    is_new = changes(values[order])
    number = np.empty(len(values), np.int32)
    number[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return order[is_new], number


def sum_by(group: Ints, values: NDArray, groups: int) -> Ints:
    return np.bincount(group, values, groups).astype(np.int64)


def look_up(sorted_keys: Hashes, values: NDArray, wanted: Hashes) -> NDArray:
    """The value of each wanted key, or zero."""
    if not len(sorted_keys):
        return np.zeros(len(wanted), values.dtype)
    found = np.minimum(np.searchsorted(sorted_keys, wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[found] == wanted, values[found], 0)


def characters(strings: Sequence[str]) -> tuple[Rows, NDArray[np.uint32]]:
    """The code points of each string, with a closing line break so that no row is empty."""
    lengths = np.fromiter(map(len, strings), np.int64, len(strings)) + 1
    text = "\n".join([*strings, ""])
    return Rows(lengths), np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def hash_strings(strings: Sequence[str]) -> Hashes:
    """The same in every process and on every machine, unlike Python's own hash."""
    rows, codes = characters(strings)
    return rows.hash(codes.astype(np.uint64))


def objects(items: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(items, object, len(items))


def take(columns: Columns, rows: Ints | Mask) -> Columns:
    """The same dataclass of columns, with these rows only."""
    values = (getattr(columns, field.name) for field in fields(columns))
    return type(columns)(*(objects(v)[rows].tolist() if isinstance(v, list) else v[rows] for v in values))


def concatenate(parts: Sequence[Columns]) -> Columns:
    """One dataclass of arrays from several."""
    names = [field.name for field in fields(parts[0])]
    return type(parts[0])(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))
