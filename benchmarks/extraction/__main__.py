"""Times the whole command, from process start to stored run, with an empty data folder each time.

    python -m benchmarks.extraction DOMAIN REFERENCE [--peers PYTHON] [--parts PART ...]

DOMAIN and REFERENCE are folders of UTF-8 .txt files. The default method always runs, and the parts are:

    again    the same project with another λ
    paper    the paper's method
    peers    JATE on a slice, and spaCy's tagging alone on that slice; see benchmarks/peers for PYTHON
    shapes   the same words as thousands of short files, and as one file for each corpus
    tenfold  ten varied copies
    sample   the bundled sample, with the built-in reference

The last column is a row's time for each word over the first row's. For JATE it says how many times faster
Termsite is. Memory is the peak of all the command's processes together.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

import termsite
from benchmarks.extraction import corpora
from benchmarks.extraction.measuring import Cost, measure
from benchmarks.peers import jate_command, spacy_command

PARTS = ["again", "paper", "peers", "shapes", "tenfold", "sample"]
SAMPLE = Path(termsite.__file__).with_name("sample") / "texts"
SLICE_WORDS = 300_000
# In characters. JATE is no slower on pieces than on whole documents, and needs a third of the memory.
JATE_PIECE = 2000


class Benchmark:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.folders = [options.domain, options.reference]
        self.words = corpora.count_words(*self.folders)
        self.cost = self.extract(self.folders)
        print(
            f"{'':22}{'words':>11}{'seconds':>9}{'CPU s':>8}{'words/s':>10}{'peak MB':>9}{'time a word':>13}"
        )
        self.show("default method", self.words, self.cost)

    def show(self, name: str, words: int, cost: Cost) -> None:
        ratio = (cost.seconds / words) / (self.cost.seconds / self.words)
        figures = (
            f"{cost.seconds:9.2f}{cost.cpu_seconds:8.2f}{words / cost.seconds:10,.0f}{cost.megabytes:9,.0f}"
        )
        print(f"{name:22}{words:11,}{figures}{ratio:11.2f} ×", flush=True)

    def extract(self, folders: list[Path], *extra: str, again: bool = False, once: bool = False) -> Cost:
        """The median run, by time."""
        texts = [folders[0], *(["--reference", folders[1]] if folders[1:] else [])]
        command = [sys.executable, "-m", "termsite", "extract_terms", *map(str, texts)]
        costs = []
        for _ in range(1 if once else self.options.repeats):
            with empty_site(self.options.postgresql) as environment:
                if again:
                    measure(command, environment)
                costs.append(measure([*(command[:4] if again else command), *extra], environment))
        return sorted(costs)[len(costs) // 2]

    def again(self) -> None:
        self.show("again, another λ", self.words, self.extract(self.folders, "--smoothing=1", again=True))

    def paper(self) -> None:
        self.show("paper's method", self.words, self.extract(self.folders, "--method=paper"))

    def peers(self) -> None:
        texts, python = self.scratch / "slice", self.options.peers
        for folder in self.folders:
            corpora.write_openings(folder, texts, SLICE_WORDS / self.words)
        words = corpora.count_words(texts)
        jate = jate_command(python, texts, self.scratch / "jate", piece=JATE_PIECE)
        self.show("JATE", words, measure(jate))
        self.show("spaCy's tagging alone", words, measure(spacy_command(python, texts)))

    def shapes(self) -> None:
        self.reshaped("short files", corpora.write_short_files)
        self.reshaped("one file a corpus", corpora.write_one_file)

    def tenfold(self) -> None:
        self.reshaped("ten varied copies", corpora.write_varied_copies)

    def sample(self) -> None:
        self.show("bundled sample", corpora.count_words(SAMPLE), self.extract([SAMPLE]))

    def reshaped(self, name: str, write: Callable[[Path, Path], None]) -> None:
        folders = [self.scratch / name / role for role in ("domain", "reference")]
        for source, folder in zip(self.folders, folders, strict=True):
            write(source, folder)
        self.show(name, corpora.count_words(*folders), self.extract(folders, once=True))


@contextmanager
def empty_site(server: str | None) -> Iterator[dict[str, str]]:
    """The environment for a site that has no files and no tables yet."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"TERMSITE_HOME": home, "DATABASE_URL": ""}
        if not server:
            yield environment
            return
        name = f"termsite_benchmark_{os.getpid()}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            try:
                yield environment | {"DATABASE_URL": urlsplit(server)._replace(path=name).geturl()}
            finally:
                connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("domain", type=Path)
    parser.add_argument("reference", type=Path)
    parser.add_argument("--parts", nargs="*", choices=PARTS, help="default: all that can run")
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="the python that has JATE and spaCy")
    parser.add_argument("--postgresql", metavar="URL", help="make scratch databases here, in place of SQLite")
    parser.add_argument("--repeats", type=int, default=3, help="of the short runs (default: %(default)s)")
    options = parser.parse_args()
    if options.parts is None:
        options.parts = [part for part in PARTS if options.peers or part != "peers"]
    if "peers" in options.parts and not options.peers:
        parser.error("the part “peers” needs --peers")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options, Path(scratch))
        for part in options.parts:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
