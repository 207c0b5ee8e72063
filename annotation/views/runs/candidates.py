"""The candidates table."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import django_tables2 as tables
import numpy as np
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _
from django_tables2.data import TableData
from numpy.typing import NDArray

from annotation.access import Request, admin_project, note_shown_others
from annotation.models import Outcome
from annotation.templatetags.termsite import class_chip
from annotation.views.runs.filters import KINDS, CandidateFilter
from extraction.columns import column, smallest_first
from extraction.core.result import Kind
from extraction.models import Candidate, Run

TERMS_A_PAGE = 50


def candidates(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    if not project.current_run:
        return render(request, "annotation/runs/candidates.html", {"project": project})
    form = CandidateFilter(request.GET.dict(), project.current_run)
    run = form.chosen("run") or project.current_run
    table = CandidateTable(CandidateRows(run, form.rows(run)), form.names)
    table.order_by = request.GET.get("sort", "").split(",")[0] or "rank"
    table.paginator = Paginator(table.rows, TERMS_A_PAGE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    table.classes = shown_classes(request, [row.record for row in table.page.object_list])
    context = {"project": project, "run": run, "form": form, "table": table}
    return render(request, f"annotation/runs/candidates.html{'#results' if request.htmx else ''}", context)


def shown_classes(request: Request, shown: Iterable[Candidate]) -> dict[int, int | None]:
    """By term id. A class tells an admin who sits on the panel something of the others' votes."""
    outcomes = Outcome.objects.filter(term_id__in=[candidate.term_id for candidate in shown])
    classes = dict(outcomes.values_list("term_id", "value"))
    if classes:
        note_shown_others(request.user, classes.keys())
    return classes


class CandidateRows(TableData):
    """Sorts on the run's packed columns, and loads only the candidates of the page on show."""

    def __init__(self, run: Run, rows: NDArray[np.intp]) -> None:
        super().__init__(rows)
        self.run, self.sort = run, "rank"

    def order_by(self, aliases: Any) -> None:
        self.sort = str(aliases[0]) if aliases else "rank"

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Candidate]:
        return iter(self[: len(self)])

    def __getitem__(self, part: slice) -> list[Candidate]:
        name = self.sort.removeprefix("-")
        values = (
            self.data
            if name == "rank"
            else column(self.run, "alphabet" if name == "text" else name)[self.data]
        )
        rows = self.data[smallest_first(-values if self.sort.startswith("-") else values, part.stop)[part]]
        ranks = (rows + 1).tolist()
        shown = self.run.candidates.filter(rank__in=ranks).select_related("term")
        found = {candidate.rank: candidate for candidate in shown}
        return [found[rank] for rank in ranks]


class NumberColumn(tables.Column):
    def __init__(self, name: Any, decimals: int = 0, *, high_first: bool = True) -> None:
        attrs = {"th": {"class": "number"}, "td": {"class": "number"}}
        super().__init__(verbose_name=name, attrs=attrs, initial_sort_descending=high_first)
        self.decimals = decimals

    def render(self, value: float, table: "CandidateTable") -> str:
        # As the `floatformat` filter writes it, in a fifth of the time.
        return f"{value:,.{self.decimals}f}".translate(table.separators)


class CandidateTable(tables.Table):
    rank = NumberColumn(_("Rank"), high_first=False)
    text = tables.Column(
        verbose_name=_("Term"),
        linkify=lambda record, table: f"{table.terms_url}{record.term_id}/",
        attrs={"a": {"lang": "el"}},
    )
    kind = tables.Column(verbose_name=_("Kind"), orderable=False, attrs={"td": {"class": "muted"}})
    choice = tables.Column(verbose_name=_("Class"), orderable=False, accessor="term_id")
    domain_count = NumberColumn(_("Economic texts"))
    reference_count = NumberColumn(_("General texts"))
    document_count = NumberColumn(_("Documents"))
    rf = NumberColumn("RF", 2)
    llr = NumberColumn("LLR", 1)

    class Meta:
        attrs = {"class": "candidates"}
        row_attrs = {"class": lambda record: "" if record.passes else "off-list"}
        empty_text = _("No candidate matches. Try fewer words or filters.")

    def __init__(self, rows: CandidateRows, names: dict[int, str]) -> None:
        super().__init__(rows)
        self.names = names
        self.classes: dict[int, int | None] = {}
        self.terms_url = reverse("candidates", args=[rows.run.project.slug])
        self.separators = str.maketrans(
            {",": get_format("THOUSAND_SEPARATOR"), ".": get_format("DECIMAL_SEPARATOR")}
        )

    @cached_property
    def chips(self) -> dict[int | None, str]:
        values = {None, *self.classes.values()}
        return {
            value: render_to_string("annotation/class_chip.html", class_chip(value, self.names))
            for value in values
        }

    def render_text(self, record: Candidate) -> str:
        return record.term.text if record.term.is_corrected else record.text

    def render_kind(self, value: str, record: Candidate) -> str:
        """What curation made of a term matters more, as it explains why nobody is asked about it."""
        if record.term.is_stopped:
            return str(_("On the stop list"))
        if record.term.merged_into_id:
            return str(_("Merged"))
        return "" if value == Kind.COMMON else str(KINDS[Kind(value)])

    def render_choice(self, value: int) -> str:
        return self.chips[self.classes.get(value)]
