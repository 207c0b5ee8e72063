"""The paragraphs of an HTML tree."""

import re

from lxml import etree, html

from extraction.core.readers import errors
from extraction.core.readers.characters import INVISIBLE

# With trafilatura's own names for them: hi, ref, lb.
INLINE = frozenset(
    {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "hi", "i", "ins", "mark"}
    | {"nobr", "q", "ref", "s", "small", "span", "strong", "sub", "time", "tt", "u", "var", "wbr"}
    | {"acronym", "bdo", "data", "kbd", "label", "samp", "strike"}
)
LINE_BREAKS = ("br", "lb")
UNREAD = ("script", "style", "title", "template", "noscript", "svg")
SPACES = re.compile(r"\s+")
BLOCK_END = "\0"
# libxml2 stops where browsers read on: after </html>, and 2,048 levels deep in a <font> left open each line.
STUMBLING_TAG = re.compile(r"</(?:body|html)\s*>|</?font\b[^<>]*>", re.IGNORECASE)
# Word leaves these in the middle of sentences: <o:p>, <st1:place>.
OFFICE_TAG = re.compile(r"</?(?:o:p|st\d+:\w+)\b[^<>]*>", re.IGNORECASE)


def parse_html(name: str, text: str) -> html.HtmlElement:
    # As bytes, because lxml refuses a string that declares its own encoding.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    for unwanted in (INVISIBLE, STUMBLING_TAG, OFFICE_TAG):
        text = unwanted.sub("", text)
    tree = etree.fromstring(text.encode() + b"<p></p>", parser)
    # It stops at such an error, and would give the text up to there as if that were all.
    if parser.error_log.filter_from_fatals():
        raise errors.damaged(name)
    if tree is None:
        return html.Element("html")
    etree.strip_elements(tree, *UNREAD, with_tail=False)
    return tree


def blocks(tree: etree._Element) -> list[str]:
    """Headings, paragraphs, list items and cells, with a line break only where the markup has one."""
    pieces = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        if element.tag in LINE_BREAKS:
            pieces.append("\n" if event == "start" else "")
        elif element.tag in ("sup", "img"):
            pieces.append(" ")  # A footnote's mark or an icon parts two words, but ends no sentence.
        elif element.tag not in INLINE:
            pieces.append(BLOCK_END)
        text = element.text if event == "start" else element.tail
        if not text or (event == "end" and element is tree):
            continue
        pieces.append(text if (event, element.tag) == ("start", "pre") else SPACES.sub(" ", text))
    return "".join(pieces).split(BLOCK_END)
