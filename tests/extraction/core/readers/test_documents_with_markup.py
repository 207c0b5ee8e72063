import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from extraction.core.readers import limits
from tests.support.documents import BANKS, DEBT, TAX, cause, contents, read, saved, zipped

CONLLU = (
    "# text = Δημόσιο χρέος\n"
    "1\tΔημόσιο\tδημόσιος\tADJ\t_\tCase=Nom\t_\t_\t_\t_\n"
    "2\tχρέος\tχρέος\tNOUN\t_\tCase=Nom\t_\t_\t_\t_\n"
)
MENU = '<a href="/">Αρχική</a> <a href="/news">Ειδήσεις</a> <a href="/contact">Επικοινωνία</a>'


def test_markdown_loses_its_markup_code_and_front_matter():
    source = (
        "---\ntitle: Δελτίο\n---\n# Το χρέος\n\nΤο **δημόσιο** [χρέος](https://example.org) αυξήθηκε φέτος,\n"
        "ενώ η αγορά εργασίας ανακάμπτει με αργό ρυθμό.\n\n- φόροι\n- δάνεια\n\n```\nprint(1)\n```\n\n"
        "| Έτος | Έλλειμμα |\n| --- | --- |\n| 2020 | 9% |\n"
    )
    assert contents("a.md", source) == [f"Το χρέος\n{DEBT}\nφόροι\nδάνεια\nΈτος\nΈλλειμμα\n2020\n9%"]


@pytest.mark.parametrize("repeats", [1, 6])
@pytest.mark.parametrize("wrapper", ["article", "div"])
@pytest.mark.parametrize("menu", ["<nav>{}</nav>", '<div class="menu">{}</div>'])
def test_a_web_page_keeps_its_article_and_loses_its_navigation(repeats, wrapper, menu):
    paragraphs = [f"{text} ({n})" for n in range(repeats) for text in (DEBT, TAX)]
    body = "".join(f"<p>{text}</p>" for text in paragraphs).replace("δημόσιο ", "<b>δημόσιο</b>\n  ")
    page = (
        f'<html><head><meta charset="windows-1253"><title>Ιστότοπος</title><script>var a;</script></head>'
        f"<body>{menu.format(MENU)}<{wrapper}><h1>Το χρέος</h1>{body}</{wrapper}>"
        "<footer>Όροι χρήσης</footer></body></html>"
    )
    assert contents("a.html", page.encode("cp1253")) == ["\n".join(["Το χρέος", *paragraphs])]


def page_with(section):
    body = "".join(f"<p>{text} ({n})</p>" for n in range(6) for text in (DEBT, TAX))
    return f"<html><body><article><h1>Έκθεση</h1>{body}{section}<p>{TAX}</p></article></body></html>"


CAPITAL = "Το μετοχικό κεφάλαιο της εταιρείας διαιρείται σε <b>κοινές</b> ονομαστικές μετοχές."


@pytest.mark.parametrize("attribute", ["id", "class"])
@pytest.mark.parametrize(
    "name", ["share-capital", "related-parties", "social-security", "tax-authority", "trade-barriers"]
)
def test_a_section_of_prose_is_kept_whatever_it_is_called(attribute, name):
    [content] = contents(
        "a.html", page_with(f'<div {attribute}="{name}"><h2>Σημείωση</h2><p>{CAPITAL}</p></div>')
    )
    assert "Σημείωση\nΤο μετοχικό κεφάλαιο" in content


@pytest.mark.parametrize(
    "widget",
    [
        '<div class="share-box"><p>Στείλτε το μετοχικό δελτίο στους φίλους σας</p></div>',
        f'<div id="related"><h3><a href="/a">Διαβάστε ακόμη αυτό το άρθρο</a></h3><p>{CAPITAL}</p></div>',
        f'<div class="cookie-notice"><p>{CAPITAL}</p></div>',
    ],
)
def test_widgets_are_still_dropped(widget):
    assert "μετοχικό" not in contents("a.html", page_with(widget))[0]


BODY = '<div class="entry-content">' + "".join(f"<p>{DEBT} {TAX} ({n})</p>" for n in range(6)) + "</div>"


@pytest.mark.parametrize(
    "page",
    [
        f'<article><h1>Έκθεση</h1><div class="lead"><p>{CAPITAL}</p></div>{BODY}</article>',
        f'<article>{BODY}</article><article><div class="entry-content">{CAPITAL}</div></article>',
    ],
    ids=["lead", "second post"],
)
def test_prose_beside_the_main_container_is_kept(page):
    assert "Το μετοχικό κεφάλαιο της εταιρείας διαιρείται σε κοινές" in contents("a.html", page)[0]


@pytest.mark.parametrize(
    "beside",
    [
        f'<div class="sidebar"><div><p>{CAPITAL}</p></div></div>',
        f'<div><h3><a href="/a">Διαβάστε ακόμη αυτό το άρθρο</a></h3><div><p>{CAPITAL}</p></div></div>',
        f'<div class="entry-content"><p>{CAPITAL} Εκτός από αυτές…</p></div>',
        f'<div id="bottom"><p>{CAPITAL}</p></div>',
        f'<div role="dialog"><div class="entry-content">{CAPITAL}</div></div>',
    ],
    ids=["sidebar", "teaser", "opening", "unnamed", "dialog"],
)
def test_other_text_beside_it_is_dropped(beside):
    assert "μετοχικό" not in contents("a.html", f"<article>{BODY}</article>{beside}")[0]


@pytest.mark.parametrize("tag", ["acronym", "label", "o:p", "st1:place"])
def test_an_inline_tag_does_not_cut_a_sentence(tag):
    assert contents("a.html", f"<p>{DEBT.replace('χρέος', f'<{tag}>χρέος</{tag}>')}</p>") == [DEBT]


def test_an_image_parts_two_words():
    assert contents("a.html", f"<p>{DEBT.replace(' χρέος', '<img src=a>χρέος')}</p>") == [DEBT]


def test_the_items_of_a_long_list_are_not_taken_for_printed_lines():
    items = ["Τα μέτρα είναι πολλά. Αφορούν:", *(f"ενίσχυση του τομέα της ενέργειας {n}" for n in range(12))]
    items[3] += " των εγγυητών τους"
    document = docx.Document()
    for item in items:
        document.add_paragraph(item, "List Bullet")
    page = "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"
    assert contents("a.docx", saved(document)) == contents("a.html", page) == ["\n".join(items)]


def test_word_gives_body_tables_and_insertions_but_no_headers_or_deletions():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Κεφαλίδα"
    document.add_paragraph(DEBT)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = TAX, BANKS
    tracked = document.add_paragraph("Το κράτος")._p
    for change in (
        "<w:del {}><w:r><w:delText>παλιό</w:delText><w:tab/></w:r></w:del>",
        "<w:ins {}><w:r><w:noBreakHyphen/><w:t>μέλος</w:t></w:r></w:ins>",
    ):
        tracked.append(parse_xml(change.format(nsdecls("w"))))
    assert contents("a.docx", saved(document)) == [f"{DEBT}\n{TAX}\n{BANKS}\nΤο κράτος-μέλος"]


def test_a_text_box_in_word_is_read_once_and_does_not_cut_the_paragraph_around_it():
    box = f"<txbxContent><p><r><t>{TAX}</t></r></p></txbxContent>"
    drawing = f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    body = f"<document><p><r><t>{DEBT[:8]}</t>{drawing}<t>{DEBT[8:]}</t></r></p></document>"
    assert contents("a.docx", zipped({"word/document.xml": body})) == [f"{TAX}\n{DEBT}"]


def test_word_converted_from_pdf_is_unwrapped():
    prose = " ".join([DEBT, TAX, BANKS] * 4)
    document = docx.Document()
    for line in textwrap.wrap(prose, 60):
        document.add_paragraph(line)
    assert contents("a.docx", saved(document)) == [prose]


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_office_files_that_are_locked_damaged_or_inflated_are_refused(name, monkeypatch):
    assert "password" in cause(name, b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    assert "damaged" in cause(name, b"PK\x03\x04 cut short")
    assert "damaged" in cause(name, zipped({"word/document.xml": "<unclosed"}))
    monkeypatch.setattr(limits, "MAX_OFFICE_MB", 1)
    assert "unpacks to more" in cause(name, zipped({"word/document.xml": " " * 2**21}))


def test_conllu_keeps_its_tags_and_is_the_same_with_other_line_ends():
    (text,) = read("a.conllu", CONLLU)
    (windows,) = read("b.conllu", (CONLLU + "\n\n").replace("\n", "\r\n").encode("cp1253"))
    assert (text.content, text.conllu, text.digest) == ("Δημόσιο χρέος", CONLLU + "\n", windows.digest)


def test_broken_conllu_is_refused_by_line():
    assert "line 3" in cause("a.conllu", CONLLU.replace("2\tχρέος\t", "2 χρέος "))


def test_a_very_short_page_keeps_its_paragraphs_apart():
    page = f'<ul><li><a href="/">Αρχική</a></ul><h2>Φόροι</h2><p>{TAX}</p><ul><li>δάνεια<li>ομόλογα</ul>'
    assert contents("a.html", page) == [f"Φόροι\n{TAX}\nδάνεια\nομόλογα"]


def test_a_page_laid_out_as_a_table_loses_its_row_of_links_but_not_its_anchors():
    menu = MENU.replace("> <", "> | <")
    page = f'<table><tr><td>{menu}<tr><td><div><a name="1">{DEBT}</a></div>{TAX}<br><br>{BANKS}</table>'
    assert contents("a.html", page) == [f"{DEBT}\n{TAX}\n{BANKS}"]


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.md", "".join(f"{'  ' * depth}- σημείο\n" for depth in range(14)) + "\n"),
        ("a.md", f"{DEBT}\n\n```\n"),
        ("a.md", "Οι ετικέτες <title> και <script> δεν κλείνουν εδώ.\n\n"),
        ("a.html", f"<html><body><p>{DEBT}</p></body></html><p>"),
        ("a.html", f"<font size=2><p>{DEBT}</p>" * 2100 + "<p>"),
    ],
    ids=["deep list", "open fence", "tag as a word", "early end", "open fonts"],
)
def test_untidy_markup_does_not_swallow_the_rest(name, start):
    [content] = contents(name, start + TAX)
    assert content.endswith(f"\n{TAX}")


def test_a_page_that_is_too_deep_to_read_to_its_end_is_refused():
    assert "damaged" in cause("a.html", f"<div>{DEBT}" * 2100)
