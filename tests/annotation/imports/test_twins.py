"""Terms that are spelled alike."""

import pytest

from annotation.imports import RefusedFileError
from annotation.models import Round, Vote
from annotation.rounds import start_round
from tests.support.files import imported, votes_in
from tests.support.ranked import publish_ranking


def publish(project, passing, *candidates):
    """Each candidate is its text, its count and its other forms."""
    run = publish_ranking(project, [text for text, *_ in candidates], passing)
    for text, count, *forms in candidates:
        run.candidates.filter(text=text).update(domain_count=count, forms="|".join([text, *forms]))


def meant(project, text):
    imported(project, f"term,anna\n{text},1\n")
    ((term, _),) = votes_in(project)
    return term


@pytest.mark.parametrize(("twin", "typed"), [("ιδρύμα", "ΙΔΡΥΜΑ"), ("ιδρύματος", "ιδρύματος")])
def test_a_rare_twin_outside_the_list_gives_way(project, twin, typed):
    publish(project, 1, ("ίδρυμα", 900, "ιδρύματος"), (twin, 2))
    assert meant(project, typed) == "ίδρυμα"


def test_a_rare_twin_that_the_panel_was_given_is_meant_by_its_own_name(project):
    publish(project, 1, ("ίδρυμα", 900, "ιδρύματος"), ("ιδρύματος", 2))
    start_round(project, Round.Kind.CURVE, [project.terms.get(text="ιδρύματος").pk])
    assert meant(project, "ιδρύματος") == "ιδρύματος"


def test_a_common_word_outside_the_list_keeps_a_spelling_ambiguous(project):
    publish(project, 1, ("νόμος", 90), ("νομός", 30))
    with pytest.raises(RefusedFileError) as refusal:
        meant(project, "ΝΟΜΟΣ")
    assert "ambiguous" in str(refusal.value.problems[0])


def test_a_form_in_capitals_lets_no_other_accent_pass(project):
    publish(project, 1, ("νόμος", 90, "ΝΟΜΟΣ"))
    with pytest.raises(RefusedFileError):
        meant(project, "νομός")


def test_two_rows_that_read_the_same_label_the_two_terms_that_do(project):
    publish(project, 2, ("first", 9), ("second", 5))
    project.terms.update(text="φόρος", folded="φοροσ")
    content = "term,anna\nφόρος,1\nφόρος,3\n"
    imported(project, content)
    assert dict(Vote.objects.values_list("term__key", "value")) == {"first": 1, "second": 3}
    assert not imported(project, content).changes_anything


@pytest.mark.parametrize(
    ("content", "votes", "is_guess"),
    [
        ("rank,term,anna\n1,φόρος,\n2,φόρος,3\n", {"second": 3}, False),
        ("rank,term,annotator,label\n2,φόρος,anna,3\n1,φόρος,anna,1\n", {"first": 1, "second": 3}, False),
        ("term,anna\nφόρος,1\nφόρος,3\n", {"first": 1, "second": 3}, False),
        ("term,anna\nφόρος,3\n", {"first": 3}, True),
        ("rank,term,anna\n7,φόρος,3\n", {"first": 3}, True),
    ],
)
def test_a_rank_tells_such_terms_apart_and_a_guess_is_owned_up_to(project, content, votes, is_guess):
    publish(project, 2, ("first", 9), ("second", 5))
    project.terms.update(text="φόρος", folded="φοροσ")
    notes = imported(project, content).notes
    assert dict(Vote.objects.values_list("term__key", "value")) == votes
    assert ["Row 2: several terms" in str(note) for note in notes] == [True] * is_guess
