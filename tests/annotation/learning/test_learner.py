import numpy as np
import pytest

from annotation.core.learning import likeliest_first
from annotation.core.learning_features import Columns, Features
from extraction.core.result import OCCURRENCE


def features_of(words, documents=None):
    """Candidates with the same statistics, each used once in the given document."""
    uses = np.array([(document, 0, 1) for document in documents or [0] * len(words)], OCCURRENCE)
    columns = dict.fromkeys(Columns._fields, np.ones(len(words), int)) | {
        **dict.fromkeys(["key", "text", "lemmas"], words),
        "first_occurrence": np.arange(len(words)),
    }
    return Features(Columns(**columns), uses.__getitem__)


def test_it_learns_from_parts_of_words():
    terms = ["φορολογία", "φορολογικός", "φορολόγηση", "φορολογητέος"]
    others = ["θεατρικός", "θεατής", "θεατρίνος", "θεατρολόγος"]
    words = [word for pair in zip(others, terms, strict=True) for word in pair]
    order = likeliest_first(features_of(words), {row: words[row] in terms for row in range(6)})
    assert [words[row] for row in order] == ["φορολογητέος", "θεατρολόγος"]


def test_it_learns_from_the_passages_that_candidates_share():
    features = features_of(list("αβγδεζηθ"), documents=[0, 1] * 4)
    assert likeliest_first(features, {row: row % 2 == 1 for row in range(6)}).tolist() == [7, 6]


@pytest.mark.parametrize("answers", [[], [True] * 5, [False] * 5, [True, False, False, False, True]])
def test_with_too_little_to_learn_from_the_order_is_the_runs(answers):
    order = likeliest_first(features_of(list("αβγδεζηθ")), dict(enumerate(answers)))
    assert order.tolist() == list(range(len(answers), 8))


def test_nothing_is_left_when_all_are_judged():
    assert not likeliest_first(features_of(list("αβγδεζ")), {row: row < 3 for row in range(6)}).size


def test_a_run_may_have_one_candidate():
    assert likeliest_first(features_of(["α"]), {}).tolist() == [0]


def test_the_factors_multiply_out_to_the_matrix():
    features = features_of(["δημόσιο χρέος", "χρέος", "φόρος φόρος"])
    matrix = features.rows(np.arange(3))
    weights = np.random.default_rng(0).normal(size=matrix.shape[1])
    assert features @ weights == pytest.approx(matrix @ weights, abs=1e-4)
