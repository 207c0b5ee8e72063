"""Counts the gold terms that the default method, the paper's and JATE put first.

    python -m benchmarks.ranking DATA --hits TERM_HITS --work FOLDER [--peers PYTHON]

DATA holds corpora/economic-laws, corpora/general-laws, gold/eurovoc-*.tsv and acter/DOMAIN/{texts,terms.tsv}.
ACTER needs the spaCy extra and en_core_web_sm. JATE's lists are kept in FOLDER, since they take minutes.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from rich.console import Console
from rich.table import Table

from benchmarks.peers import ENGLISH_MODEL, GREEK_MODEL, jate_command
from benchmarks.ranking_refit import refitted
from extraction.core.pipeline import extract
from extraction.core.readers import read_paths
from extraction.core.result import Method, Parameters
from extraction.core.texts import Text
from extraction.management.term_file import write_terms

ENGLISH = f"spacy:{ENGLISH_MODEL}"
GREEK_ALGORITHMS = ["cvalue", "tfidf", "combobasic"]
ENGLISH_ALGORITHMS = (
    "tfidf cvalue ncvalue attf ttf basic combobasic chi_square rake ridf weirdness termex glossex"
)
# JATE runs out of memory on whole laws.
PIECE = 2000


def read(folder: Path) -> list[Text]:
    return [text for text in read_paths([folder]) if isinstance(text, Text)]


@dataclass(frozen=True)
class Bench:
    data: Path
    hits: Path
    work: Path
    peers: Path | None

    def count(self, ranked: Path, gold: Path, *options: str) -> list[int]:
        command = [sys.executable, str(self.hits), str(ranked), str(gold), *options]
        return list(json.loads(subprocess.check_output(command)).values())

    def termsite(
        self, name: str, domain: list[Text], reference: list[Text], analyser: str
    ) -> dict[str, Path]:
        lists = {str(method): self.work / f"{name}-{method}.csv" for method in Method}
        for method, path in lists.items():
            parameters = Parameters(Method(method), analyser=analyser)
            write_terms(path, extract(domain, reference, parameters, cache=self.work / "cache").candidates)
        return lists

    def jate(
        self, name: str, texts: Path, model: str, algorithms: list[str], piece: int | None = None
    ) -> dict[str, Path]:
        folder = self.work / "jate" / name
        if self.peers and not folder.exists():
            subprocess.run(jate_command(self.peers, texts, folder, model, algorithms, piece), check=True)
        return {f"JATE {path.stem}": path for path in sorted(folder.glob("*.csv"))}

    def laws(self) -> Table:
        laws, general = self.data / "corpora/economic-laws", self.data / "corpora/general-laws"
        lists = self.termsite("laws", read(laws), read(general), "greek")
        lists |= self.jate("laws", laws, GREEK_MODEL, GREEK_ALGORITHMS, PIECE)
        golds, tops = ("economic", "other"), ("500", "2000")
        table = Table(
            "", *(f"{gold} at {top}" for gold in golds for top in tops), title="EuroVoc in the laws"
        )
        for name, path in lists.items():
            found = (
                self.count(path, self.data / f"gold/eurovoc-{gold}.tsv", "--at", *tops) for gold in golds
            )
            table.add_row(name, *(str(hits) for both in found for hits in both))
        return table

    def acter(self) -> Table:
        domains = sorted(path.parent for path in self.data.glob("acter/*/terms.tsv"))
        texts = {domain: read(domain / "texts") for domain in domains}
        held_out = refitted(texts, Parameters(analyser=ENGLISH), self.work / "cache")
        rows: dict[str, list[float]] = {}
        for domain in domains:
            ours = self.termsite(domain.name, texts[domain], [], ENGLISH)
            ours["default, fitted on the other domains"] = refit = self.work / f"{domain.name}-refitted.csv"
            write_terms(refit, held_out[domain])
            jate = self.jate(domain.name, domain / "texts", ENGLISH_MODEL, ENGLISH_ALGORITHMS.split())
            contenders = {name: [path] for name, path in ours.items()}
            if jate:
                contenders[f"JATE, best of {len(jate)}"] = list(jate.values())
            for name, paths in contenders.items():
                hits = (self.count(path, domain / "terms.tsv", "--exact", "--at", "500") for path in paths)
                rows.setdefault(name, []).append(max(hits)[0] / 500)
        table = Table("", *(domain.name for domain in domains), "mean", title="Precision at 500 on ACTER")
        for name, values in rows.items():
            table.add_row(name, *(f"{value:.3f}" for value in [*values, mean(values)]))
        return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--hits", type=Path, required=True, help="the term-hits script")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the lists and the cache")
    parser.add_argument("--peers", type=Path, help="the python of the peers' environment, to run JATE")
    bench = Bench(**vars(parser.parse_args()))
    bench.work.mkdir(parents=True, exist_ok=True)
    Console().print(bench.laws())
    Console().print(bench.acter())


if __name__ == "__main__":
    main()
