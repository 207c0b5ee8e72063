"""Markdown, without its markup, code and front matter."""

import re

from markdown_it import MarkdownIt

from extraction.core.readers.characters import GREEK_LETTER, decode
from extraction.core.readers.markup import blocks, parse_html
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

FRONT_MATTER = re.compile(r"\A\s*---\s*\n[\w-]+:.*?\n(?:---|\.\.\.) *(?:\n|\Z)", re.DOTALL)
# Within a sentence these are words, as in "the tag <title>". As markup they would swallow all that follows.
SWALLOWING_TAG = re.compile(r"<(?=(?:title|script|style|textarea|template|noscript|xmp|plaintext)\b)", re.I)
# Past its limit, which is ten levels of a list by default, the parser drops the rest of the file.
DEEPEST_NESTING = 100


def read(name: str, data: bytes) -> list[Text]:
    source = FRONT_MATTER.sub("", "\n".join(decode(name, data).replace("\0", "").splitlines()))
    # An indented paragraph is prose here, and line breaks are kept for `tidy` to judge.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": DEEPEST_NESTING})
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.add_render_rule(
        "html_inline", lambda _renderer, tokens, at, *_: SWALLOWING_TAG.sub("&lt;", tokens[at].content)
    )
    tree = parse_html(name, parser.render(source))
    for fenced in tree.findall(".//pre"):
        if is_code(fenced.text_content()):
            fenced.clear(keep_tail=True)
    return [Text(name, tidy(blocks(tree)))]


def is_code(text: str) -> bool:
    """People also fence quotations, and a fence that is never closed runs to the end of the file."""
    return len(GREEK_LETTER.findall(text)) < len(text) / 2
