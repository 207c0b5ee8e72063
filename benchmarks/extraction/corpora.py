"""A folder of texts in other sizes and shapes. Each function writes a new folder."""

import random
from collections import defaultdict
from pathlib import Path

from more_itertools import constrained_batches

# Of a copy's long words, the share swapped for others, and the share made into words that no text has.
SWAPPED, COINED = 0.1, 0.01
SHORTEST_VARIED, ENDING = 7, 3
PREFIXES = ["αντι", "υπερ", "παρα", "μετα", "προ", "υπο", "επι", "δια", "μικρο", "πολυ", "ημι", "νεο"]


def read(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))}


def count_words(*folders: Path) -> int:
    return sum(len(path.read_text("utf-8").split()) for folder in folders for path in folder.glob("*.txt"))


def write(folder: Path, texts: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")


def write_openings(source: Path, folder: Path, share: float) -> None:
    write(folder, {name: text[: int(len(text) * share)] for name, text in read(source).items()})


def write_one_file(source: Path, folder: Path) -> None:
    write(folder, {"all.txt": "\n".join(read(source).values())})


def write_short_files(source: Path, folder: Path, characters: int = 700) -> None:
    lines = (line for text in read(source).values() for line in text.splitlines(keepends=True))
    parts = constrained_batches(lines, characters, strict=False)
    # The number keeps a passage that recurs from being dropped as a duplicate.
    write(folder, {f"{number}.txt": f"{number}\n{''.join(part)}" for number, part in enumerate(parts)})


def write_varied_copies(source: Path, folder: Path, copies: int = 10) -> None:
    """Each copy has its lines in another order, new phrases and new words, so no cache can serve it."""
    chance, texts, alike = random.Random(0), read(source), defaultdict(list)
    for text in texts.values():
        for word in filter(_can_vary, text.split()):
            alike[word[-ENDING:]].append(word)

    def vary(word: str) -> str:
        if (draw := chance.random()) > SWAPPED + COINED or not _can_vary(word):
            return word
        return chance.choice(PREFIXES) + word if draw < COINED else chance.choice(alike[word[-ENDING:]])

    for copy in range(copies):
        for name, text in texts.items():
            lines = [" ".join(map(vary, line.split())) for line in text.splitlines()]
            chance.shuffle(lines)
            write(folder, {f"{copy}-{name}": "\n".join(lines)})


def _can_vary(word: str) -> bool:
    return len(word) >= SHORTEST_VARIED and word.isalpha() and word.islower()
