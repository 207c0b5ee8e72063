"""Agreement of the whole panel, and between its members."""

from typing import Any, NamedTuple

import numpy as np
from django.http import HttpResponse
from django.utils.translation import gettext as _

from annotation.access import Request, admin_project
from annotation.core.settling import CLASSES
from annotation.reports import agreement
from annotation.reports.periods import periods_of
from annotation.reports.votes import Length, Stage, Votes, load_votes
from annotation.reports.wording import group_name, model_caveat, verdict
from annotation.views.reports.charts import Cell, Chart, Series
from annotation.views.reports.forms import AgreementForm, group_key
from annotation.views.reports.pages import address, report_page

# A large panel has hundreds of pairs, so its matrices are shown for one person at a time.
MOST_MATRICES = 10
SHADES = 4


class Row(NamedTuple):
    name: Any
    cells: list[Cell]
    meaning: Any = ""


def terms_url(form: AgreementForm, **query: Any) -> str:
    scope = {"learned": form.is_learned, "length": form.chosen("length")}
    return address("report-judged-terms", form.project, **scope | query)


def chosen_votes(form: AgreementForm) -> Votes:
    votes = load_votes(form.project, form.is_learned)
    return votes.where(form.term_length.fits(votes.lengths))


def headlines(form: AgreementForm, votes: Votes, **query: Any) -> list[Cell]:
    """Ordinal α at each stage."""
    return [
        Cell(agreement.headline(votes.at(stage)), terms_url(form, stage=stage, **query)) for stage in Stage
    ]


def headline_context(form: AgreementForm, votes: Votes) -> dict[str, Any]:
    independent, discussed = headlines(form, votes)
    return {"alpha": independent, "alpha_discussed": discussed, "verdict": verdict(independent.estimate)}


def whole_panel(request: Request, slug: str) -> HttpResponse:
    form = AgreementForm(request.GET, admin_project(request, slug))
    votes = chosen_votes(form)
    over_time = _over_time(form, votes)
    context = {
        "coefficients": _coefficients(form, votes),
        "single_votes": agreement.single_votes(votes.independent),
        "classes": _classes(form, votes),
        "lengths": [
            Row(length.label, headlines(form, votes.where(length.fits(votes.lengths)), length=length))
            for length in (Length.WORDS, Length.PHRASES)
            if form.term_length == Length.ANY
        ],
        "over_time": over_time,
    }
    return report_page(request, "agreement", form, [over_time], **context, **headline_context(form, votes))


def _coefficients(form: AgreementForm, votes: Votes) -> list[Row]:
    stages = {terms_url(form, stage=stage): agreement.coefficients(votes.at(stage)) for stage in Stage}
    return [
        Row(each.name, [Cell(figures[key], url) for url, figures in stages.items()], each.meaning)
        for key, each in agreement.COEFFICIENTS.items()
    ]


def _classes(form: AgreementForm, votes: Votes) -> list[Row]:
    rows = {group: Row(group_name(group, form.names), []) for group in agreement.CLASS_GROUPS}
    for stage in Stage:
        for classes, seconded, alpha in agreement.class_agreements(votes.at(stage)):
            url = terms_url(form, stage=stage, classes=group_key(classes))
            rows[classes].cells.extend([Cell(seconded, url), Cell(alpha, terms_url(form, stage=stage))])
    return list(rows.values())


def _over_time(form: AgreementForm, votes: Votes) -> Chart:
    periods = periods_of(votes)
    cells = {period.name: headlines(form, votes.where(period.holds), period=period.key) for period in periods}
    series = [
        Series(
            str(stage.label),
            f"--series-{index}",
            {x: both[index] for x, both in cells.items()},
            has_band=True,
        )
        for index, stage in enumerate(Stage)
    ]
    scope = _("Terms that only learned order chose") if form.is_learned else _("Terms of the fixed rankings")
    captions = [f"{scope} · {form.term_length.label}", *model_caveat(votes.people)]
    unit = str(periods[0].unit.wording) if periods else ""
    return Chart(
        "over-time", _("Agreement over time"), captions, unit, _("Ordinal α"), series, is_precision=False
    )


def panellists(request: Request, slug: str) -> HttpResponse:
    form = AgreementForm(request.GET, admin_project(request, slug))
    votes, stage, person = chosen_votes(form), form.vote_stage, form.person_in("first")
    pairs = [pair for pair in agreement.pairs(votes, stage) if person in (None, pair.first, pair.second)]
    has_matrices = bool(person) or len(pairs) <= MOST_MATRICES
    context = {
        "habits": agreement.habits(votes, stage),
        "pairs": [(pair, _matrix(pair) if has_matrices and pair.terms else None) for pair in pairs],
        "has_matrices": has_matrices,
        "terms_url": terms_url(form, stage=stage),
        "class_values": CLASSES,
    }
    return report_page(request, "panellists", form, **context)


def _matrix(pair: agreement.Pair) -> list[list[tuple[int, int]]]:
    """Each cell's count, and how darkly to shade it."""
    shades = np.ceil(SHADES * pair.table / pair.table.max()).astype(int)
    return [list(zip(*row, strict=True)) for row in zip(pair.table.tolist(), shades.tolist(), strict=True)]
