"""Words split at a line's end: κεφα-λαίου is joined, and κράτος-μέλος keeps its hyphen."""

import re
from functools import cached_property
from itertools import pairwise

SOFT_HYPHEN = "\xad"
HYPHENS = "-‐‑−" + SOFT_HYPHEN
ACCENTED = frozenset("άέήίόύώΐΰΆΈΉΊΌΎΏ")
WORD = re.compile(r"[^\W\d_]+")
# Searched for from the hyphen, which is far quicker than from every word.
AFTER_HYPHEN = re.compile(r"-([^\W\d_]+)")
# These give the word before them a second accent: το κεφάλαιό της.
ENCLITIC = re.compile(r" (?:[μστ]ου|[μσ]ας|τ(?:ης|ους|ων|ο|α|ην?|ον|ες))\b")
# προ- και μετα-συμβατικός
CONJUNCTIONS = ("και ", "ή ", "and ", "or ")
LONGEST_WORD = 40


def is_split(line: str, following: str) -> bool:
    return line[-1] in HYPHENS and line[-2:-1].isalpha() and following[0].isalpha()


def word_before(text: str, end: int) -> str:
    words = WORD.findall(text, max(0, end - LONGEST_WORD), end)
    return words[-1] if words and text[end - 1].isalpha() else ""


class Hyphens:
    """Joins the lines of one document, whose spelling elsewhere settles the doubtful cases."""

    def __init__(self, paragraphs: list[list[str]]) -> None:
        self.paragraphs = paragraphs

    @cached_property
    def compounds(self) -> set[tuple[str, str]]:
        return {
            (word_before(line, match.start()).lower(), match[1].lower())
            for lines in self.paragraphs
            for line in lines
            if "-" in line
            for match in AFTER_HYPHEN.finditer(line)
        }

    def join(self, lines: list[str]) -> str:
        if len(lines) == 1:
            return lines[0]
        return "".join([*(self.ending(line, following) for line, following in pairwise(lines)), lines[-1]])

    def ending(self, line: str, following: str) -> str:
        """The line, ready for the following one to be added straight to it."""
        if not is_split(line, following):
            is_range = line[-1] in HYPHENS and line[-2:-1].isalnum()  # 2019-2020, COVID-19
            return line if is_range else line + " "
        if line[-1] == SOFT_HYPHEN:
            return line[:-1]
        head = word_before(line, len(line) - 1)
        if following.startswith(CONJUNCTIONS) and head.lower() in ("προ", "μετα", "υπο", "υπερ", "pre"):
            return line + " "
        return line[:-1] + "-" if self.is_compound(head, following) else line[:-1]

    def is_compound(self, head: str, following: str) -> bool:
        match = WORD.match(following)
        if not match:
            return True
        tail = match[0]
        if head.endswith("ς") or (tail[0].isupper() and not head.isupper()):
            return True
        if (head.lower(), tail.lower()) in self.compounds:
            return True
        has_two_accents = not ACCENTED.isdisjoint(head) and not ACCENTED.isdisjoint(tail)
        return has_two_accents and not ENCLITIC.match(following, match.end())
