"""A term's page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from annotation.access import Request, admin_project
from annotation.classes import choice_names
from annotation.curation.comparing import show_sides
from annotation.curation.flags import open_flags
from annotation.curation.portrait import across_runs, relatives_of, search_terms
from annotation.curation.wording import reword
from annotation.evaluated.entries import entries_of
from annotation.evaluated.merges import merges_of
from annotation.models import Outcome
from annotation.views.curation.forms import WordingForm
from annotation.views.curation.shared import page_of
from extraction.contexts import Concordance, latest_candidates, spread
from extraction.core.explanation import explain
from extraction.models import Candidate, Term

PAGE = "annotation/curation/term.html"
USES_A_PAGE = 10
DOCUMENTS_SHOWN = 8
LONGEST_QUERY = 200


def term_page(request: Request, slug: str, term_id: int) -> HttpResponse:
    project = admin_project(request, slug)
    term = get_object_or_404(project.terms, pk=term_id)
    candidate = latest_candidates([term.pk]).get(term.pk)
    context: dict[str, Any] = {"project": project, "term": term, "candidate": candidate}
    context |= _uses(request, candidate)
    if request.htmx:
        return render(request, "annotation/curation/evidence.html#uses", context)
    wording = {name: getattr(term, name) for name in WordingForm.base_fields}
    form = WordingForm(request.POST if request.method == "POST" else None, initial=wording, label_suffix="")
    if form.is_valid():
        reword(term, request.user, **{name: form.cleaned_data[name] for name in form.changed_data})
        messages.success(request, _("The wording is saved."))
        if not (form.cleaned_data["text"] or candidate):
            messages.warning(request, _("No run has a dictionary form for this term, so its own stays."))
        return redirect("term", slug, term.pk)
    context |= {"form": form} | _judgements(request, term) | _evidence(term, candidate)
    context["forms"] = context["entry"].forms or (candidate.form_list if candidate else [])
    return render(request, PAGE, context)


def possible_variants(request: Request, slug: str, term_id: int) -> HttpResponse:
    """The answer to the search box on a term's page."""
    project = admin_project(request, slug)
    term = get_object_or_404(project.terms, pk=term_id)
    query = request.GET.get("q", "")[:LONGEST_QUERY].strip()
    found = [each for each in search_terms(project, query) if each != term] if query else []
    return render(
        request, f"{PAGE}#found", {"project": project, "term": term, "query": query, "found": found}
    )


def _uses(request: Request, candidate: Candidate | None) -> dict[str, Any]:
    if not candidate:
        return {}
    is_general = "general" in request.GET
    concordance: Any = Concordance(candidate, reference=is_general)
    return {
        "uses": page_of(request, concordance, USES_A_PAGE),
        "is_general": is_general,
        "has_general": is_general or len(concordance) < candidate.occurrence_count,
    }


def _judgements(request: Request, term: Term) -> dict[str, Any]:
    project = term.project
    merges = merges_of(project, [term.pk])
    sides = show_sides(request.user, project, [term.pk], merges)
    [entry] = entries_of(project, [term.pk], merges)
    members = [sides[member.id] for member in entry.members or [entry]]
    return {
        "entry": entry,
        "members": members,
        "is_seen_too_early": any(side.standing.is_seen_too_early for side in members),
        "flags": open_flags(project).filter(term=term).count(),
        "names": choice_names(project),
        "basis": Outcome.BASES.get(entry.basis),
    }


def _evidence(term: Term, candidate: Candidate | None) -> dict[str, Any]:
    evidence: dict[str, Any] = {"history": across_runs(term), "relatives": relatives_of(term, candidate)}
    if candidate:
        evidence["reasons"] = explain(candidate, candidate.run.settings)
        evidence["shares"] = spread(candidate, DOCUMENTS_SHOWN)
    return evidence
