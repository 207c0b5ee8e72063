"""A document as the readers hand it over."""

import hashlib
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Text:
    """`content` is in NFC with one paragraph a line. `conllu` is set when it came already tagged."""

    name: str
    content: str
    conllu: str = ""

    @cached_property
    def digest(self) -> str:
        """The same for the same document, whatever its name, encoding or line ends."""
        return hashlib.sha256((self.conllu or self.content).encode()).hexdigest()

    @cached_property
    def words(self) -> int:
        # Readers leave one space or line break between words; counting beats splitting tenfold.
        return self.content.count(" ") + self.content.count("\n") + 1 if self.content else 0
