"""The main text of an HTML page, without its menus, banners and comments."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from lxml.html import HtmlElement
from trafilatura import bare_extraction
from trafilatura.settings import Document
from trafilatura.xpaths import OVERALL_DISCARD_XPATH

from extraction.core.readers.characters import clean_line, decode
from extraction.core.readers.markup import blocks, parse_html
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

# Dropped first, because on a short page trafilatura falls back to every word it can find.
NAVIGATION = (
    "//nav | //aside | //footer | //menu | //header[not(ancestor::article or ancestor::main or .//h1)]"
    " | //body//*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
BETWEEN_LINKS = "|·•>»/-\xa0 \t\r\n"
# A paragraph belongs to the main text when more than this share of its word pairs is found there.
SHARED_PAIRS = 0.6
# Names that no section of a report has, unlike share-capital, related-parties or social-security.
WIDGET = re.compile(
    r"comment(?!ary)|cookie|consent|gdpr|newsletter|subscri[bp]|footer|sidebar|widget|banner|promo|pop-?up|modal"
    r"|byline|author(?!i)|caption|(?<![a-z])ads?(?![a-z])|advert",
    re.IGNORECASE,
)
FEWEST_WORDS_OF_PROSE = 8
MOST_LINKED_SHARE = 0.1


def read(name: str, data: bytes) -> list[Text]:
    page = parse_html(name, decode(name, data))
    for element in dict.fromkeys([*page.xpath(NAVIGATION), *link_lists(page)]):
        element.drop_tree()
    for section in list(misnamed_sections(page)):
        section.attrib.pop("id", None)
        section.attrib.pop("class", None)
    paragraphs = blocks(page)
    # trafilatura often sets the headline aside as metadata. One that is a link is the site's name.
    main = [text for title in page.xpath("(//h1[not(.//a or ancestor::a)])[1]") for text in blocks(title)]
    document = bare_extraction(page, include_comments=False, favor_recall=True)
    if isinstance(document, Document):
        main += blocks(document.body)
    return [Text(name, tidy(found_in(main, paragraphs)))]


def own_text(element: HtmlElement) -> str:
    return " ".join(filter(None, [element.text, *(child.tail for child in element)]))


def link_lists(page: HtmlElement) -> Iterator[HtmlElement]:
    """The blocks that hold links and no other words. One link alone in a paragraph or cell is content."""
    linked = {inner for link in page.iter("a") for inner in link.iter()}
    worded: set[HtmlElement] = set()
    for element in page.iter():
        if element not in linked and own_text(element).strip(BETWEEN_LINKS):
            worded.update([element, *takewhile(lambda outer: outer not in worded, element.iterancestors())])
    for block in page.iter("ul", "div", "td", "p"):
        if block not in worded and len(block.findall(".//a[@href]")) > (block.tag in ("td", "p")):
            yield block


def misnamed_sections(page: HtmlElement) -> Iterator[HtmlElement]:
    """Prose with hardly a link, which trafilatura would take for a widget by its id or class."""
    words, linked, prose = Counter[HtmlElement](), Counter[HtmlElement](), set[HtmlElement]()
    for element in reversed(list(page.iter())):
        own = own_text(element).split()
        words[element] = len(own) + sum(words[child] for child in element)
        linked[element] = words[element] if element.tag == "a" else sum(linked[child] for child in element)
        ends_sentence = any(word.endswith(".") for word in own)
        if (ends_sentence and words[element] >= FEWEST_WORDS_OF_PROSE) or not prose.isdisjoint(element):
            prose.add(element)
    for element in (found for discarded in OVERALL_DISCARD_XPATH for found in discarded(page)):
        names = f"{element.get('id', '')} {element.get('class', '')}"
        if (
            element in prose
            and linked[element] <= MOST_LINKED_SHARE * words[element]
            and not WIDGET.search(names)
        ):
            yield element


def found_in(main: list[str], paragraphs: list[str]) -> Iterator[str]:
    """The page's own paragraphs, since trafilatura may run several together or drop a repeated one."""
    words = [clean_line(text).split() for text in main]
    pairs = {pair for text in words for pair in pairwise(text)}
    lone_words = {text[0] for text in words if len(text) == 1}
    is_run_together = sum(map(len, words)) >= sum(len(text.split()) for text in paragraphs)
    for paragraph in paragraphs:
        own = clean_line(paragraph).split()
        shared = sum(pair in pairs for pair in pairwise(own))
        if is_run_together or shared > SHARED_PAIRS * (len(own) - 1) or " ".join(own) in lone_words:
            yield paragraph
