from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from annotation import disputes
from annotation.access import Request, admin_project, member_project, open_terms, seats_of
from annotation.cards import cards_of
from annotation.classes import choice_names, classes_of
from annotation.core.settling import MALFORMED
from annotation.delivery import LONGEST_COMMENT
from annotation.discussions import Standing, decide, show_standings, show_thread
from annotation.disputes import Cursor, Shelf
from annotation.models import Comment
from extraction.core.messages import InputError
from extraction.models import Project
from extraction.translation import translate

PAGE = "annotation/disagreements/page.html"
USES, MORE_USES = 5, 25


class CursorField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^\d-\d{1,18}$")

    def clean(self, value: Any) -> Cursor:
        return Cursor(*map(int, super().clean(value).split("-")))


class ListForm(forms.Form):
    """The address's query. Whatever is missing or makes no sense is left out of `cleaned_data`."""

    show = forms.ChoiceField(choices=Shelf)
    q = forms.CharField(max_length=200)
    after = CursorField()
    before = CursorField()


class CommentForm(forms.Form):
    uuid = forms.UUIDField()
    text = forms.CharField(max_length=LONGEST_COMMENT)


class DecisionForm(forms.Form):
    value = forms.IntegerField(min_value=1, max_value=MALFORMED)
    reason = forms.CharField(max_length=LONGEST_COMMENT, error_messages={"required": _("Give a reason.")})
    tally = forms.CharField(required=False)


@require_GET
def disagreements(request: Request, slug: str) -> HttpResponse:
    project = member_project(request, slug)
    form = ListForm(request.GET)
    form.full_clean()
    asked = form.cleaned_data
    if query := asked.get("q"):
        shelf, rows = None, disputes.found(request.user, project, query)
    else:
        shelf = asked.get("show", Shelf.OPEN)
        rows = disputes.shelved(request.user, project, shelf)
    page = disputes.page_of(rows, asked.get("after"), asked.get("before"))
    standings = show_standings(request.user, page.term_ids)
    context = _frame(request, project) | {
        "shelf": shelf,
        "query": query,
        "page": page,
        "standings": standings,
    }
    if standings:
        # Going back lands on the term just before the one that was left.
        before = asked.get("before")
        place = page.term_ids.index(before.term_id) if before and before.term_id in page.term_ids else 0
        context |= _card(request, project, standings[place - 1 if before else 0])
    return render(request, PAGE, context)


@require_GET
def discussion(request: Request, slug: str, term_id: int) -> HttpResponse:
    """One term with no list beside it, so that nothing else counts as seen. `?part` gives its card alone."""
    project = member_project(request, slug)
    term = get_object_or_404(open_terms(request.user, project), pk=term_id)
    [standing] = show_standings(request.user, [term.pk])
    card = _card(request, project, standing, MORE_USES if request.GET.get("part") == "more" else USES)
    if "part" in request.GET:
        return render(request, "annotation/disagreements/update.html", card)
    return render(request, PAGE, _frame(request, project) | card)


@require_POST
def add_comment(request: Request, slug: str, term_id: int) -> HttpResponse:
    term = get_object_or_404(open_terms(request.user, member_project(request, slug)), pk=term_id)
    form = CommentForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    # One that is sent again after a lost answer is stored once.
    comment = Comment(term=term, author=request.user, **form.cleaned_data)
    Comment.objects.bulk_create([comment], ignore_conflicts=True)
    return HttpResponse(status=204)


@require_POST
def add_decision(request: Request, slug: str, term_id: int) -> HttpResponse:
    term = get_object_or_404(admin_project(request, slug).terms, pk=term_id)
    form = DecisionForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    try:
        decide(term, admin=request.user, **form.cleaned_data)
    except InputError as error:
        form.add_error(None, translate(error.message))
        return _refusal(form)
    return HttpResponse(status=204)


def _frame(request: Request, project: Project) -> dict[str, Any]:
    return {
        "project": project,
        "shelves": list(Shelf),
        "classes": classes_of(project),
        "seat": seats_of(request.user).filter(project=project).first(),
        "longest_comment": LONGEST_COMMENT,
    }


def _card(request: Request, project: Project, standing: Standing, uses: int = USES) -> dict[str, Any]:
    return {
        "project": project,
        "standing": standing,
        "card": cards_of(project, [standing.term.pk], uses)[0],
        "thread": show_thread(request.user, standing),
        "names": choice_names(project),
    }


def _refusal(form: forms.Form) -> HttpResponse:
    text = " ".join(str(error) for errors in form.errors.values() for error in errors)
    return HttpResponse(text, status=422, content_type="text/plain; charset=utf-8")
