"""Labels in through the browser: an admin's import, and an economist's workbook.

The browser sends the file twice, for the preview and to confirm it, so the site keeps nothing between.
"""

import hashlib
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

from django.http import FileResponse, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from annotation.access import Request, admin_project, own_seat
from annotation.classes import choice_names
from annotation.exports.formats import XLSX_TYPE, note_shown
from annotation.imports import RefusedFileError, check_file, preview, store
from annotation.imports.changes import Effect
from annotation.imports.checking import check_size
from annotation.models import Panelist
from annotation.queue import progress_of
from annotation.views.exports.files import attachment
from annotation.views.exports.forms import UploadForm
from extraction.core.messages import InputError
from extraction.models import Project

MOST_ROWS = 100
# What a person should look at before agreeing comes first.
URGENCY = [Effect.OUTDATED, Effect.CHANGED, Effect.NEW]


def import_labels(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    if request.method == "POST":
        return _upload(request, project, None)
    return render(request, "annotation/exports/import.html", {"project": project})


def workbook(request: Request, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    if request.method == "POST":
        return _upload(request, seat.project, seat)
    context = {"project": seat.project, "progress": progress_of(seat)}
    return render(request, "annotation/exports/workbook.html", context)


@require_GET
def workbook_download(request: Request, slug: str) -> FileResponse:
    from annotation.exports.workbook import queue_workbook

    seat = own_seat(request, slug)
    content = BytesIO(queue_workbook(seat, with_labelled="labelled" in request.GET))
    return attachment(content, XLSX_TYPE, [slug, str(seat), timezone.localdate().isoformat()], ".xlsx")


def _upload(request: Request, project: Project, owner: Panelist | None) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return HttpResponseBadRequest()
    context: dict[str, Any] = {"project": project, "owner": owner, "names": choice_names(project)}
    try:
        context |= _outcome(request, project, owner, form.cleaned_data)
    except InputError as error:
        problems = error.problems if isinstance(error, RefusedFileError) else []
        context |= {
            "error": error.message,
            "problems": problems[:MOST_ROWS],
            "more": len(problems[MOST_ROWS:]),
        }
    return render(request, "annotation/exports/preview.html", context)


def _outcome(
    request: Request, project: Project, owner: Panelist | None, sent: dict[str, Any]
) -> dict[str, Any]:
    name = sent["file"].name
    check_size(name, sent["file"].size)
    data = sent["file"].read()
    saved_at = datetime.fromtimestamp(sent["saved_at"] / 1000, UTC) if sent["saved_at"] else None
    file = check_file(project, name, data, saved_at=saved_at, owner=owner)
    digest = hashlib.sha256(data).hexdigest()
    if sent["confirm"] == digest:
        return {"summary": store(file, request.user), "is_stored": True}
    summary = preview(file)
    changes = sorted(summary.changes, key=lambda change: URGENCY.index(change.effect))[:MOST_ROWS]
    others = [change.term_id for change in changes if change.annotator != request.user.username]
    note_shown(project, request.user, [] if owner else others)
    return {
        "summary": summary,
        "changes": changes,
        "more": len(summary.changes[MOST_ROWS:]),
        "digest": digest,
    }
