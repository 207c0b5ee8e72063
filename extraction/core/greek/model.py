"""The trained model: plain arrays in one file."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODEL_PATH = Path(__file__).with_name("model.npz")
ENCODING = "iso8859_7"
LONGEST_NAME = 26
# Scores are whole numbers, so that their sums are the same in any order. This many make one nat.
SCALE = 64


@dataclass(frozen=True)
class Model:
    """A lexicon, whose rows have readings, and the weights that choose among a token's readings."""

    # Each row's name: a word form, or a class of forms (see `lexicon`). Sorted by folded spelling.
    names: NDArray[np.bytes_]
    frequency: NDArray[np.int16]  # a logarithm, in the unit of the scores
    traits: NDArray[np.int16]  # one line for each field of `context.Traits`
    reading_count: NDArray[np.uint8]
    # The rows' readings, end to end, each row's best first.
    tag: NDArray[np.int16]  # a line of `tags`
    score: NDArray[np.int16]
    key_edit: NDArray[np.uint16]  # a place in `edits`
    lemma_edit: NDArray[np.uint16]
    edits: NDArray[np.bytes_]
    tags: NDArray[np.uint8]  # part of speech, case, gender, number, and whether it is a participle
    transitions: NDArray[np.int16]  # from tag to tag
    cue_line: NDArray[np.uint16]  # for each cue of `context`, its line of `weights`
    weights: NDArray[np.int16]

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **vars(self))


@cache
def load_model(path: Path = MODEL_PATH) -> Model:
    with np.load(path) as arrays:
        return Model(**{field.name: arrays[field.name] for field in fields(Model)})
