from io import BytesIO

from django.contrib import messages
from django.db.models import Prefetch
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from annotation.access import Request, admin_project
from annotation.exports.formats import FORMATS
from annotation.exports.releases import download, freeze
from annotation.models import ReleaseFile
from annotation.views.exports.files import attachment
from annotation.views.exports.forms import ReleaseForm
from extraction.core.messages import InputError
from extraction.translation import translate


def releases(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = ReleaseForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        try:
            release = freeze(project, form.cleaned_data["name"], request.user)
        except InputError as error:
            form.add_error("name", translate(error.message))
        else:
            messages.success(request, _("The release “%(name)s” is frozen.") % {"name": release.name})
            return redirect("releases", slug)
    files = Prefetch("files", ReleaseFile.objects.defer("compressed").order_by("pk"))
    listed = project.releases.defer("judged_term_ids").select_related("created_by").prefetch_related(files)
    context = {"project": project, "form": form, "releases": listed.order_by("-pk"), "formats": FORMATS}
    return render(request, "annotation/exports/releases.html", context)


@require_GET
def release_download(request: Request, slug: str, release_id: int) -> FileResponse:
    release = get_object_or_404(admin_project(request, slug).releases, pk=release_id)
    name = request.GET.get("format", "csv")
    file = get_object_or_404(release.files, format=name if name in FORMATS else "")
    parts = [slug, release.name, "labels" if name == "history" else "terms"]
    content = BytesIO(download(file, request.user))
    return attachment(content, FORMATS[name].media_type, parts, FORMATS[name].extension)
