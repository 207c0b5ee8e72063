"""DOCX: the body with its tables and text boxes, then the notes. Headers and footers are left out."""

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
UNREAD = ("{*}del", "{*}moveFrom", "{*}Fallback")


def read(name: str, data: bytes) -> list[Text]:
    parts = office_parts(name, data)
    body = [part for part in parts if BODY.fullmatch(part)]
    if not body:
        raise errors.damaged(name)
    parser = etree.XMLParser(resolve_entities=False)
    try:
        trees = [etree.fromstring(parts[part], parser) for part in (body[0], *NOTES) if part in parts]
    except etree.XMLSyntaxError as error:
        raise errors.damaged(name) from error
    return [Text(name, tidy(paragraph for tree in trees for paragraph in paragraphs(tree)))]


def paragraphs(tree: etree._Element) -> Iterator[str]:
    etree.strip_elements(tree, *UNREAD)
    # A text box's paragraphs sit inside another paragraph.
    unfinished: list[list[str]] = [[]]
    tags = [f"{{*}}{tag}" for tag in ("p", "t", *CHARACTERS)]
    for event, element in etree.iterwalk(tree, events=("start", "end"), tag=tags):
        tag = element.tag.rpartition("}")[2]
        if tag == "p" and event == "start":
            unfinished.append([])
        elif tag == "p":
            yield "".join(unfinished.pop())
        elif event == "start":
            unfinished[-1].append(CHARACTERS.get(tag) or element.text or "")
