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
HEADLINES = ("h1", "h2")
NO_PROSE = ("form", "dialog", "video", "audio", "iframe", "textarea", "select", "figcaption")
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
        self.page = page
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
        holders: set[HtmlElement] = set()
        for paragraph in main:
            holders.update(list(takewhile(lambda outer: outer not in holders, paragraph.iterancestors())))
        # For each element: the nearest container with a name, and whether a widget parts it from the text.
        container: dict[HtmlElement | None, tuple[str, str]] = {None: ("", "")}
        is_apart: dict[HtmlElement | None, bool] = {None: True}
        for element in self.page.iter():
            outer, name = element.getparent(), element.get("class", "")
            container[element] = (element.tag, name) if name or element.tag == "article" else container[outer]
            is_apart[element] = element not in holders and (is_apart[outer] or self._is_widget(element))
        alike = {container[each] for each in main if container[each][0] not in ("", "html", "body")}
        lead = self._lead(main)
        for paragraph in self.paragraphs:
            is_whole = not paragraph.text_content().rstrip().endswith(TRUNCATED)
            if (paragraph in lead or container[paragraph] in alike) and is_whole and not is_apart[paragraph]:
                yield paragraph

    def _lead(self, main: set[HtmlElement]) -> set[HtmlElement]:
        """What stands between the headline and the main text."""
        before = list(takewhile(lambda element: element not in main, self.page.iter()))
        headlines = [
            (element.tag == "h1", at) for at, element in enumerate(before) if element.tag in HEADLINES
        ]
        return set(before[max(headlines)[1] :]) if headlines else set()

    def _is_widget(self, element: HtmlElement) -> bool:
        is_hidden = "hidden" in element.attrib or element.get("role") in ("dialog", "complementary")
        return element.tag in NO_PROSE or is_hidden or element in self.suspects or not self._is_plain(element)

    def _is_plain(self, element: HtmlElement) -> bool:
        names = f"{element.get('id', '')} {element.get('class', '')}"
        return self.linked[element] <= MOST_LINKED_SHARE * self.words[element] and not WIDGET.search(names)
