"""Trains the Greek analyser. The same data gives the same model."""

from collections.abc import Callable
from pathlib import Path

from extraction.core.analysis import Pos
from extraction.core.greek.edits import Edit
from extraction.core.greek.model import Model
from extraction.core.greek.training import vocabulary
from extraction.core.greek.training.endings import ending_rows
from extraction.core.greek.training.evidence import Evidence
from extraction.core.greek.training.function_words import shape_readings
from extraction.core.greek.training.irregular import with_irregular_nouns
from extraction.core.greek.training.ranker import Ranker, Reading
from extraction.core.greek.training.rows import Conventions, Option, Row
from extraction.core.greek.training.tags import Tag, read_treebank
from extraction.core.greek.training.usage import Usage, count_usage
from extraction.core.greek.training.verbs import VerbLemmas
from extraction.core.greek.training.weights import build_model
from extraction.core.greek.training.word_lists import WordLists, read_word_lists

TREEBANKS = ("treebanks/el_gdt-ud-train.conllu", "treebanks/el_gud-ud-train.conllu")
UNCHANGED = Edit(0, "")


def train(data: Path, spelling_list: Path, report: Callable[[str], None]) -> Model:
    report("Reading the word lists and corpora")
    lists = read_word_lists(spelling_list)
    main, other = (read_treebank(data / name) for name in TREEBANKS)
    corpora = sorted(data.glob("corpora/**/*.txt"))
    usage = count_usage((path.read_text(encoding="utf-8") for path in corpora), lists)
    forms = vocabulary.word_forms(lists, usage, (gold.spelling for s in main + other for gold in s))

    report(f"Ranking the readings of {len(forms):,} forms")
    readings = dict(Ranker(Evidence(lists, usage), main + other).readings(forms))
    rows = lexicon_rows(readings, Conventions(main, other, lists, VerbLemmas(lists)), lists, usage)

    report("Fitting the tagger")
    return build_model(rows, main, other, usage)


def lexicon_rows(
    readings: dict[str, list[Reading]], conventions: Conventions, lists: WordLists, usage: Usage
) -> dict[str, Row]:
    readings = with_irregular_nouns(readings)
    conventions.learn_lemmas(readings)
    rows = {
        form: Row(
            conventions.options(form, readings.get(form, [])), vocabulary.log_frequency(lists, usage, form)
        )
        for form in dict.fromkeys([*conventions.listed, "ό,τι", *readings])
    }
    rows = {form: row for form, row in rows.items() if row.options}
    rows |= ending_rows(rows)
    for acronym in vocabulary.acronyms(lists, usage, readings):
        rows[acronym] = Row([Option(Tag(Pos.NOUN), 1, UNCHANGED, UNCHANGED)], 0)
    for name, shape in shape_readings():
        edits = [Edit.between(name, reading.key) for reading in shape]
        rows[name] = Row([Option(r.tag, r.probability, e, e) for r, e in zip(shape, edits, strict=True)], 0)
    return rows
