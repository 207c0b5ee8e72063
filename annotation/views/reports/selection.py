"""The votes that an agreement page is about."""

from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from annotation.reports.agreement import HEADLINE, coefficient
from annotation.reports.periods import Period, periods_of
from annotation.reports.votes import Length, Stage, Votes, load_votes
from annotation.reports.wording import verdict
from annotation.views.reports.charts import Cell
from annotation.views.reports.forms import AgreementForm
from annotation.views.reports.pages import address


class Selection:
    def __init__(self, form: AgreementForm) -> None:
        self.form = form
        self._all = load_votes(form.project, form.is_learned)
        key = form.chosen("period")
        self.period = next((period for period in self.periods if period.key == key), None) if key else None
        self.votes = self.within(form.term_length, self.period)

    @cached_property
    def periods(self) -> list[Period]:
        return periods_of(self._all)

    @property
    def conditions(self) -> list[str]:
        """How it differs from all the fixed rankings' terms."""
        form, period = self.form, self.period
        learned = [_("Terms that only learned order chose")] if form.is_learned else []
        length = [] if form.term_length == Length.ANY else [str(form.term_length.label)]
        return learned + length + ([f"{period.unit.wording}: {period.name}"] if period else [])

    def within(self, length: Length, period: Period | None) -> Votes:
        return self._all.where(length.fits(self._all.lengths) & (period.holds if period else True))

    def terms_url(self, **query: Any) -> str:
        scope = {"learned": self.form.is_learned, "length": self.form.chosen("length")}
        period = {"period": self.period and self.period.key}
        return address("report-judged-terms", self.form.project, **scope | period | query)

    def at_each_stage(self, key: str, length: Length, period: Period | None) -> list[Cell]:
        votes, query = self.within(length, period), {"length": length, "period": period and period.key}
        return [
            Cell(coefficient(key, votes.at(stage)), self.terms_url(stage=stage, **query)) for stage in Stage
        ]

    def headline(self) -> dict[str, Any]:
        independent, discussed = self.at_each_stage(HEADLINE, self.form.term_length, self.period)
        return {"alpha": independent, "alpha_discussed": discussed, "verdict": verdict(independent.estimate)}
