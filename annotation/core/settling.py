"""How a term's votes become its class."""

from collections.abc import Mapping, Set
from enum import StrEnum
from statistics import median_high, median_low

CLASSES = (1, 2, 3, 4)
# A fault of extraction, and never a class.
MALFORMED = 5


class Basis(StrEnum):
    DECISION = "decision"
    MALFORMED = "malformed"
    UNANIMOUS = "unanimous"
    PROVISIONAL = "provisional"
    UNSETTLED = "unsettled"


FINAL = (Basis.DECISION, Basis.MALFORMED, Basis.UNANIMOUS)


def settle(votes: Mapping[int, int], assigned: Set[int], decision: int | None) -> tuple[int | None, Basis]:
    """A term's class and how it was reached, from each panellist's vote and who was asked for one."""
    if decision is not None:
        return decision, Basis.DECISION
    classes = [value for value in votes.values() if value != MALFORMED]
    if 2 * len(classes) < len(votes):
        return MALFORMED, Basis.MALFORMED
    if len(set(votes.values())) == 1 and assigned <= votes.keys():
        return classes[0], Basis.UNANIMOUS
    if classes and median_low(classes) == median_high(classes):
        return median_low(classes), Basis.PROVISIONAL
    return None, Basis.UNSETTLED


def spread(votes: Mapping[int, int]) -> int:
    """How far apart the votes lie. A malformed flag beside a class counts as one step."""
    classes = [value for value in votes.values() if value != MALFORMED]
    if not classes:
        return 0
    return max(max(classes) - min(classes), int(len(classes) < len(votes)))
