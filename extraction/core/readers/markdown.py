"""Markdown, without its markup, code and front matter."""

import re

from lxml import etree
from markdown_it import MarkdownIt

from extraction.core.readers.characters import decode
from extraction.core.readers.markup import blocks, parse_html
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

FRONT_MATTER = re.compile(r"\A\s*---\s*\n[\w-]+:.*?\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL)


def read(name: str, data: bytes) -> list[Text]:
    source = FRONT_MATTER.sub("", "\n".join(decode(name, data).replace("\0", "").splitlines()))
    # An indented paragraph is prose here, and line breaks are kept for `tidy` to judge.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).disable("code")
    tree = parse_html(parser.render(source))
    etree.strip_elements(tree, "pre", with_tail=False)
    return [Text(name, tidy(blocks(tree)))]
