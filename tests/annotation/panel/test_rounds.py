from collections import Counter

import pytest

from annotation.assignments import share_out
from annotation.core.settling import Basis
from annotation.core.sharing import BLOCK
from annotation.membership import add_panelist, reinstate, retire
from annotation.models import Assignment, Outcome, Round, Vote
from annotation.queue import waiting
from annotation.round_terms import calibration_terms, sampled_terms
from annotation.rounds import open_the_rest, reopen_round, set_top, start_round, top_round, withdraw_round
from extraction.models import Run, Term
from extraction.signals import run_became_current
from tests.support.cast import label
from tests.support.ranked import numbered, publish_ranking
from tests.support.runs import run_again


def queue(member):
    return list(waiting(member).values_list("term__text", flat=True))


def term(number):
    return Term.objects.get(text=f"όρος {number}")


@pytest.fixture
def run(project, panel):
    return publish_ranking(project, numbered(1, 100), passing=60)


def test_the_top_650_go_to_the_whole_panel_best_first(project, panel):
    publish_ranking(project, numbered(1, 700))
    for member in panel:
        assert set(queue(member)) == set(numbered(1, 650))
        assert set(queue(member)[:BLOCK]) == set(numbered(1, BLOCK))
        assert queue(member)[:BLOCK] != numbered(1, BLOCK)


def test_candidates_that_fail_the_filters_stay_out(run, panel):
    assert set(queue(panel[0])) == set(numbered(1, 60))


def test_someone_who_joins_after_the_run_gets_its_top(project):
    publish_ranking(project, numbered(1, 30))
    assert set(queue(add_panelist(project, "economist", None))) == set(numbered(1, 30))


def test_stopped_and_merged_terms_stay_out_until_they_are_restored(project, run, panel):
    Term.objects.filter(pk=term(1).pk).update(is_stopped=True)
    Term.objects.filter(pk=term(2).pk).update(merged_into=term(3))
    late = add_panelist(project, "late", None)
    assert late.assignments.count() == 58
    Term.objects.update(is_stopped=False, merged_into=None)
    share_out(project, [term(1).pk, term(2).pk])
    assert queue(late) == queue(panel[0])
    assert len(queue(late)) == 60


def test_a_later_run_queues_only_new_terms_at_the_chosen_depth(project, run, panel):
    set_top(run, 4, None, None)
    for number in (1, 2):
        label(panel[0], term(number), 1)
    publish_ranking(project, ["νέος όρος", "όρος 1", "όρος 3", "όρος 50", "όρος 4"])
    assert set(queue(panel[0])) == {"νέος όρος", "όρος 3", "όρος 50"}
    assert set(queue(panel[1])) == {"νέος όρος", "όρος 1", "όρος 3", "όρος 50"}
    assert Vote.objects.cast().count() == 2


def test_extracting_the_same_texts_again_adds_no_work(project, panel, corpora):
    run_again(project)
    label(panel[0], waiting(panel[0]).first().term, 1)
    before = queue(panel[0])
    run_again(project)
    assert queue(panel[0]) == before != []


def test_going_back_to_a_run_brings_its_terms_back(project, run, panel):
    before = queue(panel[0])
    publish_ranking(project, numbered(200, 210))
    run_became_current.send(Run, run=run)
    assert queue(panel[0]) == before


def test_a_sample_outlives_a_later_run(project, run, panel):
    start_round(project, Round.Kind.SAMPLE, [term(90).pk])
    publish_ranking(project, ["νέος όρος"])
    assert queue(panel[0]) == ["νέος όρος", "όρος 90"]


def test_calibration_is_the_only_work_until_the_rest_is_opened(project, run, panel):
    start_round(project, Round.Kind.CALIBRATION, calibration_terms(run, 10, 60))
    calibration = queue(panel[0])
    start_round(project, Round.Kind.ADDED, [term(99).pk])
    publish_ranking(project, numbered(1, 70))
    late = add_panelist(project, "late", None)
    assert len(calibration) == 10
    assert queue(panel[0]) == queue(late) == calibration
    open_the_rest(project, None)
    assert queue(late)[:10] == calibration
    assert set(queue(late)) == {*numbered(1, 70), "όρος 99"}


def test_a_vote_that_waits_for_calibration_is_still_needed_for_unanimity(project, run, panel):
    for member in panel[:2]:
        label(member, term(1), 2)
    start_round(project, Round.Kind.CALIBRATION, [term(2).pk])
    assert Outcome.objects.get().basis == Basis.PROVISIONAL


def test_withdrawing_a_calibration_opens_the_rest(project, run, panel):
    withdraw_round(start_round(project, Round.Kind.CALIBRATION, [term(99).pk]), None)
    assert set(queue(panel[0])) == set(numbered(1, 60))


def test_calibration_prefers_terms_that_nobody_has_labelled(run, panel):
    for number in range(1, 8):
        label(panel[0], term(number), 1)
    assert set(calibration_terms(run, 3, 10)) == {term(number).pk for number in (8, 9, 10)}


def test_a_sample_is_drawn_from_its_stratum_and_stays_whole(project, run, panel):
    Term.objects.filter(pk=term(55).pk).update(is_stopped=True)
    drawn = sampled_terms(run, 500, 51, 70)
    sample = start_round(project, Round.Kind.SAMPLE, drawn)
    assert set(sample.entries.values_list("term__text", flat=True)) == set(numbered(51, 70))
    assert sorted(queue(panel[0])) == sorted(set(numbered(1, 70)) - {"όρος 55"})


def test_each_term_can_go_to_only_two_of_the_panel(run, panel):
    set_top(run, 60, 2, None)
    assert [len(queue(member)) for member in panel] == [40, 40, 40]
    assert len(set(queue(panel[0])) & set(queue(panel[2]))) == 20


def test_two_who_share_a_term_can_be_unanimous(run, panel):
    for member in panel[:2]:
        label(member, term(1), 2)
    assert Outcome.objects.get().basis == Basis.PROVISIONAL
    set_top(run, 60, 2, None)
    assert Outcome.objects.get().basis == Basis.UNANIMOUS
    assert "όρος 1" not in queue(panel[2])


def test_a_newcomer_takes_an_even_part_of_shared_work(project, run, panel):
    set_top(run, 60, 2, None)
    late = add_panelist(project, "late", None)
    assert [len(queue(member)) for member in [*panel, late]] == [30, 30, 30, 30]


def test_a_sample_panellist_is_dealt_no_share(project, run, panel):
    set_top(run, 60, 2, None)
    assert queue(add_panelist(project, "sample", None, is_model=True)) == []


def test_a_retired_members_labels_stay_and_their_share_goes_to_others(run, panel):
    set_top(run, 60, 2, None)
    done = waiting(panel[0]).first().term
    label(panel[0], done, 1)
    retire(panel[0], None)
    assert (queue(panel[0]), Vote.objects.get().value) == ([], 1)
    assert set(Counter(Assignment.objects.values_list("term", flat=True)).values()) == {2}
    reinstate(panel[0], None)
    assert len(queue(panel[0])) == 39


def test_a_class_follows_who_is_on_the_panel(run, panel):
    for member in panel[:2]:
        label(member, term(1), 2)
    retire(panel[2], None)
    assert Outcome.objects.get().basis == Basis.UNANIMOUS
    reinstate(panel[2], None)
    assert Outcome.objects.get().basis == Basis.PROVISIONAL


def test_withdrawing_takes_only_unlabelled_work_that_no_other_round_wants(project, run, panel):
    label(panel[0], term(1), 2)
    start_round(project, Round.Kind.CURVE, [term(2).pk])
    withdraw_round(top_round(project), None)
    assert [queue(member) for member in panel] == [["όρος 2"]] * 3
    assert Outcome.objects.values_list("value", "basis").get() == (2, Basis.PROVISIONAL)
    reopen_round(top_round(project), None)
    assert [len(queue(member)) for member in panel] == [59, 60, 60]


def test_a_withdrawn_round_stays_withdrawn_after_a_new_run(project, run, panel):
    withdraw_round(top_round(project), None)
    publish_ranking(project, numbered(1, 5))
    assert queue(panel[0]) == []


def test_terms_that_left_the_top_follow_a_change_in_its_labels_a_term(project, run, panel):
    set_top(run, 5, 1, None)
    asked = Assignment.objects.get(term=term(5))
    label(asked.panelist, asked.term, 1)
    set_top(run, 2, 1, None)
    set_top(run, 2, 2, None)
    assert Outcome.objects.get().basis == "provisional"
