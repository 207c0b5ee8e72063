"""Suggested merges, a merge's preview, and the merges made."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET

from annotation.access import Request, admin_project
from annotation.cards import cards_of
from annotation.classes import choice_names
from annotation.curation import merging
from annotation.curation.comparing import show_sides
from annotation.curation.suggestions import suggested_pairs
from annotation.curation.variants import Reason
from annotation.evaluated.merges import merges_of
from annotation.views.curation.shared import named_term, page_of, term_action
from extraction.core.messages import InputError
from extraction.models import Term

ROWS_A_PAGE = 15
USES_A_SIDE = 3
REASONS = {
    Reason.SPELLING.value: gettext_lazy("Spelling"),
    Reason.GENITIVE.value: gettext_lazy("Adjective or genitive"),
    Reason.ACRONYM.value: gettext_lazy("Acronym"),
}


@require_GET
def suggestions(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    pairs = suggested_pairs(project)
    reason = request.GET.get("reason") if request.GET.get("reason") in REASONS else None
    page = page_of(request, [pair for pair in pairs or [] if reason in (None, pair.reason)], ROWS_A_PAGE)
    sides = show_sides(request.user, project, [pk for pair in page for pk in (pair.main_id, pair.variant_id)])
    rows = [(pair, sides[pair.main_id], sides[pair.variant_id]) for pair in page]
    context = {
        "project": project,
        "is_searching": pairs is None,
        "total": len(pairs or []),
        "reason": reason,
        "reasons": [
            (each, name, sum(p.reason == each for p in pairs or [])) for each, name in REASONS.items()
        ],
        "page": page,
        "rows": [
            (pair, REASONS[pair.reason], one, other, one.conflicts_with(other)) for pair, one, other in rows
        ],
        "names": choice_names(project),
    }
    return render(request, "annotation/curation/suggestions.html", context)


@require_GET
def merged(request: Request, slug: str) -> HttpResponse:
    """Merges with a conflict come first."""
    project = admin_project(request, slug)
    merges = merges_of(project)
    page = page_of(request, sorted(merges, key=lambda pk: (not merges[pk].has_conflict, pk)), ROWS_A_PAGE)
    sides = show_sides(request.user, project, list(page), {pk: merges[pk] for pk in page})
    rows = [(sides[pk], [sides[each] for each in merges[pk].variant_ids], merges[pk]) for pk in page]
    context = {"project": project, "page": page, "rows": rows, "names": choice_names(project)}
    return render(request, "annotation/curation/merged.html", context)


@require_GET
def preview(request: Request, slug: str, term_id: int) -> HttpResponse:
    project = admin_project(request, slug)
    term = get_object_or_404(project.terms, pk=term_id)
    other = named_term(project, request.GET.get("other", ""))
    context: dict[str, object] = {"project": project, "term": term}
    try:
        merging.check_mergeable(other, term)
    except InputError as error:
        context["obstacle"] = error.message
    else:
        sides = show_sides(request.user, project, [term.pk, other.pk])
        first, second = sides[term.pk], sides[other.pk]
        cards = cards_of(project, [term.pk, other.pk], USES_A_SIDE)
        context |= {
            "sides": [(first, cards[0], other), (second, cards[1], term)],
            "has_conflict": first.conflicts_with(second),
            "names": choice_names(project),
        }
    return render(request, "annotation/curation/preview.html", context)


@term_action
def merge(request: Request, main: Term) -> str:
    variant = named_term(main.project, request.POST.get("variant", ""))
    merging.merge(variant, main, request.user)
    return _("Merged “%(variant)s” into “%(term)s”.") % {"variant": variant, "term": main}


@term_action
def unmerge(request: Request, variant: Term) -> str:
    merging.unmerge(variant, request.user)
    return _("“%(term)s” is a term of its own again.") % {"term": variant}


@term_action
def keep_apart(request: Request, term: Term) -> str:
    other = named_term(term.project, request.POST.get("variant", ""))
    merging.keep_apart(term, other, request.user)
    return _("“%(one)s” and “%(other)s” won't be suggested again.") % {"one": term, "other": other}
