"""Reading when a label was made."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from annotation.imports.cells import is_blank
from annotation.imports.statements import shortened
from extraction.core.messages import InputError, gettext_noop

EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
CLOCK_ERROR = timedelta(minutes=5)
# Excel saves the 2025-03-31 14:30 that someone typed as 31/3/2025 14:30, or in America as 3/31/2025 14:30.
LOCAL = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})(?: (\d\d?):(\d\d)(?::(\d\d))?)?")
MONTHS = 12


class TimeReader:
    """Whether the day or the month comes first is told by the column's other dates, and never guessed."""

    def __init__(self, column: Iterable[str]) -> None:
        dates = [found for found in map(LOCAL.fullmatch, set(column)) if found]
        self.is_day_first = any(int(found[1]) > MONTHS for found in dates)
        self.is_month_first = any(int(found[2]) > MONTHS for found in dates)

    def read(self, cell: str) -> datetime | None:
        if is_blank(cell):
            return None
        try:
            moment = self._parsed(cell)
        except ValueError:
            # Excel leaves a date with a T in it as it is.
            message = gettext_noop(
                "“%(cell)s” is not a clear date. Write it as 2025-03-31T14:30.", cell=shortened(cell)
            )
            raise InputError(message) from None
        moment = moment if timezone.is_aware(moment) else timezone.make_aware(moment)
        # A label from the future would outrank everything labelled until then.
        if not EARLIEST <= moment <= timezone.now() + CLOCK_ERROR:
            raise InputError(gettext_noop("The date “%(cell)s” is in the future or long past.", cell=cell))
        return moment

    def _parsed(self, cell: str) -> datetime:
        if not (found := LOCAL.fullmatch(cell)):
            return datetime.fromisoformat(cell.replace("/", "-"))
        first, second, year, hour, minute, seconds = map(int, found.groups("0"))
        if first != second and self.is_day_first == self.is_month_first:
            raise ValueError(cell)
        day, month = (first, second) if self.is_day_first else (second, first)
        return datetime(year, month, day, hour, minute, seconds)
