"""Reading single cells: labels in Greek or English, and ticks."""

import re
from collections import defaultdict

from annotation.classes import classes_of
from annotation.core.settling import CLASSES
from annotation.exports.columns import CHOICE_WORDS
from annotation.exports.headings import in_every_language, simplified
from annotation.imports.statements import shortened
from annotation.models import Choice
from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project

GREEK_STEMS = {1: "έντονα οικονομικ", 2: "οικονομικ", 3: "κυρίως μη οικονομικ", 4: "μη οικονομικ"}
NUMBERED = re.compile(r"(?:(?:class|κατηγορια|κλαση) ?)?0*([1-4])(?:[ .:)–—·-]+(\D+)|[.)])?")
# What R, pandas and people put where there is nothing.
BLANKS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
YES = {"1", "true", "yes", "y", "x", "χ", "✓", "ναι", "αληθεσ"}
NO = {"0", "false", "no", "n", "οχι", "ψευδεσ"} | BLANKS


def is_blank(cell: str) -> bool:
    return cell.lower() in BLANKS


def number_in(cell: str) -> float | None:
    try:
        return float(re.sub(r",(?=\d+$)", ".", cell))
    except ValueError:
        return None


class ChoiceReader:
    """Reads a label as a number, a name, or both. A project's own class names count too."""

    def __init__(self, project: Project) -> None:
        names = [(word, value) for value, word in CHOICE_WORDS.items()]
        names += [
            (stem + ending, value) for value, stem in GREEK_STEMS.items() for ending in ("ός", "ή", "ό")
        ]
        names += [(name, choice.value) for choice in Choice for name in in_every_language(choice.label)]
        names += [(each.name, each.value) for each in classes_of(project)]
        self.named: defaultdict[str, set[int]] = defaultdict(set)
        for name, value in names:
            self.named[simplified(name)].add(value)
        self.seen: dict[str, set[int]] = {}

    def meanings(self, cell: str) -> set[int]:
        if cell not in self.seen:
            self.seen[cell] = self._meanings(cell)
        return self.seen[cell]

    def read(self, cell: str) -> int | None:
        if is_blank(cell):
            return None
        meanings = self.meanings(cell)
        if len(meanings) > 1:
            raise InputError(
                gettext_noop("“%(cell)s” names more than one class. Write its number.", cell=shortened(cell))
            )
        if not meanings:
            raise InputError(
                gettext_noop(
                    "“%(cell)s” is not a class. Write 1, 2, 3 or 4, a class’s name, or “malformed”.",
                    cell=shortened(cell),
                )
            )
        return next(iter(meanings))

    def _meanings(self, cell: str) -> set[int]:
        if (number := number_in(cell)) is not None:
            return {value for value in CLASSES if value == number}
        numbered = NUMBERED.fullmatch(fold(cell))
        if numbered and not numbered[2]:
            return {int(numbered[1])}
        by_number = {int(numbered[1])} & self.named.get(simplified(numbered[2]), set()) if numbered else set()
        return by_number or self.named.get(simplified(cell), set())


def read_tick(cell: str) -> bool:
    if (word := fold(cell)) in YES or word in NO:
        return word in YES
    raise InputError(gettext_noop("“%(cell)s” is neither yes nor no.", cell=shortened(cell)))
