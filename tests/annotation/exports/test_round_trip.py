import io
import json

import pytest
from django.core.management import call_command

from annotation.access import note_shown_others
from annotation.models import Choice, Label
from tests.support.cast import label, make_term, seat
from tests.support.files import change, decide, exported, imported, twin_project, votes_in
from tests.support.runs import term_of

VOTES = {
    "χρέος": (1, 1, 1),
    "δημόσιο χρέος": (1, 2, 2),
    "δάνειο": (2, 3, None),
    "τουρισμός": (3, 4, 5),
    "ανεργία": (5, 5, 1),
    "νησί": (4, 4, 3),
}


@pytest.fixture
def judged(project, panel, admin, run):
    for text, values in VOTES.items():
        for panelist, value in zip(panel, values, strict=True):
            label(panelist, term_of(project, text), value or Choice.SKIPPED)
    note_shown_others(panel[0].user, [term_of(project, "δημόσιο χρέος").pk])
    label(panel[0], term_of(project, "δημόσιο χρέος"), 2, is_unsure=True)
    label(seat(project, "=Μαρία Π."), change(make_term(project, "-σκιώδης οικονομία"), is_added=True), 1)
    decide(term_of(project, "τουρισμός"), 4, admin)
    decide(term_of(project, "τουρισμός"), 2, admin, reason="=See above")
    decide(term_of(project, "δάνειο"), 5, admin)
    change(term_of(project, "δάνειο"), merged_into=term_of(project, "χρέος"))
    change(panel[2], is_model=True)
    return project


def report(project):
    output = io.StringIO()
    call_command("report", "--json", project=project.slug, stdout=output)
    return json.loads(output.getvalue())


def classes(project):
    return dict(project.outcomes.values_list("term__text", "value"))


@pytest.mark.parametrize("name", ["csv", "xlsx", "history"])
def test_an_export_gives_a_fresh_project_the_same_votes_classes_and_figures(judged, name):
    twin = twin_project()
    imported(twin, exported(judged, name))
    assert votes_in(twin) == votes_in(judged)
    assert classes(twin) == classes(judged)
    assert report(twin)["precision"] == report(judged)["precision"]
    assert report(twin)["agreement"]["after_discussion"] == report(judged)["agreement"]["after_discussion"]
    assert term_of(twin, "τουρισμός").decisions.last().reason == "=See above"
    assert [str(each) for each in twin.panel.filter(is_model=True)] == ["economist3"]
    assert term_of(twin, "-σκιώδης οικονομία").is_added


def test_the_history_also_restores_which_labels_were_independent(judged):
    twin = twin_project()
    imported(twin, exported(judged, "history"))
    assert votes_in(twin, "independent_value") == votes_in(judged, "independent_value") != votes_in(judged)
    assert votes_in(twin, "is_unsure") == votes_in(judged, "is_unsure")
    assert report(twin)["agreement"]["alpha_ordinal"] == report(judged)["agreement"]["alpha_ordinal"]


def test_a_label_after_an_imported_revision_is_a_revision_too(judged):
    twin = twin_project()
    imported(twin, exported(judged, "history"))
    label(twin.panel.get(user__username="economist1"), term_of(twin, "δημόσιο χρέος"), 3)
    assert votes_in(twin, "independent_value") == votes_in(judged, "independent_value")


def test_the_history_keeps_a_reopened_decision_open_and_the_others_closed(judged, panel):
    label(panel[0], term_of(judged, "τουρισμός"), 1)
    twin = twin_project()
    imported(twin, exported(judged, "history"))
    decided = twin.outcomes.filter(basis="decision").values_list("term__text", "is_disputed")
    assert dict(decided) == {"τουρισμός": True, "δάνειο": False}


@pytest.mark.parametrize("name", ["csv", "xlsx", "history"])
def test_an_old_export_changes_nothing_in_its_own_project(judged, panel, admin, name):
    content = exported(judged, name)
    label(panel[1], term_of(judged, "νησί"), 1)
    decide(term_of(judged, "τουρισμός"), 1, admin)
    before = Label.objects.count(), classes(judged)
    assert not imported(judged, content).changes_anything
    assert (Label.objects.count(), classes(judged)) == before
