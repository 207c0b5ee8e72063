"""Scores the Greek analyser on a treebank's raw text, as written and in unaccented capitals.

python -m benchmarks.treebank GOLD.conllu [--time FOLDER...]
"""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from time import process_time

from extraction.core.analysers import BUILT_IN, load_language
from extraction.core.analysis import Analysis, Pos
from extraction.core.greek.stress import unstressed
from extraction.core.tagged import read_conllu

GREEK = load_language(BUILT_IN)


def scores(gold: Analysis, found: Analysis) -> dict[str, float]:
    """Percentages: `upos` of all tokens, the others of nouns and adjectives. A token cut wrongly is wrong."""
    rows = dict(zip(zip(found.start, found.end, strict=True), found.word, strict=True))
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for start, end, gold_row in zip(gold.start, gold.end, gold.word, strict=True):
        expected = _answers(gold, gold_row)
        given = _answers(found, rows[start, end]) if (start, end) in rows else {}
        is_nominal = expected["upos"] in (Pos.NOUN, Pos.ADJ)
        counts = {"upos": True, "lemma": is_nominal, "case": is_nominal and bool(expected["case"])}
        for measure in filter(counts.get, counts):
            total[measure] += 1
            right[measure] += int(given.get(measure) == expected[measure])
    return {measure: round(100 * right[measure] / total[measure], 2) for measure in total}


def _answers(analysis: Analysis, row: int) -> dict[str, object]:
    words = analysis.words
    return {"upos": words.pos[row], "lemma": words.lemma[row].lower(), "case": words.case[row]}


def words_a_second(folders: list[Path]) -> float:
    """Of CPU time, from loading the model on, in batches of the size that extraction uses."""
    paths = sorted(path for folder in folders for path in folder.rglob("*.txt"))
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    started = process_time()
    for at in range(0, len(text), GREEK.batch_size):
        GREEK.analyser.analyse(text[at : at + GREEK.batch_size])
    seconds = process_time() - started
    return len(text.split()) / seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--time", type=Path, nargs="+", help="folders of .txt files to time the analyser on")
    options = parser.parse_args()
    if options.time:
        print(f"{words_a_second(options.time):,.0f} words a CPU second")
    text, gold = read_conllu(options.gold.read_text(encoding="utf-8"))
    # The analyser has to find the sentences itself.
    text = text.replace("\n", " ")
    print("as written:", scores(gold, GREEK.analyser.analyse(text)))
    print("in capitals:", scores(gold, GREEK.analyser.analyse(unstressed(text).upper())))


if __name__ == "__main__":
    main()
