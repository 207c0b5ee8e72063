"""Whatever a file holds, it is imported whole or refused with a message."""

import csv
import io

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.exports.headings import Column
from annotation.models import Label
from extraction.core.messages import InputError
from tests.support.files import exported, imported, votes_in

pytestmark = pytest.mark.usefixtures("run")
shared_database = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

TERMS = ["φόρος", "δάνειο", "δημόσιο χρέος", "νησί"]
PEOPLE = ["anna", "Νίκος Π.", "=x"]
PLAUSIBLE = [
    *TERMS,
    *PEOPLE,
    "1",
    "4",
    "malformed",
    "skipped",
    "withdrawn",
    "decision",
    "added",
    "2024-01-01",
    "0001-01-01",
    "[{}]",
    "",
]
cells = st.sampled_from(PLAUSIBLE) | st.text(max_size=12)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([cell.replace("\0", "") for cell in row] for row in rows)
    return text.getvalue()


def assert_whole_or_nothing(project, data):
    with transaction.atomic():
        try:
            imported(project, data)
        except InputError:
            assert not Label.objects.exists()
        else:
            assert not imported(project, data).changes_anything
            assert exported(project, "history")
        transaction.set_rollback(True)


@shared_database
@given(st.sampled_from([b"", b"term,annotator,label\n", b"PK\x03\x04", b"\xff\xfe"]), st.binary(max_size=200))
def test_any_bytes(project, start, rest):
    assert_whole_or_nothing(project, start + rest)


@shared_database
@given(st.lists(st.sampled_from([*Column, "anna", ""]), max_size=4), st.data())
def test_any_table(project, headings, data):
    row = st.tuples(st.sampled_from(TERMS) | cells, *[cells] * len(headings))
    assert_whole_or_nothing(project, as_csv([["term", *headings], *data.draw(st.lists(row, max_size=4))]))


@shared_database
@given(
    st.sampled_from(list(Column)), st.lists(st.tuples(st.sampled_from(TERMS), cells), min_size=1, max_size=3)
)
def test_good_labels_beside_any_other_column(project, column, rows):
    table = [["term", "annotator", "label", column], *([term, "anna", "2", cell] for term, cell in rows)]
    assert_whole_or_nothing(project, as_csv(table))


@shared_database
@given(
    st.dictionaries(
        st.tuples(st.sampled_from(TERMS), st.sampled_from(PEOPLE)), st.integers(1, 4), min_size=1
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_any_votes_come_out_as_they_went_in(project, votes, separator, encoding, is_wide):
    long = [["term", "annotator", "label"], *([*seat, str(value)] for seat, value in votes.items())]
    wide = [
        ["term", *PEOPLE],
        *([term, *(str(votes.get((term, who), "")) for who in PEOPLE)] for term in TERMS),
    ]
    with transaction.atomic():
        imported(project, as_csv(wide if is_wide else long, separator).encode(encoding))
        assert votes_in(project) == votes
        transaction.set_rollback(True)
