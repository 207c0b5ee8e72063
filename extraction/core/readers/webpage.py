"""The main text of an HTML page, without its menus, banners and comments."""

from trafilatura import bare_extraction
from trafilatura.settings import Document

from extraction.core.readers.characters import decode
from extraction.core.readers.markup import blocks, parse_html
from extraction.core.readers.paragraphs import tidy
from extraction.core.texts import Text

# Dropped first, because on a short page trafilatura falls back to every word it can find.
NAVIGATION = (
    "//nav | //aside | //footer | //menu | //header[not(ancestor::article or ancestor::main or .//h1)]"
    " | //body//*[@role='navigation' or @role='banner' or @role='contentinfo']"
    " | //*[self::ul or self::div][.//a][not(.//text()[normalize-space()][not(ancestor::a)])]"
)


def read(name: str, data: bytes) -> list[Text]:
    page = parse_html(decode(name, data))
    for element in page.xpath(NAVIGATION):
        element.drop_tree()
    # trafilatura often sets the headline aside as metadata. One that is a link is the site's name.
    headlines = [tidy(blocks(headline)) for headline in page.xpath("(//h1[not(.//a or ancestor::a)])[1]")]
    whole = tidy(blocks(page))
    document = bare_extraction(page, include_comments=False, favor_recall=True)
    content = tidy(blocks(document.body)) if isinstance(document, Document) else ""
    if content.split() == whole.split():
        return [Text(name, whole)]  # That fallback also runs the paragraphs together.
    missing = [headline for headline in headlines if headline not in content]
    return [Text(name, "\n".join([*missing, content]).strip())]
