"""A term's wider context. It shows no count, since frequency is one of the scores being judged."""

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render

from annotation.access import Request, own_seat, own_term
from annotation.cards import candidates_behind
from extraction import contexts
from extraction.models import Candidate, Term

USES_A_PAGE = 30
GENERAL_USES_A_PAGE = 5
LONGER_TERMS = 10


class PlaceForm(forms.Form):
    document = forms.IntegerField()
    start = forms.IntegerField()


def more(request: Request, slug: str, term_id: int) -> HttpResponse:
    context: dict[str, object] = {"slug": slug, "term_id": term_id}
    if candidate := _candidate(request, slug, term_id):
        uses = _uses(candidate, reference=False).get_page(1)
        first = uses[0] if uses else None
        longer = [each.term_id for each in contexts.longer_terms(candidate, LONGER_TERMS)]
        context |= {
            "uses": uses,
            "paragraph": first and contexts.paragraph(candidate, first.document_id, first.start),
            "general": _uses(candidate, reference=True).get_page(1),
            "longer": Term.objects.filter(pk__in=longer).order_by("folded", "pk"),
        }
    return render(request, "annotation/desk/more.html", context)


def more_uses(request: Request, slug: str, term_id: int) -> HttpResponse:
    candidate = _candidate(request, slug, term_id)
    if not candidate:
        raise Http404
    part = "general" if "general" in request.GET else "uses"
    page = _uses(candidate, reference=part == "general").get_page(request.GET.get("page"))
    return render(
        request, f"annotation/desk/more.html#{part}", {"slug": slug, "term_id": term_id, part: page}
    )


def paragraph(request: Request, slug: str, term_id: int) -> HttpResponse:
    candidate = _candidate(request, slug, term_id)
    place = PlaceForm(request.GET)
    if not candidate or not place.is_valid():
        raise Http404
    found = contexts.paragraph(candidate, place.cleaned_data["document"], place.cleaned_data["start"])
    if not found:
        raise Http404
    return render(request, "annotation/desk/more.html#paragraph", {"paragraph": found})


def _candidate(request: Request, slug: str, term_id: int) -> Candidate | None:
    term = own_term(own_seat(request, slug), term_id)
    return next(iter(candidates_behind([term.pk])[term.pk]), None)


def _uses(candidate: Candidate, reference: bool) -> Paginator:
    concordance = contexts.Concordance(candidate, reference=reference)
    return Paginator(concordance, GENERAL_USES_A_PAGE if reference else USES_A_PAGE)
