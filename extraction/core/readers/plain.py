"""Plain text."""

from extraction.core.readers.characters import decode
from extraction.core.readers.paragraphs import unwrap
from extraction.core.texts import Text


def read(name: str, data: bytes) -> list[Text]:
    return [Text(name, unwrap(decode(name, data)))]
