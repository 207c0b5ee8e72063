"""The built-in profile of general Greek: every candidate's count under each method."""

import hashlib
import re
from pathlib import Path

import numpy as np

from extraction.core.analysers import BUILT_IN, load_language
from extraction.core.candidates.tally import Counts
from extraction.core.result import Method

CORE = Path(__file__).parent
PROFILE_PATH = CORE / "reference.npz"
# The code that decides what is counted, and under which hash.
RULES = """
    arrays english grammar keys greek/grammar candidates/word_classes candidates/phrases
    candidates/fixed_modifiers candidates/coordination candidates/spans candidates/wholeness candidates/tally
    candidates/mending
"""


def rules_version(analyser: str = BUILT_IN) -> str:
    """Changes with the analyser and with the phrase rules, but not with their layout."""
    code = "".join((CORE / f"{name}.py").read_text(encoding="utf-8") for name in RULES.split())
    rules = hashlib.sha256(re.sub(r"#.*|[\s,()]", "", code).encode()).hexdigest()[:12]
    return f"{load_language(analyser).analyser.version} rules-{rules}"


def save_profile(counts: dict[Method, Counts], path: Path) -> None:
    arrays: dict = {"version": rules_version()}
    for method, rows in counts.items():
        # Most keys are their own pair, and zeros take no room.
        columns = vars(rows) | {
            "pair": rows.pair ^ rows.key,
            "capitals": np.sign(rows.capitals).astype(np.int8),
        }
        arrays |= {f"{method}.{name}": column for name, column in columns.items()}
    np.savez_compressed(path, **arrays)


def load_profile(method: Method, path: Path = PROFILE_PATH) -> Counts:
    """M is the sum of its counts."""
    with np.load(path) as arrays:
        key, pair, count, capitals = (
            arrays[f"{method}.{name}"] for name in ("key", "pair", "count", "capitals")
        )
    return Counts(key, pair ^ key, count, capitals)


def profile_version(path: Path = PROFILE_PATH) -> str:
    with np.load(path) as arrays:
        return str(arrays["version"])
