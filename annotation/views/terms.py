from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.access import Request, admin_project


def term_page(request: Request, slug: str, term_id: int) -> HttpResponse:
    project = admin_project(request, slug)
    term = get_object_or_404(project.terms, pk=term_id)
    return render(request, "annotation/curation/term.html", {"project": project, "term": term})
