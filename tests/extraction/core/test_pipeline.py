import numpy as np
import pytest

from extraction.core.messages import InputError
from extraction.core.parts import cuts
from extraction.core.result import Measure, Method, Stage
from extraction.core.texts import Text
from tests.support.extraction import SENTENCES, column, documents, everything, run, use_small_batches

ENGLISH = [Text("english", "The central bank raised its interest rate, and the markets fell. " * 20)]


def uses(result, texts, term):
    row = result.candidates.text.index(term)
    first, count = result.candidates.first_occurrence[row], result.candidates.occurrence_count[row]
    found = result.occurrences[first : first + count].tolist()
    return [(document, texts[document].content[start : start + length]) for document, start, length in found]


def test_occurrences_lead_back_to_the_domain_and_then_the_reference():
    domain = [
        Text("a", "Το δημόσιο χρέος αυξήθηκε.\nΜίλησε για τη βιωσιμότητα του δημόσιου χρέους."),
        Text("b", ""),
        Text("c", "📈 Τα δημόσια χρέη αυξήθηκαν."),
    ]
    reference = [Text("d", "Το νησί δεν έχει δημόσιο χρέος.")]
    result = run(domain, reference)
    assert uses(result, domain + reference, "δημόσιο χρέος") == [
        (0, "δημόσιο χρέος"),
        (0, "δημόσιου χρέους"),
        (2, "δημόσια χρέη"),
        (3, "δημόσιο χρέος"),
    ]
    counts = [
        column(result, name)["δημόσιο χρέος"]
        for name in ("domain_count", "reference_count", "document_count")
    ]
    assert counts == [3, 1, 2]


@pytest.mark.parametrize("method", Method)
def test_the_result_does_not_depend_on_how_the_texts_are_split(monkeypatch, method):
    domain = documents(5)
    whole = everything(run(domain, method=method))
    use_small_batches(monkeypatch)
    assert everything(run(domain, method=method)) == whole


@pytest.mark.parametrize("text", ["Ένα δύο. Τρία τέσσερα πέντε.\nΈξι", "α" * 50, "", "\n" * 25])
def test_cuts_cover_a_text_in_parts_of_bounded_size(text):
    parts = [text[start:stop] for start, stop in cuts(text, 12)]
    assert "".join(parts) == text
    assert max(map(len, parts)) <= 12


def test_every_measure_has_a_ranking_and_passing_candidates_come_first():
    result = run(documents(3))
    passes = result.candidates.passes
    assert set(result.rankings) == set(Measure)
    assert 0 < passes.sum() < len(passes)
    assert (
        result.rankings[Measure.RUN].tolist() == np.flatnonzero(passes).tolist() == list(range(passes.sum()))
    )
    assert all(len(set(rows)) == len(rows) for rows in result.rankings.values())


def test_progress_rises_through_the_stages_to_one(monkeypatch):
    use_small_batches(monkeypatch)
    seen = []
    run(documents(4), progress=lambda stage, done: seen.append((stage, done)))
    stages, fractions = zip(*seen, strict=True)
    assert list(dict.fromkeys(stages)) == list(Stage)
    assert list(fractions) == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert len(set(fractions)) > 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"domain": []}, "economic texts are empty"),
        ({"domain": " \n12 + 3"}, "economic texts are empty"),
        ({"domain": ENGLISH}, "economic texts are not in Greek"),
        ({"domain": "Ôï äçìüóéï ÷ñÝïò áõîÞèçêå"}, "economic texts are not in Greek"),
        ({"domain": "Δεν θα έρθω."}, "No candidate"),
        ({"reference": ENGLISH}, "general texts are not in Greek"),
        ({"reference": [Text("empty", "")]}, "general texts are empty"),
        ({"reference": [Text("verbs", "Δεν θα έρθω.")]}, "no nouns or adjectives"),
        ({"min_count": 5}, "minimum count of 5"),
        ({"min_count": 0}, "minimum count must"),
        ({"smoothing": -1}, "λ must"),
        ({"smoothing": 1e-300}, "λ must"),
        ({"smoothing": float("nan")}, "λ must"),
        ({"threshold": -1}, "threshold must"),
        ({"threshold": float("inf")}, "threshold must"),
        ({"method": "best"}, "no method"),
        ({"analyser": "latin"}, "no analyser"),
        ({"workers": 0}, "number of workers"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        run(**{"domain": SENTENCES[0]} | options)


def test_some_english_does_not_make_a_corpus_foreign():
    assert "δημόσιο χρέος" in run(documents(1) + ENGLISH).candidates.text


def test_only_a_small_corpus_gets_a_warning():
    assert ["too small a corpus for the threshold" in str(w) for w in run(documents(1), []).warnings] == [
        True
    ]
    assert run(documents(4, lines=1200), []).warnings == []


def test_a_small_reference_gets_a_warning():
    assert any("general texts are too small" in str(warning) for warning in run(documents(1)).warnings)
