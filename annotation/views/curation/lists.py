"""The flagged terms, the stop list and the added terms."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.access import Request, admin_project
from annotation.cards import cards_of
from annotation.classes import choice_names
from annotation.curation import additions, flags, stop_list
from annotation.curation.typed import terms_meant
from annotation.discussions import show_standings
from annotation.models import Label, Round, RoundTerm
from annotation.views.curation.forms import TermsForm
from annotation.views.curation.shared import TERM_ID, go_back, page_of, term_action
from extraction.core.messages import InputError
from extraction.models import Project, Term
from extraction.translation import translate

FLAGGED_A_PAGE = 15
TERMS_A_PAGE = 50
NAMED_IN_A_MESSAGE = 5


def flagged(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    if request.method == "POST":
        _deal_with_flags(request, project)
        return go_back(request, "flagged", slug)
    page = page_of(request, flags.flagged_ids(project), FLAGGED_A_PAGE)
    term_ids = list(page)
    rows = list(zip(show_standings(request.user, term_ids), cards_of(project, term_ids, 1), strict=True))
    context = {"project": project, "page": page, "rows": rows, "names": choice_names(project)}
    return render(request, "annotation/curation/flagged.html", context)


def stopped(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    return _typed_list(request, project, "stopped", project.terms.filter(is_stopped=True), _stop_typed)


def added(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    queued = RoundTerm.objects.filter(round__in=project.rounds.filter(kind=Round.Kind.ADDED)).values("term")
    term_ids = queued.union(project.terms.filter(is_added=True).values("pk"))
    terms = Term.objects.filter(pk__in=term_ids).annotate(
        has_labels=Exists(Label.objects.filter(term=OuterRef("pk")))
    )
    return _typed_list(request, project, "added", terms, _add_typed)


@term_action
def stop(request: Request, term: Term) -> str:
    stop_list.stop(term.project, [term], request.user)
    return _("“%(term)s” is on the stop list.") % {"term": term.merged_into or term}


@term_action
def restore(request: Request, term: Term) -> str:
    stop_list.restore(term, request.user)
    return _("“%(term)s” is off the stop list.") % {"term": term}


@term_action
def keep(request: Request, term: Term) -> str:
    flags.keep([term], request.user)
    return _("“%(term)s” is kept.") % {"term": term}


@term_action
def take_back(request: Request, term: Term) -> str:
    additions.take_back(term, request.user)
    return _("“%(term)s” is no longer an added term.") % {"term": term}


def _deal_with_flags(request: Request, project: Project) -> None:
    term_ids = filter(TERM_ID.fullmatch, request.POST.getlist("term"))
    if not (terms := list(project.terms.filter(pk__in=term_ids).order_by("pk"))):
        messages.warning(request, _("Tick the terms first."))
    elif "stop" in request.POST:
        _say_stopped(request, stop_list.stop(project, terms, request.user))
    else:
        flags.keep(terms, request.user)
        kept = ngettext("Kept %(count)d term.", "Kept %(count)d terms.", len(terms))
        messages.success(request, kept % {"count": len(terms)})


def _typed_list(
    request: Request,
    project: Project,
    name: str,
    terms: QuerySet[Term],
    enter: Callable[[Request, Project, list[str]], None],
) -> HttpResponse:
    """A list of terms, beside a box in which to type more."""
    form = TermsForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        try:
            enter(request, project, form.cleaned_data["terms"])
        except InputError as error:
            form.add_error("terms", translate(error.message))
        else:
            return redirect(name, project.slug)
    page = page_of(request, terms.order_by("folded", "pk"), TERMS_A_PAGE)
    return render(
        request, f"annotation/curation/{name}.html", {"project": project, "form": form, "page": page}
    )


def _stop_typed(request: Request, project: Project, expressions: list[str]) -> None:
    _say_stopped(request, stop_list.stop(project, terms_meant(project, expressions), request.user))


def _add_typed(request: Request, project: Project, expressions: list[str]) -> None:
    queued, known = additions.add_terms(project, expressions, request.user)
    if queued:
        messages.success(request, _("Added to the panel's work: %(terms)s") % {"terms": _named(queued)})
    if known:
        messages.info(request, _("Already in a round: %(terms)s") % {"terms": _named(known)})


def _say_stopped(request: Request, terms: list[Term]) -> None:
    if terms:
        messages.success(request, _("Put on the stop list: %(terms)s") % {"terms": _named(terms)})
    else:
        messages.info(request, _("They were on the stop list already."))


def _named(terms: list[Term]) -> str:
    named = ", ".join(term.text for term in terms[:NAMED_IN_A_MESSAGE])
    more = len(terms) - NAMED_IN_A_MESSAGE
    return _("%(terms)s and %(count)d more") % {"terms": named, "count": more} if more > 0 else named
