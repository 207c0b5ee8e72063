"""Precision curves as charts, for the choices in a form."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.core.estimate import Estimate
from annotation.core.precision import ECONOMIC
from annotation.reports.gaps import Gap, Gaps
from annotation.reports.precision import Curve, Depths, Evidence
from annotation.reports.votes import Length
from annotation.reports.wording import MEASURE_NAMES, group_name, model_caveat, person_name
from annotation.views.reports.charts import Cell, Chart, Series
from annotation.views.reports.forms import GROUPS, LABELLED, PrecisionForm, group_key
from annotation.views.reports.pages import address
from extraction.core.result import Measure
from extraction.models import Run

COLOURS = 10
# More bands than this hide one another; the table still has every range.
MOST_BANDS = 3


class Figure(NamedTuple):
    chart: Chart
    gap: Gap
    completion_url: str


class Curves:
    def __init__(self, form: PrecisionForm, usual_depth: int | None = None, runs: Sequence[Run] = ()) -> None:
        self.form, self.runs, self.person = form, runs or form.runs, form.person_in("person")
        self.evidence = Evidence(form.project, self.person)
        self.gaps = Gaps(self.evidence)
        asked = form.chosen("depth") or usual_depth
        self.depths = (
            Depths(asked, asked) if asked else self.evidence.natural_depths(self.runs[0], form.term_length)
        )

    def of(self, measures: Sequence[Measure]) -> list[Curve]:
        return self.evidence.curves(self.runs, measures, self.form.term_length, self.depths.whole)

    def by_class(self, key: str, title: str, curve: Curve) -> Figure:
        series = [
            Series(
                group_name(group, self.form.names),
                "--ink" if group == ECONOMIC else f"--choice-{group[0]}",
                self.cells(curve, group),
                has_band=group == ECONOMIC,
            )
            for group in GROUPS
        ]
        url = self.terms_url(curve, LABELLED)
        coverage = {p.n: Cell(Estimate(p.labelled), f"{url}&depth={p.n}") for p in curve.points}
        chart = Chart(key, title, self._captions(), "N", _("Share of the top N"), series, coverage=coverage)
        return self._figure(chart, [curve])

    def compared(self, key: str, title: str, curves: Sequence[Curve]) -> Figure:
        group, has_band = self.form.group, len(curves) <= MOST_BANDS
        series = [
            Series(self.name(curve), f"--series-{index % COLOURS}", self.cells(curve, group), has_band)
            for index, curve in enumerate(curves)
        ]
        return self._figure(
            Chart(key, title, self._captions(), "N", group_name(group, self.form.names), series), curves
        )

    def cells(self, curve: Curve, group: tuple[int, ...]) -> dict[int, Cell]:
        url = self.terms_url(curve, group)
        return {p.n: Cell(p.share(group), f"{url}&depth={p.n}", p.footing) for p in curve.points}

    def name(self, curve: Curve) -> str:
        name = str(MEASURE_NAMES[curve.measure])
        return name if len(self.runs) == 1 else f"{curve.run}: {name}"

    def terms_url(self, curve: Curve, states: tuple[int, ...]) -> str:
        return self._address("report-ranked-terms", [curve], states=group_key(states))

    def completion_url(self, curves: Sequence[Curve]) -> str:
        """Empty where no round could help, as for a retired member's labels."""
        if self.person and (self.person.retired_at or self.person.is_model):
            return ""
        return self._address("report-complete", curves, depth=self.depths.head)

    def _figure(self, chart: Chart, curves: Sequence[Curve]) -> Figure:
        gap = self.gaps.of([curve.top(self.depths.head) for curve in curves])
        return Figure(chart, gap, self.completion_url(curves))

    def _address(self, page: str, curves: Sequence[Curve], **query: object) -> str:
        return address(
            page,
            self.form.project,
            run=sorted({curve.run.number for curve in curves}),
            ranking=sorted({curve.measure.value for curve in curves}),
            person=self.form.chosen("person"),
            length=self.form.chosen("length"),
            **query,
        )

    def _captions(self) -> list[str]:
        parts = [
            *map(str, self.runs),
            person_name(self.person) if self.person else _("The panel’s settled classes"),
        ]
        if self.form.term_length != Length.ANY:
            parts.append(str(self.form.term_length.label))
        return [" · ".join(parts), *([] if self.person else model_caveat(self.form.people))]
