"""Ranks a folder's terms with JATE, as one CSV file for each algorithm. Run it with the peers' python."""

import argparse
import csv
import tempfile
from pathlib import Path

import jate


def write_pieces(texts: Path, folder: Path, size: int) -> None:
    for path in texts.glob("*.txt"):
        text, start = path.read_text(encoding="utf-8"), 0
        while start < len(text):
            stop = text.find("\n", start + size) + 1 or len(text)
            (folder / f"{path.stem}-{start:09}.txt").write_text(text[start:stop], encoding="utf-8")
            start = stop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="a folder of UTF-8 .txt files")
    parser.add_argument("output", type=Path, help="the folder that gets ALGORITHM.csv")
    parser.add_argument("--model", required=True)
    parser.add_argument("--algorithms", nargs="+", default=["cvalue"])
    parser.add_argument(
        "--piece",
        type=int,
        help="cut documents at the line after this many characters; JATE parses 256 at once, in memory",
    )
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as pieces:
        if options.piece:
            write_pieces(options.texts, Path(pieces), options.piece)
        folder = pieces if options.piece else str(options.texts)
        results = jate.compare(folder, algorithms=options.algorithms, model=options.model, min_frequency=2)
    options.output.mkdir(parents=True, exist_ok=True)
    for algorithm, terms in results.items():
        with (options.output / f"{algorithm}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["rank", "term", "forms", "count", "score"])
            for term in terms:
                forms = "|".join(sorted(term.surface_forms))
                writer.writerow([term.rank, term.string, forms, term.frequency, term.score])


if __name__ == "__main__":
    main()
