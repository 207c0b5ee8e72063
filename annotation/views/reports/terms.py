"""The terms behind a figure."""

from collections import defaultdict
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from annotation.access import Request, admin_project, note_shown_others
from annotation.core.patterns import is_class
from annotation.core.precision import Integers
from annotation.core.settling import CLASSES
from annotation.models import Vote
from annotation.reports.agreement import is_shared
from annotation.reports.learned import learned_rounds
from annotation.reports.votes import Length, Stage
from annotation.reports.wording import MEASURE_NAMES, group_name, person_name
from annotation.views.reports.curves import Curves
from annotation.views.reports.forms import LABELLED, OPEN, AgreementForm, RankedTermsForm, ReportForm
from annotation.views.reports.pages import report_page
from annotation.views.reports.selection import Selection
from extraction.models import Term

PAGE_SIZE = 100


def judged_terms(request: Request, slug: str) -> HttpResponse:
    """Those behind a figure of agreement, widest disagreement first."""
    form = AgreementForm(request.GET, admin_project(request, slug))
    selection = Selection(form)
    votes = selection.votes
    ratings = votes.at(form.vote_stage)
    kept, conditions = is_shared(ratings), [str(form.vote_stage.label), *selection.conditions]
    for side in ("first", "second"):
        if person := form.person_in(side):
            value = form.chosen(f"{side}_class")
            own = ratings[:, [each == person for each in votes.people]]
            kept &= np.isin(own, value or CLASSES).any(axis=1)
            conditions.append(f"{person_name(person)}: {form.names[value] if value else _('any class')}")
    if classes := form.group_in("classes"):
        kept &= np.isin(ratings, classes).any(axis=1)
        conditions.append(_("Someone chose: %(name)s") % {"name": group_name(classes, form.names)})
    voted = is_class(ratings)
    spread = ratings.max(axis=1, where=voted, initial=0) - ratings.min(
        axis=1, where=voted, initial=CLASSES[-1]
    )
    rows = np.flatnonzero(kept)
    term_ids = votes.term_ids[rows[np.argsort(-spread[rows], kind="stable")]]
    return _terms_page(request, form, term_ids, conditions, form.vote_stage)


def ranked_terms(request: Request, slug: str) -> HttpResponse:
    """Those behind a figure of precision, in their ranking's or their round's order."""
    form = RankedTermsForm(request.GET, admin_project(request, slug))
    if number := form.chosen("round"):
        found = next((each for each in learned_rounds(form.project) if each.number == number), None)
        if not found:
            raise Http404
        term_ids, states = found.term_ids, found.states
        conditions = [_("Round %(number)d") % {"number": number}]
    elif form.runs:
        curves = Curves(form, runs=form.runs[:1])
        (curve,) = curves.of(form.measures[:1])
        term_ids, states = curve.term_ids, curve.ranked.states
        top = _("Top %(n)s") % {"n": number_format(len(term_ids), force_grouping=True)}
        conditions = [str(curve.run), str(MEASURE_NAMES[curve.measure]), top]
        conditions += [person_name(curves.person)] if curves.person else []
        conditions += [] if form.term_length == Length.ANY else [str(form.term_length.label)]
    else:
        term_ids = states = np.zeros(0, dtype=int)
        conditions = []
    places = np.arange(len(term_ids))
    if wanted := form.group_in("states"):
        places = np.flatnonzero(np.isin(states, wanted))
        special = {LABELLED: _("Labelled"), OPEN: _("Without a class")}
        conditions.append(special.get(wanted) or group_name(wanted, form.names))
    return _terms_page(request, form, term_ids[places], conditions, Stage.DISCUSSED, places + 1)


def _terms_page(
    request: Request,
    form: ReportForm,
    term_ids: Integers,
    conditions: list[str],
    stage: Stage,
    places: Integers | None = None,
) -> HttpResponse:
    page = Paginator(range(len(term_ids)), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = term_ids[list(page)].tolist()
    note_shown_others(request.user, shown)
    terms = Term.objects.select_related("outcome").in_bulk(shown)
    votes: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    column = "independent_value" if stage == Stage.INDEPENDENT else "value"
    for term_id, seat, value in Vote.objects.filter(term__in=shown).values_list("term", "panelist", column):
        votes[term_id][seat] = value
    people = [person for person in form.people if any(person.pk in own for own in votes.values())]
    rows = [
        {
            "place": None if places is None else int(places[index]),
            "term": terms[term_id],
            "votes": [votes[term_id].get(person.pk) for person in people],
        }
        for index, term_id in zip(page, shown, strict=True)
    ]
    context = {"page": page, "rows": rows, "people": people, "conditions": conditions}
    return report_page(request, "terms", form, [], has_places=places is not None, **context)
