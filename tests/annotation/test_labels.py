from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from annotation.access import note_shown_others, open_terms
from annotation.models import Choice, Decision, Label, Outcome, Vote
from annotation.outcomes import refresh_outcomes
from tests.support.cast import label, make_term


@pytest.fixture
def term(project):
    return make_term(project, "δημόσιο χρέος")


def test_a_new_label_replaces_the_vote_and_keeps_the_history(panel, term):
    label(panel[0], term, 1)
    label(panel[0], term, 3)
    assert Vote.objects.get().value == 3
    assert list(Label.objects.order_by("pk").values_list("choice", flat=True)) == [1, 3]


def test_a_label_sent_twice_is_stored_once(panel, term):
    first = uuid4()
    label(panel[0], term, 1, uuid=first)
    label(panel[0], term, 2)
    label(panel[0], term, 1, uuid=first)
    assert (Label.objects.count(), Vote.objects.get().value) == (2, 2)


def test_an_older_label_that_arrives_late_displaces_nothing(panel, term):
    label(panel[0], term, 2)
    label(panel[0], term, 4, made_at=timezone.now() - timedelta(hours=1))
    assert Vote.objects.get().value == 2


def test_a_skip_erases_no_judgement(panel, term):
    label(panel[0], term, 2)
    label(panel[0], term, Choice.SKIPPED)
    assert Vote.objects.get().value == 2


def test_a_withdrawn_label_leaves_no_class(panel, term):
    label(panel[0], term, 2)
    label(panel[0], term, Choice.WITHDRAWN)
    assert Vote.objects.get().value is None
    assert not Outcome.objects.exists()


def test_the_last_label_before_seeing_the_others_is_the_independent_one(panel, term):
    label(panel[0], term, 1)
    label(panel[0], term, 2)
    note_shown_others(panel[0].user, [term.pk])
    label(panel[0], term, 3)
    vote = Vote.objects.get()
    assert (vote.independent_value, vote.value) == (2, 3)


def test_only_a_judgement_opens_a_term_to_an_economist(project, panel, term):
    label(panel[0], term, 1)
    label(panel[1], term, Choice.SKIPPED)
    assert [list(open_terms(member.user, project)) for member in panel] == [[term], [], []]


def test_a_vote_changed_after_a_decision_reopens_the_term(project, admin, panel, term):
    label(panel[0], term, 1)
    label(panel[1], term, 3)
    Decision.objects.create(term=term, value=2, author=admin, votes={panel[0].pk: 1, panel[1].pk: 3})
    refresh_outcomes(project.pk, [term.pk])
    assert not Outcome.objects.get().is_disputed
    label(panel[1], term, 4)
    assert Outcome.objects.values_list("value", "is_disputed").get() == (2, True)
