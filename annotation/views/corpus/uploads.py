"""Takes a few files at a time from the corpus page, and says what became of each."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.http import require_POST

from annotation.access import Request, admin_project
from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.core.readers import Refusal, read_stream
from extraction.core.readers.archive import relative
from extraction.core.readers.batch import is_litter
from extraction.core.texts import Text
from extraction.documents import Intake, add_texts
from extraction.models import Corpus
from extraction.translation import translate

# A table brought twice has a duplicate for every row; the count tells the rest.
MOST_NOTES = 100


class UploadForm(forms.Form):
    corpus = forms.ChoiceField(choices=Corpus.Role)
    # One line for each file, since browsers drop the folders from a file's own name.
    paths = forms.CharField(required=False)
    text_column = forms.CharField(required=False)
    # The tables that `text_column` was chosen for, one a line. The rest of their archive is already in.
    only = forms.CharField(required=False)


@require_POST
def upload(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = UploadForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    files = named_files(request, form.cleaned_data["paths"].splitlines())
    intake = add_texts(project, form.cleaned_data["corpus"], items_in(files, form.cleaned_data))
    if intake.added:
        audit(project, request.user, gettext_noop("Added documents: %(count)s", count=intake.added))
    return JsonResponse(report(intake, [name for name, _ in files]))


def named_files(request: Request, paths: list[str]) -> list[tuple[str, UploadedFile]]:
    files = request.FILES.getlist("files")
    names = paths if len(paths) == len(files) else [str(file.name) for file in files]
    return list(zip(map(relative, names), files, strict=True))


def items_in(files: list[tuple[str, UploadedFile]], options: dict[str, str]) -> Iterator[Text | Refusal]:
    only = tuple(options["only"].splitlines())
    for name, file in files:
        if not is_litter(name):
            items = read_stream(name, file, options["text_column"] or None)
            yield from (item for item in items if not only or item.name.startswith(only))


def report(intake: Intake, names: list[str]) -> dict[str, Any]:
    told = [refusal for refusal in intake.refusals if not refusal.columns]
    notes = {
        "duplicates": intake.duplicates,
        "shared": intake.in_both,
        "refused": [refusal.message for refusal in told if not refusal.is_partial],
        "partial": [refusal.message for refusal in told if refusal.is_partial],
    }
    shown = notes | {kind: notes[kind][:MOST_NOTES] for kind in ("duplicates", "shared")}
    return {
        "counts": {"added": intake.added} | {kind: len(messages) for kind, messages in notes.items()},
        "notes": {kind: list(map(translate, messages)) for kind, messages in shown.items()},
        "questions": [
            {
                "name": refusal.name,
                "file": next(i for i, name in enumerate(names) if f"{refusal.name}/".startswith(f"{name}/")),
                "columns": list(refusal.columns.items()),
            }
            for refusal in intake.refusals
            if refusal.columns
        ],
    }
