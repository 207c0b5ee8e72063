"""The tools that Termsite is compared with. They live in an environment of their own:

    micromamba create -p PEERS -c conda-forge python=3.12 pip spacy \\
        spacy-model-el_core_news_md spacy-model-en_core_web_sm
    PEERS/bin/python -m pip install "jate>=3,<4"

Each function takes that environment's python, and gives the command line to run.
"""

from collections.abc import Sequence
from pathlib import Path

GREEK_MODEL, ENGLISH_MODEL = "el_core_news_md", "en_core_web_sm"
SCRIPTS = Path(__file__).parent


def jate_command(
    python: Path,
    texts: Path,
    output: Path,
    model: str = GREEK_MODEL,
    algorithms: Sequence[str] = ("cvalue",),
    piece: int | None = None,
) -> list[str]:
    """Ranks the .txt files in `texts`, and writes `output`/ALGORITHM.csv for each algorithm."""
    options = ["--model", model, "--algorithms", *algorithms, *(["--piece", piece] if piece else [])]
    return list(map(str, [python, SCRIPTS / "rank_with_jate.py", texts, output, *options]))


def spacy_command(python: Path, texts: Path, model: str = GREEK_MODEL) -> list[str]:
    """Only tags and lemmatises the .txt files in `texts`."""
    return list(map(str, [python, SCRIPTS / "tag_with_spacy.py", texts, model]))
