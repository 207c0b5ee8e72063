"""Any sequence of tags, however ungrammatical, must give sound candidates."""

from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.core import keys
from extraction.core.result import Method
from extraction.core.texts import Text
from tests.support.extraction import column, run, tagged

WORDS = ["φόρος//NOUN", "αξία//NOUN", "μέλος//NOUN", "Ελλάδα//PROPN", "νέος//ADJ", "άμεσος//ADJ"]
CONTENT = [f"{word}/{case}" for case in ("Nom", "Gen") for word in WORDS]
OTHER = [
    *("του/ο/DET/Gen", "το/ο/DET/Nom", "και//CCONJ", ",//PUNCT", ",//PUNCT", "και//CCONJ", "μη//PART"),
    *("προ//ADP", "επί//ADP", "πολύ//ADV", "5//NUM", "είναι//AUX", "«//PUNCT", "|//SYM", "a+b//X"),
    *("fund//X", "ΦΠΑ//NOUN", "άρθρο//NOUN/Nom"),
]
ANCHOR = "δασμός//NOUN/Nom"
sentences = st.lists(
    st.lists(st.sampled_from(CONTENT * 2 + OTHER), min_size=1, max_size=14).map(" ".join), max_size=6
)
REFERENCE = [tagged(ANCHOR)]


def check_soundness(result, text):
    found = result.candidates
    assert len(set(found.key)) == len(found.key)
    assert found.domain_count.sum() == result.domain_total
    assert (found.standalone_count <= found.domain_count).all()
    assert (found.enclosed_count <= found.domain_count).all()
    for row, key in enumerate(found.key):
        groups = keys.parse(key)
        assert " ".join(map(str, groups)) == key
        assert len(key) <= keys.MAX_KEY_LENGTH
        assert sum(bool(group.noun) + len(group.adjectives) for group in groups) == found.length[row] <= 5
        assert all(list(group.adjectives) == sorted(group.adjectives) for group in groups)
        assert found.text[row].strip()
        uses = result.occurrences[found.first_occurrence[row] :][: found.domain_count[row]].tolist()
        assert all(document == 0 and "\n" not in text.content[at : at + size] for document, at, size in uses)


@settings(max_examples=150)
@given(sentences, st.sampled_from(Method))
def test_any_tags_give_sound_candidates(sentences, method):
    text = tagged(*sentences, *[ANCHOR] * 20)
    check_soundness(run([text], REFERENCE, method), text)


@given(sentences)
def test_the_default_method_leaves_no_adjective_without_its_noun(sentences):
    result = run([tagged(*sentences, *[ANCHOR] * 20)], REFERENCE)
    assert all(group.noun for key in result.candidates.key for group in keys.parse(key))


@given(sentences, st.sampled_from(Method))
def test_the_order_of_sentences_changes_no_count(sentences, method):
    forwards, backwards = (
        run([tagged(*order, *[ANCHOR] * 20)], REFERENCE, method) for order in (sentences, sentences[::-1])
    )
    assert column(forwards, by="key") == column(backwards, by="key")
    assert forwards.candidates.text == backwards.candidates.text


@given(
    st.lists(
        st.lists(st.sampled_from(["φόρος", "αξία", "τόκος", "δάνειο"]), min_size=1, max_size=7), min_size=1
    )
)
def test_the_papers_counts_equal_a_count_by_hand(chains):
    expected = Counter(tuple(sorted(gram)) for chain in chains for gram in [*zip(chain), *pairwise(chain)])
    text = tagged(*(" ".join(f"{word}//NOUN/Gen" for word in chain) for chain in chains))
    counts = column(run([text], REFERENCE, Method.PAPER), by="lemmas")
    assert {tuple(sorted(lemmas.split())): count for lemmas, count in counts.items()} == expected


@given(st.text("αβγοςέή ΑΈΣ.,-'|+:~«»\n\u00adAa1/²İß", max_size=120), st.sampled_from(Method))
def test_any_characters_give_sound_candidates(noise, method):
    text = Text("noise", noise + "\nΟ φόρος αυξήθηκε." * 20)
    check_soundness(run([text], REFERENCE, method), text)
