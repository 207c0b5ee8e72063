"""The evaluated list, its downloads and its thesaurus."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from annotation.access import Request, admin_project, note_shown_others
from annotation.classes import choice_names
from annotation.evaluated import Selection, add_examples, entries_of
from annotation.evaluated.merges import with_variants
from annotation.evaluated.tree import Tree
from annotation.exports.formats import FORMATS, export, note_shown
from annotation.models import Outcome
from annotation.views.exports.files import attachment
from annotation.views.exports.forms import FilterForm, SearchForm
from extraction.core.messages import InputError
from extraction.translation import translate

TERMS_A_PAGE = 25
EXAMPLE_WIDTH = 40
CONCEPTS_A_PAGE = 60


@require_GET
def evaluated(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = FilterForm(project, request.GET)
    selection = Selection(project, form.filters())
    page = Paginator(selection.ids, TERMS_A_PAGE).get_page(request.GET.get("page"))
    entries = entries_of(project, [int(term_id) for term_id in page], selection.merges)
    add_examples(project.current_run, entries, EXAMPLE_WIDTH)
    note_shown_others(request.user, [each.id for entry in entries for each in (entry, *entry.variants)])
    context = {
        "project": project,
        "form": form,
        "page": page,
        "entries": entries,
        "panel": project.panel.select_related("user"),
        "names": form.names,
        "bases": Outcome.BASES,
        "formats": FORMATS,
    }
    return render(request, _page_or_results(request, "list"), context)


@require_GET
def download(request: Request, slug: str) -> HttpResponseBase:
    project = admin_project(request, slug)
    if (name := request.GET.get("format", "csv")) not in FORMATS:
        raise Http404
    try:
        file = export(project, name, FilterForm(project, request.GET).filters(), request.user)
    except InputError as error:
        messages.warning(request, translate(error.message))
        return redirect("evaluated", slug)
    parts = [slug, "labels" if name == "history" else "terms"]
    return attachment(file, FORMATS[name].media_type, parts, FORMATS[name].extension)


@require_GET
def thesaurus(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = SearchForm(request.GET, label_suffix="")
    tree = Tree(project, form.filters().search)
    page = Paginator(tree.pages(CONCEPTS_A_PAGE), 1).get_page(request.GET.get("page"))
    shown = page[0]
    note_shown(project, request.user, with_variants(shown, tree.merges))
    context = {
        "project": project,
        "form": form,
        "page": page,
        "count": sum(map(len, tree.families)),
        "roots": tree.roots(shown),
        "names": choice_names(project),
    }
    return render(request, _page_or_results(request, "thesaurus"), context)


def _page_or_results(request: Request, name: str) -> str:
    is_fragment = request.htmx and not request.htmx.history_restore_request
    return f"annotation/exports/{name}.html{'#results' if is_fragment else ''}"
