"""Whatever the bytes, a reader gives clean text or a refusal that names the file."""

import csv
import io
import json
import re
import textwrap
import unicodedata

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.core.readers import Refusal
from extraction.core.readers.paragraphs import unwrap
from extraction.core.readers.tables import read_tables
from tests.support.documents import BANKS, DEBT, TAX, pdf, printed, read, workbook, zipped


def word_file():
    document = docx.Document()
    document.add_paragraph(DEBT)
    return zipped({"word/document.xml": document.element.xml.encode()}, compression=0)


SAMPLES = {
    "a.txt": textwrap.fill(f"{DEBT} {TAX}", 40).encode("cp1253"),
    "a.md": f"# Τίτλος\n\n*{DEBT}*\n\n- {TAX}\n".encode(),
    "a.html": f"<html><body><nav>Αρχική</nav><p>{DEBT}<br>{TAX}</p></body></html>".encode(),
    "a.csv": f'id,text\n1,"{DEBT}"\n2,{TAX}\n'.encode(),
    "a.jsonl": json.dumps({"id": 1, "text": DEBT}).encode(),
    "a.conllu": "1\tχρέος\tχρέος\tNOUN\t_\tCase=Nom\t_\t_\t_\t_\n".encode(),
    "a.pdf": pdf([printed(BANKS[:30], x, 700 - 12 * row) for row in range(4) for x in (50, 300)]),
    "a.docx": word_file(),
    "a.xlsx": workbook(Texts=[["id", "text"], [1, DEBT]]),
    "a.zip": zipped({"a.txt": DEBT, "β/b.md": TAX}),
}
FRAGMENTS = [
    *'\n\r\t\0\x0c\x1f\x85\xad\u0301\u2028\ufeff ,;."-<>&#*ςΑ',
    "κεφα",
    "<p>",
    "</p>",
    "&#0;",
    "\\ud800",
    "text",
]
noise = st.binary(max_size=6) | st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join).map(str.encode)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), noise), max_size=4)
words = st.lists(st.sampled_from(f"{DEBT} {TAX} {BANKS}".split()), min_size=1, max_size=60).map(" ".join)


def assert_clean_or_refused(name, data):
    items = read(name, data)
    assert items
    for item in items:
        if isinstance(item, Refusal):
            assert name in str(item.message)
        else:
            assert unicodedata.is_normalized("NFC", item.content)
            assert all(line and line == " ".join(line.split()) for line in item.content.split("\n"))
            assert not re.search("[\0\ud800-\udfff]", item.name + item.content + item.conllu)


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=edits)
def test_a_damaged_file_gives_clean_text_or_a_refusal(name, edits):
    data = SAMPLES[name]
    for place, length, inserted in edits:
        start = int(place * len(data))
        data = data[:start] + inserted + data[start + length :]
    assert_clean_or_refused(name, data)


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.lists(noise, max_size=12).map(b"".join))
def test_noise_gives_clean_text_or_a_refusal(name, data):
    assert_clean_or_refused(name, data)


@given(words, st.integers(20, 120))
def test_unwrapping_keeps_every_word_in_order(text, width):
    assert unwrap(textwrap.fill(text, width)).split() == text.split()


cells = st.text("αβ ,;\"'\n", min_size=1, max_size=8).map(lambda text: "α" + re.sub(r"\s+", " ", text) + "ω")


@given(st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_table_that_a_spreadsheet_saves_reads_back(rows, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([["term", "label"], *rows])
    (table,) = read_tables("a.csv", buffer.getvalue().encode(), ["term"])
    assert [row.cells for row in table.rows] == rows
