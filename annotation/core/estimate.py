"""A figure with its 95% interval, or the reason why there is none."""

from dataclasses import dataclass

from extraction.core.messages import Message, gettext_noop

Z_95 = 1.959964

NO_VOTES = gettext_noop("Nobody has given a class to these terms yet.")
ONE_RATER = gettext_noop("Only one person has given classes, so there is nobody to agree with.")
NO_OVERLAP = gettext_noop("No term has been given a class by two people.")
ONE_TERM = gettext_noop("Only one term has been given a class by two people.")
ONE_CLASS = gettext_noop("Only one class is in use, so agreement can't be told from chance.")
UNUSED_CLASS = gettext_noop("Nobody chose this class for a term that two people judged.")


@dataclass(frozen=True)
class Estimate:
    terms: int  # how many it rests on
    value: float | None = None
    low: float | None = None
    high: float | None = None
    reason: Message | None = None


def with_error(terms: int, value: float, error: float, limits: tuple[float, float] = (-1.0, 1.0)) -> Estimate:
    """The normal interval, within the values that the figure can take."""
    # An error of zero comes from too little variety in the votes, and would claim certainty.
    if error < 1e-7:
        return Estimate(terms, float(value))
    low, high = max(value - Z_95 * error, min(limits[0], value)), min(value + Z_95 * error, limits[1])
    return Estimate(terms, float(value), float(low), float(high))
