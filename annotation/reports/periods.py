"""Sorts judged terms by when they got their second opinion, and so could first be agreed on."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models import Min, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from annotation.core.settling import CLASSES
from annotation.models import Label
from annotation.reports.votes import Votes

MOST_PERIODS = 14
# Beyond so many days of work, their hours say nothing.
MOST_DAYS_BY_HOUR = 2


class Unit(NamedTuple):
    name: str
    wording: Promise
    date_format: str
    start_of: Callable[[datetime], datetime]


UNITS = [
    Unit("hour", _("Hour"), "j M Y, H:i", lambda hour: hour),
    Unit("day", _("Day"), "j M Y", lambda hour: hour.replace(hour=0)),
    Unit("week", _("Week beginning"), "j M Y", lambda hour: hour.replace(hour=0) - timedelta(hour.weekday())),
    Unit("month", _("Month"), "M Y", lambda hour: hour.replace(day=1, hour=0)),
    Unit("year", _("Year"), "Y", lambda hour: hour.replace(month=1, day=1, hour=0)),
]


class Period(NamedTuple):
    unit: Unit
    start: datetime  # in local time
    holds: NDArray[np.bool_]  # a flag for each of the votes' terms

    @property
    def key(self) -> str:
        return self.start.isoformat(timespec="minutes")

    @property
    def name(self) -> str:
        return format_date(self.start, self.unit.date_format)


def periods_of(votes: Votes) -> list[Period]:
    """Calendar periods, in the smallest unit that gives few enough of them."""
    term_ids, hours = _second_opinions(votes)
    distinct, hour_of_term = np.unique(hours, return_inverse=True)
    zone = timezone.get_current_timezone()
    local = [timezone.make_naive(hour.replace(tzinfo=UTC), zone) for hour in distinct.tolist()]
    units = UNITS if len({hour.date() for hour in local}) <= MOST_DAYS_BY_HOUR else UNITS[1:]
    unit = next((unit for unit in units if len(set(map(unit.start_of, local))) <= MOST_PERIODS), UNITS[-1])
    starts = np.array([unit.start_of(hour) for hour in local], dtype="datetime64[m]")
    return [
        Period(unit, start.item(), np.isin(votes.term_ids, term_ids[(starts == start)[hour_of_term]]))
        for start in np.unique(starts)
    ]


def _second_opinions(votes: Votes) -> tuple[NDArray[np.integer], NDArray[np.datetime64]]:
    # Each person's first label dates it, or a revision would move the disputed terms to later periods.
    # Both databases print a time in UTC as "2020-01-31 09…", which is far quicker to fetch than a datetime.
    rows = (
        Label.objects.filter(panelist__in=votes.people, choice__in=CLASSES)
        .values("term", "panelist")
        .annotate(hour=Left(Cast(Min("made_at"), TextField()), 13))
        .values_list("term", "hour")
    )
    firsts = np.array(list(rows), dtype=[("term", int), ("hour", "datetime64[h]")])
    firsts = firsts[np.isin(firsts["term"], votes.term_ids)]
    firsts = firsts[np.lexsort([firsts["hour"], firsts["term"]])]
    _, first, opinions = np.unique(firsts["term"], return_index=True, return_counts=True)
    seconds = firsts[first[opinions > 1] + 1]
    return seconds["term"], seconds["hour"]
