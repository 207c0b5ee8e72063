"""The main text of an HTML page, without its menus, banners and comments."""

from itertools import pairwise

from trafilatura import bare_extraction
from trafilatura.settings import Document

from extraction.core.readers.characters import clean_line, decode
from extraction.core.readers.markup import blocks, parse_html
from extraction.core.readers.page_parts import Prose, link_lists
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

# Dropped first, because on a short page trafilatura falls back to every word it can find.
NAVIGATION = (
    "//nav | //aside | //footer | //menu | //header[not(ancestor::article or ancestor::main or .//h1)]"
    " | //body//*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
# trafilatura's second opinion takes memory by the square of the depth.
TOO_DEEP = "/*" * 200
# A paragraph belongs to the main text when more than this share of its word pairs is found there.
SHARED_PAIRS = 0.6


def read(name: str, data: bytes) -> list[Text]:
    page = parse_html(name, decode(name, data))
    for element in dict.fromkeys([*page.xpath(NAVIGATION), *link_lists(page)]):
        element.drop_tree()
    prose = Prose(page)
    for section in list(prose.misnamed_sections()):
        section.attrib.pop("id", None)
        section.attrib.pop("class", None)
    paragraphs, main = blocks(page), MainText()
    # trafilatura often sets the headline aside as metadata. One that is a link is the site's name.
    for title in page.xpath("(//h1[not(.//a or ancestor::a)])[1]"):
        main.add(blocks(title))
    document = bare_extraction(
        page, include_comments=False, favor_recall=True, fast=bool(page.xpath(TOO_DEEP))
    )
    if isinstance(document, Document):
        main.add(blocks(document.body))
    is_run_together = main.words >= sum(len(text.split()) for text in paragraphs)
    for element in list(prose.beside(lambda paragraph: main.holds(" ".join(blocks(paragraph))))):
        main.add(blocks(element))
    return [Text(name, tidy(paragraphs if is_run_together else filter(main.holds, paragraphs)))]


class MainText:
    """Knows the page's own paragraphs, though trafilatura may run several together or drop a repeated one."""

    def __init__(self) -> None:
        self.pairs: set[tuple[str, str]] = set()
        self.lone_words: set[str] = set()
        self.words = 0

    def add(self, texts: list[str]) -> None:
        for words in (clean_line(text).split() for text in texts):
            self.pairs.update(pairwise(words))
            self.lone_words.update(words if len(words) == 1 else ())
            self.words += len(words)

    def holds(self, paragraph: str) -> bool:
        own = clean_line(paragraph).split()
        shared = sum(pair in self.pairs for pair in pairwise(own))
        return shared > SHARED_PAIRS * (len(own) - 1) or " ".join(own) in self.lone_words
