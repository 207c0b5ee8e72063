"""Agreement of the whole panel, and between its members."""

from typing import Any, NamedTuple

import numpy as np
from django.http import HttpResponse
from django.utils.translation import gettext as _

from annotation.access import Request, admin_project
from annotation.core.settling import CLASSES
from annotation.reports import agreement
from annotation.reports.votes import Length, Stage
from annotation.reports.wording import group_name, model_caveat
from annotation.views.reports.charts import Cell, Chart, Series
from annotation.views.reports.forms import AgreementForm, group_key
from annotation.views.reports.pages import report_page
from annotation.views.reports.selection import Selection

# A large panel has hundreds of pairs, so its matrices are shown for one person at a time.
MOST_MATRICES = 10
SHADES = 4


class Row(NamedTuple):
    name: Any
    cells: list[Cell]
    meaning: Any = ""


def whole_panel(request: Request, slug: str) -> HttpResponse:
    form = AgreementForm(request.GET, admin_project(request, slug))
    selection, key = Selection(form), form.chosen("coefficient") or agreement.HEADLINE
    over_time = _over_time(selection, key)
    context = {
        "selection": selection,
        "coefficients": _coefficients(selection),
        "single_votes": agreement.single_votes(selection.votes.independent),
        "classes": _classes(selection),
        "lengths": [
            Row(length.label, selection.at_each_stage(key, length, selection.period))
            for length in (Length.WORDS, Length.PHRASES)
            if form.term_length == Length.ANY
        ],
        "over_time": over_time,
        "has_trend": over_time.has_figures and len(over_time.xs) > 1,
    }
    return report_page(request, "agreement", form, [over_time], **context, **selection.headline())


def _coefficients(selection: Selection) -> list[Row]:
    stages = {
        selection.terms_url(stage=stage): agreement.coefficients(selection.votes.at(stage)) for stage in Stage
    }
    return [
        Row(each.name, [Cell(figures[key], url) for url, figures in stages.items()], each.meaning)
        for key, each in agreement.COEFFICIENTS.items()
    ]


def _classes(selection: Selection) -> list[Row]:
    rows = {group: Row(group_name(group, selection.form.names), []) for group in agreement.CLASS_GROUPS}
    for stage in Stage:
        for classes, seconded, alpha in agreement.class_agreements(selection.votes.at(stage)):
            url = selection.terms_url(stage=stage, classes=group_key(classes))
            rows[classes].cells.extend([Cell(seconded, url), Cell(alpha, selection.terms_url(stage=stage))])
    return list(rows.values())


def _over_time(selection: Selection, key: str) -> Chart:
    periods = [selection.period] if selection.period else selection.periods
    cells = {each.name: selection.at_each_stage(key, selection.form.term_length, each) for each in periods}
    series = [
        Series(
            str(stage.label),
            f"--series-{index}",
            {x: both[index] for x, both in cells.items()},
            has_band=True,
        )
        for index, stage in enumerate(Stage)
    ]
    name, unit = str(agreement.COEFFICIENTS[key].name), str(periods[0].unit.wording) if periods else ""
    captions = [" · ".join([name, *selection.conditions]), *model_caveat(selection.votes.people)]
    return Chart("over-time", _("Agreement over time"), captions, unit, name, series, is_precision=False)


def panellists(request: Request, slug: str) -> HttpResponse:
    form = AgreementForm(request.GET, admin_project(request, slug))
    selection, stage, person = Selection(form), form.vote_stage, form.person_in("first")
    pairs = [
        pair for pair in agreement.pairs(selection.votes, stage) if person in (None, pair.first, pair.second)
    ]
    has_matrices = bool(person) or len(pairs) <= MOST_MATRICES
    context = {
        "selection": selection,
        "habits": agreement.habits(selection.votes, stage),
        "pairs": [(pair, _matrix(pair) if has_matrices and pair.terms else None) for pair in pairs],
        "has_matrices": has_matrices,
        "terms_url": selection.terms_url(stage=stage),
        "class_values": CLASSES,
    }
    return report_page(request, "panellists", form, [], **context)


def _matrix(pair: agreement.Pair) -> list[list[tuple[int, int]]]:
    """Each cell's count, and how darkly to shade it."""
    shades = np.ceil(SHADES * pair.table / pair.table.max()).astype(int)
    return [list(zip(*row, strict=True)) for row in zip(pair.table.tolist(), shades.tolist(), strict=True)]
