"""The CSV file that `extract_terms --output` writes."""

from pathlib import Path

from django.core.management.base import CommandError

from extraction.core.result import Candidates
from extraction.csv_files import BYTE_ORDER_MARK, write_csv

TEXTS = {"term": "text", "lemmas": "lemmas", "forms": "forms"}
NUMBERS = ["domain_count", "reference_count", "rf", "llr", "score", "document_count", "length"]
HEADER = ["rank", *TEXTS, *NUMBERS, "kind"]
OTHER_FORMATS = {".json", ".ods", ".tbx", ".tsv", ".ttl", ".xls", ".xlsx", ".xml"}


def check_output(path: Path, inputs: list[Path]) -> None:
    """Fail now, not after the work. A file that is there already is left as it is."""
    if path.suffix.lower() in OTHER_FORMATS:
        raise CommandError("--output writes CSV: end its name in .csv. `export_terms` writes other formats.")
    try:
        existed, place = path.exists(), path.resolve()
        is_among_inputs = any(place.is_relative_to(Path(each).resolve()) for each in inputs)
        if is_among_inputs and path.is_file() and not _is_earlier_output(path):
            raise CommandError(f"--output would overwrite {path}, which is among the texts.")
        path.open("a").close()
        if not existed:
            place.unlink()
    except OSError as error:
        raise CommandError(f"--output {path} can't be written: {error.strerror}.") from error


def _is_earlier_output(path: Path) -> bool:
    start = (BYTE_ORDER_MARK + ",".join(HEADER)).encode()
    with path.open("rb") as file:
        return file.read(len(start)) == start


def write_terms(path: Path, candidates: Candidates) -> None:
    count = int(candidates.passes.sum())
    texts = [getattr(candidates, name)[:count] for name in TEXTS.values()]
    numbers = [getattr(candidates, name)[:count].round(6).tolist() for name in NUMBERS]
    rows = zip(range(1, count + 1), *texts, *numbers, candidates.kind[:count], strict=True)
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_csv(file, HEADER, rows)
    except OSError as error:
        raise CommandError(f"The run is stored, but {path} can't be written: {error.strerror}.") from error
