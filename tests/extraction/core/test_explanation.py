from types import SimpleNamespace

from extraction.core.explanation import KINDS, PATTERNS, explain
from extraction.core.result import Method, Parameters, Pattern
from extraction.core.termhood import KIND_POINTS, PATTERN_POINTS
from tests.support.extraction import documents, run, tagged


def rows_of(found):
    return (
        SimpleNamespace(**dict(zip(vars(found), row, strict=True)))
        for row in zip(*vars(found).values(), strict=True)
    )


def accounts(method):
    rows = rows_of(run(documents(3), [], method).candidates)
    return {row.text: (row, " ".join(map(str, explain(row, Parameters(method))))) for row in rows}


def test_a_default_account_gives_the_counts_behind_the_rank():
    row, account = accounts(Method.DEFAULT)["πιστωτικά ιδρύματα"]
    assert f"complete phrase in {row.whole_count} of its {row.domain_count} uses" in account
    assert "used in 3 documents" in account
    assert f"relatives are about {round(row.word_keyness)} times commoner" in account


def test_every_pattern_and_kind_that_changes_the_score_is_explained_in_that_direction():
    for points, messages in ((PATTERN_POINTS, PATTERNS), (KIND_POINTS, KINDS)):
        for value in set(points) - {Pattern.FRAGMENT}:
            message = str(messages.get(value, ""))
            assert ("lifts" in message) == (points[value] >= 0.5), value
            assert ("lower" in message) == (points[value] <= -0.5), value


def test_a_piece_is_told_why_it_is_left_out():
    assert "only ever a piece of one longer term" in accounts(Method.DEFAULT)["εγχώριο προϊόν"][1]


def test_of_two_candidates_that_read_the_same_only_the_better_passes():
    readings = ["δείκτης//NOUN/Nom ομολόγων/ομόλογο/NOUN/Gen", "δείκτης//NOUN/Nom ομολόγων/ομόλογος/NOUN/Gen"]
    found = run([tagged(*[readings[0]] * 20, *[readings[1]] * 10)], []).candidates
    best, twin = (row for row in rows_of(found) if row.text == "δείκτης ομολόγων")
    assert (best.domain_count, best.passes, twin.passes) == (20, True, False)
    assert "reads just the same" in " ".join(map(str, explain(twin, Parameters())))


def test_the_papers_account_rests_on_the_llr_alone():
    row, account = accounts(Method.PAPER)["δημόσιο χρέος"]
    assert f"its LLR is {round(row.llr, 2)}" in account
    assert "documents" not in account


def test_an_account_says_that_a_candidate_does_not_pass_exactly_when_it_does_not():
    for method in Method:
        assert all(("does not pass" in account) != row.passes for row, account in accounts(method).values())
