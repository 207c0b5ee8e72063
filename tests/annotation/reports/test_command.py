from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from annotation.access import note_shown_others
from annotation.models import Decision, Panelist, Round
from annotation.outcomes import refresh_outcomes
from annotation.rounds import start_round, withdraw_round
from extraction.core.result import Measure
from extraction.models import Project
from tests.annotation.core.test_textbook_agreement import ABSTRACTORS
from tests.support.cast import label, seat
from tests.support.reports import printed_report, publish_rankings, report_of, vote


def at(report, n, measure="run"):
    return next(point for point in report["precision"][measure] if point["n"] == n)


def ids(terms):
    return [term.pk for term in terms]


def test_json_has_the_headline_and_every_rankings_counts(project, judged):
    report = report_of(project)
    alpha = report["agreement"]["alpha_ordinal"]
    assert alpha["low"] < alpha["value"] < alpha["high"]
    assert alpha["terms"] == 18
    assert list(report["precision"]) == list(Measure)
    top = at(report, 50)
    assert (top["labelled"], top["malformed"], top["counts"]) == (20, 2, [10, 4, 0, 4])
    assert [top["economic"][key] for key in ("low", "value", "high")] == [14 / 50, 14 / 20, 44 / 50]
    assert at(report, 100, "frequency")["labelled"] == 0
    assert report["average_precision"]["run"]["value"] == 1


def test_an_empty_project_gives_nulls_and_reasons(project):
    report = report_of(project)
    assert report["agreement"]["alpha_ordinal"]["value"] is None
    assert "Nobody" in report["agreement"]["alpha_ordinal"]["reason"]
    assert report["precision"]["run"] == []
    assert "no finished run" in printed_report(project)


def test_the_text_report_says_undefined_and_why_with_one_rater(project, panel, terms):
    vote(panel, terms[:2], ["100", "400"])
    assert "undefined" in printed_report(project)
    assert "Only one person" in printed_report(project)


def test_the_text_report_prints_names_as_they_are(project, panel, terms):
    vote([panel[0], seat(project, "[/b]:smile:")], terms[:3], ["11", "44", "34"])
    printed = printed_report(project)
    assert "[/b]:smile:" in printed
    assert f"{report_of(project)['agreement']['alpha_ordinal']['value']:.3f}" in printed


def test_skips_and_withdrawn_labels_are_no_votes(project, panel, terms, judged):
    before = report_of(project)
    vote(panel, terms[20:22], ["666", "100"])
    label(panel[0], terms[21], 0)
    assert report_of(project) == before


def test_a_revision_moves_only_the_figures_after_discussion(project, panel, terms, judged):
    before = report_of(project)["agreement"]
    note_shown_others(panel[2].user, [terms[13].pk])
    label(panel[2], terms[13], 2)
    after = report_of(project)["agreement"]
    assert after["alpha_ordinal"] == before["alpha_ordinal"]
    assert after["after_discussion"]["alpha_ordinal"]["value"] > before["alpha_ordinal"]["value"]


def test_a_decision_settles_precision_and_leaves_agreement(project, admin, panel, terms):
    vote(panel, terms[:3], ["140", "110", "440"])
    before = report_of(project)
    Decision.objects.create(term=terms[0], value=2, reason="Used in its tax sense.", author=admin)
    refresh_outcomes(project.pk, [terms[0].pk])
    after = report_of(project)
    assert (at(before, 50)["unsettled"], at(before, 50)["counts"]) == (1, [1, 0, 0, 1])
    assert (at(after, 50)["unsettled"], at(after, 50)["counts"]) == (0, [1, 1, 0, 1])
    assert after["agreement"] == before["agreement"]


def test_merges_stop_lists_corrections_and_retirement_change_nothing(project, panel, terms, judged):
    before = report_of(project)
    project.terms.filter(pk=terms[1].pk).update(merged_into=terms[0])
    project.terms.filter(pk=terms[18].pk).update(is_stopped=True)
    project.terms.filter(pk=terms[2].pk).update(text="δημόσιο χρέος", is_corrected=True)
    Panelist.objects.filter(pk=panel[0].pk).update(retired_at=datetime.now(UTC))
    assert report_of(project) == before


def test_the_same_votes_give_the_same_figures_in_another_project(project, panel, terms):
    rows = ["112", "234", "443", "101", "350", "222", "414"] * 4
    vote(panel, terms[:28], rows)
    other = Project.objects.create(slug="copy", name="Copy")
    reseated = [Panelist.objects.create(project=other, user=each.user) for each in reversed(panel)]
    publish_rankings(other, 40, first=21)
    copies = publish_rankings(other, 120)
    vote(reseated, copies[:28], [row[::-1] for row in rows])
    for part in ("agreement", "precision", "average_precision"):
        assert report_of(other)[part] == report_of(project)[part]


def test_terms_that_only_learned_order_queued_are_reported_apart(project, panel, terms):
    Round.objects.all().delete()
    vote(panel, terms[:3], ["111", "443", "222"])
    before = report_of(project)
    start_round(project, Round.Kind.LEARNED, ids(terms[60:64]))
    vote(panel, terms[60:64], ["114", "141", "411", "111"])
    after = report_of(project)
    assert after | {"learned": None} == before
    assert after["learned"]["agreement"]["alpha_ordinal"]["terms"] == 4
    assert after["learned"]["rounds"][0]["counts"] == [4, 0, 0, 0]

    start_round(project, Round.Kind.POOLED, ids(terms[60:62]))
    assert at(report_of(project), 100)["labelled"] == 5


def test_a_withdrawn_learned_round_takes_no_credit_for_another_rounds_labels(project, panel, terms):
    Round.objects.all().delete()
    withdraw_round(start_round(project, Round.Kind.LEARNED, ids(terms[:4])), None)
    pooled = start_round(project, Round.Kind.POOLED, ids(terms[:4]))
    vote(panel, terms[:4], ["114", "141", "411", "111"])
    withdraw_round(pooled, None)
    report = report_of(project)
    assert report["agreement"]["alpha_ordinal"]["terms"] == 4
    assert report["learned"]["rounds"][0]["counts"] == [0, 0, 0, 0]


def test_a_samples_estimate_outlives_the_run_that_it_was_drawn_from(project, panel):
    terms = publish_rankings(project, 400)
    first = project.current_run
    start_round(project, Round.Kind.SAMPLE, ids(terms[::10]), first_rank=1, last_rank=400)
    vote(panel[:1], terms[::10], ["1", "4"] * 20)
    publish_rankings(project, 400)
    first.delete()
    assert at(report_of(project), 400)["footing"] == "estimated"


def test_a_labelled_sample_gives_an_estimate_down_to_its_last_rank(project, panel):
    terms = publish_rankings(project, 900)
    vote(panel[:1], terms[:100], ["1"] * 100)
    start_round(project, Round.Kind.SAMPLE, ids(terms[100::20]), first_rank=101, last_rank=900)
    vote(panel[:1], terms[100::20], ["1", "4", "4", "4"] * 10)
    last = report_of(project)["precision"]["run"][-1]
    assert (last["n"], last["footing"]) == (900, "estimated")
    assert last["economic"]["value"] == pytest.approx((100 + 800 / 4) / 900)
    assert 0.2 < last["economic"]["low"] < last["economic"]["high"] < 0.5


def test_a_sample_below_the_filter_line_gives_the_other_rankings_an_estimate(project, panel):
    terms = publish_rankings(project, 900)
    passing = project.current_run.rankings.get(measure="run")
    passing.packed_term_ids, passing.packed_lengths = passing.term_ids[:100].tobytes(), bytes(100)
    passing.save()
    vote(panel[:1], terms[:100], ["1"] * 100)
    start_round(project, Round.Kind.SAMPLE, ids(terms[100::20]), first_rank=101, last_rank=900)
    vote(panel[:1], terms[100::20], ["1", "4", "4", "4"] * 10)
    last = report_of(project)["precision"]["llr"][-1]
    assert (last["n"], last["footing"]) == (900, "estimated")
    assert last["economic"]["value"] == pytest.approx((100 + 800 / 4) / 900)


def test_overlapping_samples_are_weighted_by_their_own_strata(project, panel):
    terms = publish_rankings(project, 600)
    start_round(project, Round.Kind.SAMPLE, ids(terms[::20]), first_rank=1, last_rank=600)
    start_round(project, Round.Kind.SAMPLE, ids(terms[1:200:4]), first_rank=1, last_rank=200)
    vote(panel[:1], terms[:200:20] + terms[1:200:4] + terms[200::20], ["1"] * 60 + ["4"] * 20)
    assert at(report_of(project), 600)["economic"]["value"] == pytest.approx(1 / 3)


def test_a_term_is_dated_by_its_second_opinion_in_local_time(project, panel, terms):
    late_evening = datetime(2024, 3, 1, 22, 30, tzinfo=UTC)
    vote(panel, terms[:40], ["100", "400"] * 20, made_at=late_evening - timedelta(days=90))
    for day in range(20):
        vote(panel, terms[2 * day : 2 * day + 2], ["010", "040"], made_at=late_evening + timedelta(days=day))
    label(panel[1], terms[0], 2)
    periods = report_of(project)["agreement_over_time"]
    assert [(each["unit"], each["start"][:10], each["alpha_ordinal"]["terms"]) for each in periods] == [
        ("week", "2024-02-26", 4),
        ("week", "2024-03-04", 14),
        ("week", "2024-03-11", 14),
        ("week", "2024-03-18", 8),
    ]


@pytest.mark.parametrize(("step", "unit"), [(timedelta(hours=1), "hour"), (timedelta(days=1), "day")])
def test_hours_are_the_unit_only_of_a_short_study(project, panel, terms, step, unit):
    for number in range(3):
        vote(panel, [terms[number]], ["110"], made_at=datetime(2024, 3, 1, 9, tzinfo=UTC) + number * step)
    assert [each["unit"] for each in report_of(project)["agreement_over_time"]] == [unit] * 3


def test_a_published_table_gives_its_kappas_through_the_commands(project, terms, tmp_path):
    pairs = [(row + 1, column + 1) for (row, column), n in np.ndenumerate(ABSTRACTORS) for _ in range(n)]
    rows = [f"{term.text},{first},{second}" for term, (first, second) in zip(terms, pairs, strict=False)]
    (tmp_path / "labels.csv").write_text("\n".join(["term,anna,nikos", *rows]), "utf-8")
    call_command("import_labels", tmp_path / "labels.csv")
    (pair,) = report_of(project)["agreement"]["pairs"]
    kappas = [round(pair[name]["value"], 7) for name in ("kappa_plain", "kappa_quadratic")]
    assert kappas == [0.7964094, 0.8921569]


def test_the_text_report_says_why_a_pair_has_no_kappa(project, panel, terms):
    vote(panel, terms[:4], ["110", "440", "101", "404"])
    assert "economist2 and economist3: No term has been given a class by two people." in printed_report(
        project
    )


def test_the_report_names_admins_and_models_on_the_panel(project, panel, judged):
    assert report_of(project)["notes"] == []
    User.objects.filter(pk=panel[0].user_id).update(is_superuser=True)
    Panelist.objects.filter(pk=panel[1].pk).update(is_model=True)
    model, admin = report_of(project)["notes"]
    assert "model-labelled" in model
    assert model.endswith("economist2.")
    assert "could see the others" in admin
    assert admin.endswith("economist1.")


def test_before_any_label_the_report_is_one_line(project, run):
    assert printed_report(project).count("\n") == 1
    assert "undefined" in printed_report(project)
