from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.imports.changes import Effect
from annotation.models import Choice, Label
from tests.support.cast import label, make_term
from tests.support.files import imported


@pytest.fixture
def term(project):
    return make_term(project, "φόρος")


def says(value):
    return f"term,annotator,label\nφόρος,economist1,{value}\n"


def test_importing_twice_changes_nothing(project, term):
    imported(project, says(1))
    events = project.events.count()
    assert imported(project, says(1)).same == 1
    assert (Label.objects.count(), project.events.count()) == (1, events)


def test_a_corrected_file_replaces_a_label_and_the_first_file_does_not_bring_it_back(project, term):
    imported(project, says(1))
    assert imported(project, says(2)).changed == 1
    assert imported(project, says(1)).outdated == 1
    assert term.votes.get().value == 2


@pytest.mark.parametrize(("revision", "value"), [(3, 3), (Choice.WITHDRAWN, None)])
def test_the_same_file_does_not_undo_a_revision_at_the_desk(project, panel, term, revision, value):
    label(panel[0], term, 1)
    imported(project, says(1))
    label(panel[0], term, revision)
    assert imported(project, says(1)).outdated == 1
    assert term.votes.get().value == value


def test_a_file_saved_before_a_desk_label_leaves_it_and_a_later_one_replaces_it(project, panel, term):
    label(panel[0], term, 3)
    assert imported(project, says(1), saved_at=timezone.now() - timedelta(days=1)).outdated == 1
    assert imported(project, says(1), saved_at=timezone.now()).changed == 1
    assert term.votes.get().value == 1


def test_a_dated_label_joins_the_history_behind_a_newer_one(project, panel, term):
    label(panel[0], term, 3)
    for _ in range(2):
        imported(project, "term,annotator,label,made_at\nφόρος,economist1,1,2020-05-01 10:00\n")
    assert (term.labels.count(), term.votes.get().value) == (2, 3)


def test_the_last_dated_row_that_loses_to_a_newer_label_is_named(project, panel, term):
    label(panel[0], term, 3)
    rows = "".join(f"φόρος,economist1,{month},2020-0{month}-01 10:00\n" for month in (1, 2))
    summary = imported(project, "term,annotator,label,made_at\n" + rows)
    assert (summary.new, summary.outdated) == (2, 1)
    assert [each.place.row for each in summary.changes if each.effect == Effect.OUTDATED] == [3]
