import pytest

from extraction.core.expressions import keys_of
from extraction.core.messages import InputError
from extraction.core.result import Method
from extraction.core.texts import Text
from tests.support.extraction import column, run

spacy = pytest.importorskip("spacy", reason="needs the spacy extra")

TAGS = {
    "NOUN": "wind turbine blade angle attack time rotor energy",
    "ADJ": "axial radial aerodynamic",
    "DET": "the a",
    "ADP": "of in",
    "CCONJ": "and",
    "VERB": "turns has bladed",
    "PUNCT": ". -",
}


def save_pipeline(folder, language):
    """A tagger that is a look-up table."""
    pipeline = spacy.blank(language)
    ruler = pipeline.add_pipe("attribute_ruler")
    for pos, words in TAGS.items():
        for word in words.split():
            ruler.add([[{"LOWER": word}]], {"POS": pos, "LEMMA": word})
            if pos == "NOUN":
                ruler.add([[{"LOWER": word + "s"}]], {"POS": pos, "LEMMA": word, "MORPH": "Number=Plur"})
    pipeline.to_disk(folder)
    return f"spacy:{folder}"


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return save_pipeline(tmp_path_factory.mktemp("english"), "en")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The wind turbine blade turns.", {"wind turbine", "turbine blade", "wind turbine blade"}),
        ("It has the angle of attack.", {"angle of attack"}),
        ("It has energy in time.", set()),
        ("The two-bladed rotor turns.", {"two-bladed rotor"}),
        ("It has axial and radial blades.", {"axial blades", "radial blades"}),
        ("The wind\nturbine turns.", set()),
    ],
)
def test_english_phrases(english, text, expected):
    assert {term for term in run(text, [], analyser=english).candidates.text if " " in term} == expected


def test_an_english_term_keeps_its_own_capitals_but_not_a_titles(english):
    text = "It has the Axial blade.\nWind Turbines\nThe wind turbine turns."
    assert {"Axial blade", "wind turbine"} <= set(run(text, [], analyser=english).candidates.text)


def test_inflections_meet_under_a_key_with_the_head_first(english):
    result = run("Wind turbines turn.\n\n  The wind turbine turns.", [], analyser=english)
    assert column(result, by="key")["turbine+wind"] == column(result)["wind turbine"] == 2
    assert keys_of(["wind turbines", "the angle of attack"], english) == ["turbine+wind", "angle of:attack"]


@pytest.mark.parametrize("method", Method)
def test_word_frequencies_serve_when_there_is_no_reference(english, method):
    result = run("The rotor has time.\n" * 9, [], method, analyser=english)
    counts = column(result, "reference_count")
    assert result.candidates.text == ["rotor", "time"]
    assert counts["time"] > 100 * counts["rotor"] > 0


def test_reference_texts_take_the_place_of_word_frequencies(english):
    result = run("The rotor has time.", [Text("reference", "The rotor turns.")], analyser=english)
    assert column(result, "reference_count") == {"rotor": 1, "time": 0}


def test_a_language_that_wordfreq_lacks_needs_a_reference(tmp_path):
    with pytest.raises(InputError, match="no word frequencies for the language “xx”"):
        run("The rotor turns.", [], analyser=save_pipeline(tmp_path, "xx"))


def test_a_missing_model_is_named():
    with pytest.raises(InputError, match="“no_such_model” is not installed"):
        run("The rotor turns.", analyser="spacy:no_such_model")
