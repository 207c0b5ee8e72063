"""The first report page, and the one that keeps learned order apart."""

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _

from annotation.access import Request, admin_project
from annotation.core.average_precision import average_precision
from annotation.core.precision import ECONOMIC
from annotation.reports.learned import learned_rounds
from annotation.reports.wording import group_name
from annotation.views.reports.charts import Cell
from annotation.views.reports.curves import Curves
from annotation.views.reports.forms import GROUPS, LABELLED, AgreementForm, PrecisionForm, group_key
from annotation.views.reports.pages import address, report_page
from annotation.views.reports.selection import Selection
from extraction.core.result import Measure


def summary(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    context = Selection(AgreementForm(QueryDict(), project)).headline()
    form = PrecisionForm(QueryDict(), project)
    if not form.runs:
        return report_page(request, "summary", form, **context)
    curves = Curves(form)
    (curve,) = curves.of([Measure.RUN])
    figure = curves.by_class("precision", _("Precision at N of the run’s own ranking"), curve)
    if curve.points:
        head = curve.top(curves.depths.head)
        point = head.points[-1]
        precision = curves.cells(head, ECONOMIC)[point.n]
        average = average_precision(head.ranked.states, ECONOMIC)
        context |= {"point": point, "precision": precision, "average": average}
    return report_page(request, "summary", form, [figure.chart], figure=figure, **context)


def learned(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = AgreementForm(QueryDict("learned=1"), project)
    rounds = []
    for each in learned_rounds(project):
        point, url = each.point, address("report-ranked-terms", project, round=each.number)
        cells = [
            Cell(point.share(group), f"{url}&states={group_key(group)}", point.footing) for group in GROUPS
        ]
        urls = {"url": url, "labelled_url": f"{url}&states={group_key(LABELLED)}"}
        rounds.append({"number": each.number, "round": each.round, "point": point, "cells": cells} | urls)
    headings = [group_name(group, form.names) for group in GROUPS]
    context = Selection(form).headline()
    return report_page(request, "learned", form, rounds=rounds, headings=headings, **context)
