"""The CSV file that `extract_terms --output` writes."""

from pathlib import Path

from django.core.management.base import CommandError

from extraction.core.result import Candidates
from extraction.csv_files import write_csv

TEXTS = {"term": "text", "lemmas": "lemmas", "forms": "forms"}
NUMBERS = ["domain_count", "reference_count", "rf", "llr", "score", "document_count", "length"]
OTHER_FORMATS = {".json", ".ods", ".tbx", ".tsv", ".ttl", ".xls", ".xlsx", ".xml"}


def check_output(path: Path, inputs: list[Path]) -> None:
    """Fail now, not after the work. A file that is there already is left as it is."""
    if path.suffix.lower() in OTHER_FORMATS:
        raise CommandError("--output writes CSV: end its name in .csv. `export_terms` writes other formats.")
    try:
        if path.resolve() in [Path(each).resolve() for each in inputs]:
            raise CommandError(f"--output would overwrite {path}, which is among the texts.")
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.resolve().unlink()
    except OSError as error:
        raise CommandError(f"--output {path} can't be written: {error.strerror}.") from error


def write_terms(path: Path, candidates: Candidates) -> None:
    count = int(candidates.passes.sum())
    texts = [getattr(candidates, name)[:count] for name in TEXTS.values()]
    numbers = [getattr(candidates, name)[:count].round(6).tolist() for name in NUMBERS]
    rows = zip(range(1, count + 1), *texts, *numbers, candidates.kind[:count], strict=True)
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_csv(file, ["rank", *TEXTS, *NUMBERS, "kind"], rows)
    except OSError as error:
        raise CommandError(f"The run is stored, but {path} can't be written: {error.strerror}.") from error
