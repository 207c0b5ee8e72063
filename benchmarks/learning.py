"""How many terms learned order finds, with ACTER's gold list answering in place of an economist.

    python -m benchmarks.learning ACTER_FOLDER [--min-count N] [--cache FOLDER]

Nothing is carried from one domain to the next. The learner sees only the answers given so far.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from statistics import mean

from annotation.core.learning import likeliest_first
from annotation.core.learning_features import Columns, Features
from annotation.core.learning_pace import LABELS_A_RERANKING, TERMS_HELD
from extraction.core.pipeline import extract
from extraction.core.readers import read_paths
from extraction.core.result import Parameters, Result
from extraction.core.texts import Text

ANALYSER = "spacy:en_core_web_sm"
JUDGEMENTS = 500


def gold_matches(result: Result, gold_file: Path) -> list[set[str]]:
    """For each candidate, the gold terms among its dictionary form and attested forms."""
    with gold_file.open(encoding="utf-8-sig", newline="") as file:
        gold = {row["term"].lower() for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
    spellings = zip(result.candidates.text, result.candidates.forms, strict=True)
    return [{form.strip().lower() for form in (text, *forms.split("|"))} & gold for text, forms in spellings]


def judged_in_learned_order(result: Result, matches: list[set[str]]) -> list[int]:
    """The rows that one person judges in a learned round, at the site's own pace."""
    columns = Columns._make(getattr(result.candidates, name) for name in Columns._fields)
    features = Features(columns, result.occurrences.__getitem__)
    judged: dict[int, bool] = {}
    queue: list[int] = []
    while len(judged) < min(JUDGEMENTS, len(features)):
        likeliest = likeliest_first(features, judged)[:JUDGEMENTS].tolist()
        queue = list(dict.fromkeys(queue[:TERMS_HELD] + likeliest))
        judged |= {row: bool(matches[row]) for row in queue[:LABELS_A_RERANKING]}
        queue = queue[LABELS_A_RERANKING:]
    return list(judged)[:JUDGEMENTS]


def terms_found(matches: list[set[str]]) -> int:
    """A gold term is credited to one row only."""
    claimed: set[str] = set()
    found = 0
    for own in matches:
        found += bool(own - claimed)
        claimed |= own
    return found


def write_rows(path: Path, result: Result, rows: list[int]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        spellings = [(result.candidates.text[row], result.candidates.forms[row]) for row in rows]
        csv.writer(file).writerows([("term", "forms"), *spellings])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("acter", type=Path, help="holds a folder for each domain, with texts/ and terms.tsv")
    parser.add_argument("--min-count", type=int, default=Parameters.min_count)
    parser.add_argument("--cache", type=Path, help="keeps the analysed texts for next time")
    parser.add_argument("--output", type=Path, help="a folder for each domain's judged terms, as CSV")
    options = parser.parse_args()
    parameters = Parameters(analyser=ANALYSER, min_count=options.min_count)
    fixed, learned = [], []
    print(f"Terms in {JUDGEMENTS} judgements\n{'':8}{'run order':>12}{'learned':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        for gold_file in sorted(options.acter.glob("*/terms.tsv")):
            domain = gold_file.parent
            texts = [each for each in read_paths([domain / "texts"]) if isinstance(each, Text)]
            result = extract(texts, [], parameters, cache=options.cache or Path(scratch), workers=1)
            matches = gold_matches(result, gold_file)
            rows = judged_in_learned_order(result, matches)
            if options.output:
                write_rows(options.output / f"{domain.name}.csv", result, rows)
            fixed.append(terms_found(matches[:JUDGEMENTS]))
            learned.append(terms_found([matches[row] for row in rows]))
            print(f"{domain.name:8}{fixed[-1]:12}{learned[-1]:12}")
    if not learned:
        parser.error(f"{options.acter} has no folder with a terms.tsv")
    print(f"{'mean':8}{mean(fixed):12.1f}{mean(learned):12.1f}")


if __name__ == "__main__":
    main()
