"""Which of a web page's elements are prose, and which are links and widgets."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from lxml.html import HtmlElement
from trafilatura.xpaths import OVERALL_DISCARD_XPATH

BETWEEN_LINKS = "|·•>»/-\xa0 \t\r\n"
# Names that no section of a report has, unlike share-capital, related-parties or social-security.
WIDGET = re.compile(
    r"comment(?!ary)|cookie|consent|gdpr|newsletter|subscri[bp]|footer|sidebar|widget|banner|promo|pop-?up|modal"
    r"|byline|author(?!i)|caption|(?<![a-z])ads?(?![a-z])|advert|copyright|disclaimer|paywall",
    re.IGNORECASE,
)
FEWEST_WORDS_OF_PROSE = 8
MOST_LINKED_SHARE = 0.1
# How the opening of another article ends.
TRUNCATED = ("…", "...", "]")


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


class Prose:
    """Where a page has sentences with hardly a link."""

    def __init__(self, page: HtmlElement) -> None:
        self.words, self.linked = Counter[HtmlElement](), Counter[HtmlElement]()
        self.paragraphs: list[HtmlElement] = []
        self.holders = set[HtmlElement]()
        for element in reversed(list(page.iter())):
            own = own_text(element).split()
            words = self.words[element] = len(own) + sum(self.words[child] for child in element)
            self.linked[element] = words if element.tag == "a" else sum(map(self.linked.__getitem__, element))
            is_paragraph = words >= FEWEST_WORDS_OF_PROSE and any(word.endswith(".") for word in own)
            if is_paragraph and self.holders.isdisjoint(element):
                self.paragraphs.append(element)
            if is_paragraph or not self.holders.isdisjoint(element):
                self.holders.add(element)
        self.suspects = {found for discarded in OVERALL_DISCARD_XPATH for found in discarded(page)}

    def misnamed_sections(self) -> Iterator[HtmlElement]:
        """Those that trafilatura would take for widgets by their id or class."""
        return filter(self._is_plain, self.suspects & self.holders)

    def beside(self, is_main: Callable[[HtmlElement], bool]) -> Iterator[HtmlElement]:
        """trafilatura picks one container, and leaves out a lead above it and the posts after it."""
        main = set(filter(is_main, self.paragraphs))
        # For each element: whether it stands with no widget between it and one that holds main text.
        is_clear: dict[HtmlElement, bool] = {}
        for paragraph in main:
            for outer in takewhile(lambda outer: outer not in is_clear, paragraph.iterancestors()):
                is_clear[outer] = True
        for paragraph in self.paragraphs:
            if paragraph in main or paragraph.text_content().rstrip().endswith(TRUNCATED):
                continue
            unknown = list(takewhile(lambda outer: outer not in is_clear, paragraph.iterancestors()))
            for element in [*reversed(unknown), paragraph]:
                is_clear[element] = is_clear.get(element.getparent(), False) and self._is_plain(element)
            if is_clear[paragraph]:
                yield paragraph

    def _is_plain(self, element: HtmlElement) -> bool:
        names = f"{element.get('id', '')} {element.get('class', '')}"
        return self.linked[element] <= MOST_LINKED_SHARE * self.words[element] and not WIDGET.search(names)
