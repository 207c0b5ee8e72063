from annotation.models import Choice
from annotation.queue import next_term_ids, progress_of
from extraction.models import Term
from tests.support.cast import label, make_term


def test_labelled_terms_leave_and_withdrawn_ones_return(seat, queue):
    first, second = Term.objects.get(pk=queue[0]), Term.objects.get(pk=queue[1])
    label(seat, first, 1)
    label(seat, second, Choice.NOT_WELL_FORMED)
    assert next_term_ids(seat, 3) == queue[2:5]
    label(seat, first, Choice.WITHDRAWN)
    assert next_term_ids(seat, 2) == [queue[0], queue[2]]
    assert progress_of(seat) == (1, 40)


def test_skipped_terms_come_last_in_the_order_they_were_skipped(seat, queue):
    for term_id in (queue[1], queue[0]):
        label(seat, Term.objects.get(pk=term_id), Choice.SKIPPED)
    assert next_term_ids(seat, 99) == [*queue[2:], queue[1], queue[0]]
    assert progress_of(seat).left == 40


def test_stopped_and_merged_terms_are_not_work(seat, queue):
    label(seat, Term.objects.get(pk=queue[0]), Choice.SKIPPED)
    Term.objects.filter(pk=queue[0]).update(is_stopped=True)
    Term.objects.filter(pk=queue[1]).update(merged_into=queue[2])
    assert next_term_ids(seat, 99) == queue[2:]
    assert progress_of(seat) == (0, 38)


def test_only_ones_own_assigned_labels_count_as_progress(project, panel, queue):
    label(panel[1], Term.objects.get(pk=queue[0]), 1)
    label(panel[0], make_term(project, "εκτός σειράς"), 1)
    assert progress_of(panel[0]) == (0, 40)
