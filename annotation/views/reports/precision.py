"""The paper's figures, and any rankings side by side."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import number_format
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from annotation.access import Request, admin_project
from annotation.core.average_precision import average_precision
from annotation.core.precision import PAPER_DEPTH
from annotation.models import Round
from annotation.reports.gaps import MOST_QUEUED, best_first
from annotation.reports.precision import Curve
from annotation.reports.wording import group_name
from annotation.rounds import start_round
from annotation.views.reports.charts import Cell
from annotation.views.reports.curves import Curves
from annotation.views.reports.forms import LABELLED, OPEN, PrecisionForm
from annotation.views.reports.pages import report_page
from extraction.core.result import Measure
from extraction.turns import take_turn


def paper_figures(request: Request, slug: str) -> HttpResponse:
    form = PrecisionForm(request.GET, admin_project(request, slug))
    if not form.runs:
        return report_page(request, "precision", form)
    curves = Curves(form, PAPER_DEPTH, runs=form.runs[:1])
    in_both, non_terms, llr, frequency, unsmoothed = curves.of(
        [Measure.IN_BOTH, Measure.NON_TERMS, Measure.LLR, Measure.FREQUENCY, Measure.LLR_UNSMOOTHED]
    )
    figures = [
        curves.by_class("figure-3", _("Terms found in both corpora, by LLR"), in_both),
        curves.by_class("figure-4", _("Non-terms, by LLR"), non_terms),
        curves.compared("figure-5", _("LLR against frequency"), [llr, frequency]),
        curves.compared("figure-6", _("LLR with and without smoothing"), [llr, unsmoothed]),
    ]
    form.show_defaults()
    charts = [figure.chart for figure in figures]
    return report_page(request, "precision", form, charts, figures=figures, runs=curves.runs)


def comparison(request: Request, slug: str) -> HttpResponse:
    form = PrecisionForm(request.GET, admin_project(request, slug))
    if not form.runs:
        return report_page(request, "comparison", form)
    curves = Curves(form)
    shown = curves.of(form.measures)
    if len(shown) == 1:
        figure = curves.by_class("comparison", curves.name(shown[0]), shown[0])
    else:
        figure = curves.compared("comparison", _("Precision at N of each ranking"), shown)
    rankings = [_ranking_row(curves, curve.top(curves.depths.head)) for curve in shown if curve.points]
    form.show_defaults()
    context = {
        "figure": figure,
        "rankings": rankings,
        "runs": curves.runs,
        "group_name": group_name(form.group, form.names),
    }
    return report_page(request, "comparison", form, [figure.chart], **context)


def _ranking_row(curves: Curves, curve: Curve) -> dict[str, object]:
    group, last = curves.form.group, curve.points[-1]
    url = f"{curves.terms_url(curve, group)}&depth={last.n}"
    return {
        "name": curves.name(curve),
        "point": last,
        "labelled_url": f"{curves.terms_url(curve, LABELLED)}&depth={last.n}",
        "open_url": f"{curves.terms_url(curve, OPEN)}&depth={last.n}",
        "precision": Cell(last.share(group), url, last.footing),
        "average": average_precision(curve.ranked.states, group),
        "gap": curves.gaps.of([curve]),
        "completion_url": curves.completion_url([curve]),
    }


@require_POST
@transaction.atomic
def complete(request: Request, slug: str) -> HttpResponse:
    """Queue the terms that the curves in the address lack."""
    project = admin_project(request, slug)
    form = PrecisionForm(request.GET, project)
    if not form.runs or form.errors:
        raise Http404
    # A second click waits here, and then finds the terms queued.
    take_turn(project.pk)
    curves = Curves(form)
    heads = [curve.top(curves.depths.head) for curve in curves.of(form.measures)]
    gap = curves.gaps.of(heads)
    if gap.is_too_long:
        limit = number_format(MOST_QUEUED, force_grouping=True)
        messages.error(request, _("A curve can queue at most %(limit)s terms at once.") % {"limit": limit})
    elif count := len(gap.to_queue):
        start_round(
            project, Round.Kind.CURVE, best_first(heads, gap.to_queue), actor=request.user, run=form.runs[0]
        )
        queued = ngettext("%(count)s term was queued.", "%(count)s terms were queued.", count)
        messages.success(request, queued % {"count": number_format(count, force_grouping=True)})
    else:
        messages.info(request, _("These terms are already labelled or queued."))
    back = request.POST.get("next", "")
    return (
        redirect(back)
        if back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        else redirect("reports", slug)
    )
