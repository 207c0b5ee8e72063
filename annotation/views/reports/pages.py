"""What the report pages share."""

from collections.abc import Sequence
from typing import IO, Any, cast

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from annotation.access import Request
from annotation.core.agreement import RESAMPLES
from annotation.reports.learned import has_learned_rounds
from annotation.reports.wording import caveats
from annotation.views.reports.charts import Chart
from annotation.views.reports.forms import ReportForm
from extraction.csv_files import write_csv
from extraction.models import Project


def address(name: str, project: Project, **query: Any) -> str:
    given = {key: value for key, value in query.items() if value}
    return f"{reverse(name, args=[project.slug])}?{urlencode(given, doseq=True)}"


def report_page(
    request: Request, template: str, form: ReportForm, charts: Sequence[Chart] = (), **context: Any
) -> HttpResponse:
    """The page or, where the address asks for it, one of its charts as CSV."""
    project = form.project
    if key := request.GET.get("download"):
        chart = next((chart for chart in charts if chart.key == key), None)
        if not chart:
            raise Http404
        return _download(chart, project)
    has_learned = has_learned_rounds(project)
    shared = {
        "project": project,
        "form": form,
        "names": form.names,
        "tabs": _tabs(request, project, has_learned),
        "caveats": caveats(form.people),
        "has_learned": has_learned,
        "runs": [project.current_run] if project.current_run else [],
        "resamples": RESAMPLES,
    }
    return render(request, f"annotation/reports/{template}.html", shared | context)


def _download(chart: Chart, project: Project) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{project.slug}-{chart.key}.csv"'
    header, *rows = chart.csv_rows()
    write_csv(cast(IO[str], response), header, rows)
    return response


def _tabs(request: Request, project: Project, has_learned: bool) -> list[tuple[str, str, bool]]:
    names = {
        "reports": _("Summary"),
        "report-agreement": _("Agreement"),
        "report-panellists": _("Panellists"),
        "report-precision": _("Precision at N"),
        "report-comparison": _("Compare rankings"),
    }
    if has_learned:
        names["report-learned"] = _("Learned order")
    urls = {reverse(page, args=[project.slug]): name for page, name in names.items()}
    return [(url, name, url == request.path) for url, name in urls.items()]
