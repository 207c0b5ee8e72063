"""Two runs side by side."""

from typing import NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from annotation.access import Request, admin_project
from annotation.classes import choice_names
from annotation.views.runs.candidates import shown_classes
from annotation.views.runs.forms import ChoicesForm, RunField
from extraction.comparison import Change, compare
from extraction.models import Candidate, Run

TERMS_A_PAGE = 50
DEPTHS = (100, 650, 2000)
CHANGES = {
    Change.ENTERED: _("Entered"),
    Change.LEFT: _("Left"),
    Change.ROSE: _("Rose"),
    Change.FELL: _("Fell"),
}


class ComparisonForm(ChoicesForm):
    old = RunField(_("From"))
    new = RunField(_("To"))
    depth = forms.TypedChoiceField(label=_("How far down"), coerce=int, required=False, empty_value=None)
    change = forms.TypedChoiceField(choices=CHANGES, coerce=Change, required=False)

    def __init__(self, query: dict[str, str], runs: list[Run]) -> None:
        """`runs` are two or more, newest first."""
        super().__init__({"old": runs[1].number, "new": runs[0].number} | query)
        for name in ("old", "new"):
            self.fields[name].offer(runs)  # type: ignore[attr-defined]
        tops = [(depth, _("The top %(count)d") % {"count": depth}) for depth in DEPTHS]
        self.fields["depth"].choices = [("", _("The whole list")), *tops]  # type: ignore[attr-defined]


class Row(NamedTuple):
    term: Candidate
    before: Candidate | None
    after: Candidate | None
    choice: int | None


def comparison(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    runs = list(project.runs.published().order_by("-number"))
    if len(runs) < 2:
        return render(request, "annotation/runs/comparison.html", {"project": project})
    form = ComparisonForm(request.GET.dict(), runs)
    old, new = form.chosen("old") or runs[1], form.chosen("new") or runs[0]
    change = form.chosen("change") or Change.ENTERED
    moves = compare(old, new, form.chosen("depth"))
    page = Paginator(moves[change], TERMS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "form": form,
        "old": old,
        "new": new,
        "change": change.value,
        "tabs": [(each.value, name, len(moves[each])) for each, name in CHANGES.items()],
        "page": page,
        "rows": _rows(request, old, new, list(page)),
        "names": choice_names(project),
    }
    fragment = "#results" if request.htmx else ""
    return render(request, f"annotation/runs/comparison.html{fragment}", context)


def _rows(request: Request, old: Run, new: Run, ranks: list[tuple[int, int]]) -> list[Row]:
    before = {each.rank: each for each in old.candidates.filter(rank__in=[rank for rank, _ in ranks])}
    after = {each.rank: each for each in new.candidates.filter(rank__in=[rank for _, rank in ranks])}
    terms = [after.get(now) or before[then] for then, now in ranks]
    classes = shown_classes(request, terms)
    return [
        Row(term, before.get(then), after.get(now), classes.get(term.term_id))
        for term, (then, now) in zip(terms, ranks, strict=True)
    ]
