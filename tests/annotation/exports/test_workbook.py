import io
from datetime import timedelta

import pytest
from django.utils import timezone
from openpyxl import load_workbook

from annotation.exports.workbook import queue_workbook
from annotation.imports import RefusedFileError
from annotation.models import Choice, Comment
from annotation.queue import next_term_ids
from extraction.models import Term
from tests.support.cast import label
from tests.support.files import imported, votes_in
from tests.support.runs import term_of


@pytest.fixture
def me(panel, run):
    return panel[0]


def download(seat, with_labelled=False):
    return load_workbook(io.BytesIO(queue_workbook(seat, with_labelled=with_labelled)))


def row_of(book, text):
    return next(row for row in book.active.iter_rows() if row[0].value == text)


def upload(seat, book, answers, **options):
    for text, answer in answers.items():
        row_of(book, text)[1].value = answer
    target = io.BytesIO()
    book.save(target)
    return imported(seat.project, target.getvalue(), "mine.xlsx", owner=seat, **options)


def test_it_holds_the_queue_with_examples_definitions_and_a_drop_down(me):
    book = download(me)
    queued = [Term.objects.get(pk=pk).text for pk in next_term_ids(me, 1000)]
    assert [row[0] for row in book.active.values][1:] == queued
    assert "επιτ" in row_of(book, "επιτόκιο")[4].value
    assert book.active.data_validations.dataValidation[0].formula1 == "'How to label'!$A$2:$A$6"
    assert list(book["How to label"].values)[4] == ("4 Non-economic", "Never used in an economic sense.")


def test_it_shows_no_score_and_nothing_of_the_others(project, panel, me):
    def content():
        return [row[:-2] for row in download(me).active.values]

    before = content()
    label(panel[1], term_of(project, "φόρος"), 1)
    assert content() == before
    assert not any(isinstance(cell, int | float) for row in before for cell in row)


def test_answers_unsure_marks_and_comments_come_back_once(project, me):
    book = download(me)
    row_of(book, "φόρος")[2].value, row_of(book, "δάνειο")[3].value = "x", "Also a loanword."
    assert (
        upload(
            me, book, {"φόρος": "1 Strongly economic", "επιτόκιο": 2, "ανεργία": "Not a well-formed term"}
        ).new
        == 3
    )
    assert not upload(me, book, {}).changes_anything
    assert votes_in(project) == {
        ("φόρος", "economist1"): 1,
        ("επιτόκιο", "economist1"): 2,
        ("ανεργία", "economist1"): 5,
    }
    assert votes_in(project, "is_unsure")["φόρος", "economist1"]
    assert Comment.objects.get().author == me.user


def test_the_desks_key_for_a_malformed_term_works_in_a_workbook(project, me):
    upload(me, download(me), {"φόρος": 5})
    assert votes_in(project) == {("φόρος", "economist1"): Choice.NOT_WELL_FORMED}


def test_an_old_workbook_never_replaces_a_newer_label(project, me):
    oldest, old = download(me), download(me)
    label(me, term_of(project, "φόρος"), 3)
    assert upload(me, old, {"φόρος": 1, "επιτόκιο": 1}).outdated == 1
    assert upload(me, oldest, {"επιτόκιο": 4}).outdated == 1
    assert votes_in(project) == {("φόρος", "economist1"): 3, ("επιτόκιο", "economist1"): 1}


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_saved_copy_of_a_workbook_wins_whichever_is_uploaded_first(project, me, order):
    book, now = download(me), timezone.now()
    for answer, saved_at in [(3, now - timedelta(hours=1)), (1, now)][::order]:
        upload(me, book, {"φόρος": answer}, saved_at=saved_at)
    assert votes_in(project) == {("φόρος", "economist1"): 1}


def test_a_cell_put_back_to_its_downloaded_label_is_named(project, me):
    label(me, term_of(project, "φόρος"), 1)
    book = download(me, with_labelled=True)
    summaries = [upload(me, book, {"φόρος": answer}) for answer in (1, 4, 1)]
    assert [(each.same, each.changed, each.outdated) for each in summaries] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]


def test_an_answer_can_be_changed_in_the_same_workbook(project, me):
    book = download(me)
    label(me, term_of(project, "φόρος"), Choice.SKIPPED)
    assert [upload(me, book, {"φόρος": answer}).changes_anything for answer in (1, 2, 1)] == [
        True,
        True,
        False,
    ]
    assert votes_in(project) == {("φόρος", "economist1"): 2}


def test_untouched_rows_change_nothing_and_a_label_can_be_revised(project, me):
    for text in ("φόρος", "επιτόκιο"):
        label(me, term_of(project, text), 2)
        label(me, term_of(project, text), 1)
    book = download(me, with_labelled=True)
    label(me, term_of(project, "φόρος"), Choice.WITHDRAWN)
    assert upload(me, book, {"επιτόκιο": 2}).changed == 1
    assert votes_in(project) == {("επιτόκιο", "economist1"): 2}


def test_an_admin_can_import_an_economists_workbook(project, me):
    book, target = download(me), io.BytesIO()
    row_of(book, "φόρος")[1].value = 1
    book.save(target)
    assert imported(project, target.getvalue()).notes == []
    assert votes_in(project) == {("φόρος", "economist1"): 1}


def test_sorting_only_the_visible_columns_is_noticed(me):
    book = download(me)
    first, second = row_of(book, "φόρος"), row_of(book, "επιτόκιο")
    first[0].value, second[0].value = "επιτόκιο", "φόρος"
    with pytest.raises(RefusedFileError) as refusal:
        upload(me, book, {"φόρος": 1})
    assert "sorted" in str(refusal.value.problems[0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("term,annotator,label\nφόρος,economist2,1\n", "only your own"),
        ("term,economist1,economist2\nφόρος,1,1\n", "only your own"),
        ("term,label,record\nφόρος,1,decision\n", "Only an admin"),
        ("term,label\nνησί,4\n", "not among yours"),
        ("term,label,key,status\nνέος όρος,4,νέος,added\n", "not among yours"),
    ],
)
def test_an_economist_uploads_only_their_own_labels(project, me, content, cause):
    with pytest.raises(RefusedFileError) as refusal:
        imported(project, content, owner=me)
    assert cause in str(refusal.value.problems[0])
    assert votes_in(project) == {}
