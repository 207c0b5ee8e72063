"""What the curation views have in common."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from annotation.access import Request, admin_project
from extraction.core.messages import InputError
from extraction.models import Project, Term
from extraction.translation import translate

TERM_ID = re.compile("[0-9]{1,18}")


def term_action(act: Callable[[Request, Term], str]) -> Callable[..., HttpResponse]:
    """A button's view: `act` changes a term and says what it did, and the admin is sent back."""

    @require_POST
    @wraps(act)
    def view(request: Request, slug: str, term_id: int) -> HttpResponse:
        term = get_object_or_404(admin_project(request, slug).terms, pk=term_id)
        try:
            messages.success(request, act(request, term))
        except InputError as error:
            messages.error(request, translate(error.message))
        return go_back(request, "term", slug, term.pk)

    return view


def go_back(request: Request, otherwise: str, *args: Any) -> HttpResponse:
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and address.isprintable()
    if is_ours and url_has_allowed_host_and_scheme(address, allowed_hosts=None):
        return redirect(address)
    return redirect(otherwise, *args)


def named_term(project: Project, term_id: str) -> Term:
    if not TERM_ID.fullmatch(term_id):
        raise Http404
    return get_object_or_404(project.terms, pk=term_id)


def page_of(request: Request, rows: Sequence[Any] | QuerySet[Any], size: int) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))
