"""DOCX: the body with its tables and text boxes, then the notes. Headers and footers are left out."""

import io
import re
from collections.abc import Iterator

from lxml import etree

from extraction.core.readers import errors
from extraction.core.readers.archive import office_parts
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

BODY = re.compile(r"word/document\d*\.xml")
NOTES = ("word/footnotes.xml", "word/endnotes.xml")
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, and the second copy of a text box that is kept for old versions of Word.
UNREAD = ("del", "moveFrom", "Fallback")


def read(name: str, data: bytes) -> list[Text]:
    parts = office_parts(name, data)
    body = [part for part in parts if BODY.fullmatch(part)]
    if not body:
        raise errors.damaged(name)
    sources = [parts[part] for part in (body[0], *NOTES) if part in parts]
    try:
        return [Text(name, tidy(paragraph for xml in sources for paragraph in paragraphs(xml)))]
    except etree.XMLSyntaxError as error:
        raise errors.damaged(name) from error


def paragraphs(xml: bytes) -> Iterator[str]:
    """Each is let go once it is read, since a whole tree takes twenty times the memory of its XML."""
    # A text box's paragraphs sit inside another paragraph.
    unfinished: list[list[str]] = [[]]
    unread = 0
    tags = [f"{{*}}{tag}" for tag in ("p", "tr", "t", *CHARACTERS, *UNREAD)]
    for event, element in etree.iterparse(
        io.BytesIO(xml), ("start", "end"), tag=tags, resolve_entities=False
    ):
        tag = element.tag.rpartition("}")[2]
        if tag in UNREAD:
            unread += 1 if event == "start" else -1
        elif unread:
            continue
        elif event == "start":
            unfinished += [[]] if tag == "p" else []
        elif tag in ("p", "tr"):
            if tag == "p":
                yield "".join(unfinished.pop())
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
        else:
            unfinished[-1].append(CHARACTERS.get(tag) or element.text or "")
