"""The corpus page, a document's preview, and removal."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Left
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_tables2 import RequestConfig

from annotation.access import Request, admin_project
from annotation.views.corpus.tables import DocumentFilter, DocumentTable, in_both
from extraction.core.readers import limits
from extraction.documents import documents_by_role, names_by_digest, other_role, remove_documents, size_of
from extraction.models import Corpus, Document, Page, Project

DOCUMENTS_A_PAGE = 25
OPENING_LENGTH = 200


def corpus_page(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    corpora = documents_by_role(project)
    part = request.htmx and request.htmx.target
    if part == "overlap":
        # Asked for once the page is shown, since it compares every document.
        shared = in_both(corpora, min(corpora, key=lambda role: corpora[role].count())).count()
        return render(request, "annotation/corpus/corpus.html#overlap", {"shared": shared})
    form = DocumentFilter(request.GET)
    table = DocumentTable(form.documents(corpora).defer("conllu"))
    RequestConfig(request, paginate=False).configure(table)
    table.paginator = Paginator(table.rows, DOCUMENTS_A_PAGE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    add_previews(project, form.role, [row.record for row in table.paginated_rows])
    context: dict[str, Any] = {"project": project, "form": form, "table": table, "limits": limits}
    if part == "documents":
        return render(request, "annotation/corpus/corpus.html#documents", context)
    context["corpora"] = {
        role: {"role": role, "name": name, **size_of(corpora[role])} for role, name in Corpus.Role.choices
    }
    return render(request, "annotation/corpus/corpus.html", context)


def add_previews(project: Project, role: str, documents: list[Any]) -> None:
    """Give one page's documents their opening words, and mark those that the other corpus has too."""
    first_pages = Page.objects.filter(document__in=documents, number=0)
    openings = dict(first_pages.values_list("document_id", Left("text", OPENING_LENGTH)))
    others = Document.objects.filter(corpus__project=project, corpus__role=other_role(role))
    shared = names_by_digest(others, documents)
    for document in documents:
        document.opening = openings.get(document.pk, "")
        document.is_shared = document.digest in shared


def preview(request: Request, slug: str, document_id: int) -> HttpResponse:
    project = admin_project(request, slug)
    documents = Document.objects.filter(corpus__project=project).select_related("corpus").defer("conllu")
    document = get_object_or_404(documents, pk=document_id)
    page = Paginator(document.pages.order_by("number"), 1).get_page(request.GET.get("page"))
    slices = document.pages.filter(number__in=[page.number - 1, page.number]).order_by("number")
    text = whole_words("".join(slices.values_list("text", flat=True)), is_first=page.number == 1)
    context = {"project": project, "document": document, "page": page, "paragraphs": text.split("\n")}
    return render(request, "annotation/corpus/document.html", context)


def whole_words(text: str, is_first: bool) -> str:
    """Pages are cut at a fixed length, so a word that straddles two is shown on the first."""
    end = text.find(" ", Page.LENGTH)
    start = 0 if is_first else text.find(" ") + 1
    return text[start:end] if end != -1 else text[start:]


class RemovalForm(DocumentFilter):
    """Takes the ticked documents or, when asked in so many words, all that the filter lists."""

    everything = forms.BooleanField(required=False)


@require_POST
def remove(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = RemovalForm(request.POST)
    documents = form.documents(documents_by_role(project))
    if not (form.is_valid() and form.cleaned_data["everything"]):
        ticked = request.POST.getlist("document")
        documents = documents.filter(pk__in=[pk for pk in ticked if pk.isdecimal() and len(pk) < 18])
    if count := remove_documents(project, documents, request.user):
        text = ngettext(
            "%(count)s document is removed. Labels and earlier runs are unchanged.",
            "%(count)s documents are removed. Labels and earlier runs are unchanged.",
            count,
        )
        messages.success(request, text % {"count": count})
    else:
        messages.info(request, _("Nothing was removed. Tick the documents first."))
    return redirect(f"{reverse('corpus', args=[slug])}?corpus={form.role}")
