import json

import pytest
from openpyxl import Workbook

from extraction.core.readers import limits
from extraction.core.readers.grid import Row
from extraction.core.readers.tables import read_tables
from tests.support.documents import BANKS, DEBT, TAX, cause, contents, read, saved, workbook

LABELS = [["term", "annotator", "label"], ["Άδεια, τράπεζας", "economist1", "2"], ["χρέος", "economist2", ""]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1253", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "Ετικέτες, 2025\r\n\r\n", "Exported{0}today{0}\r\n{0}{0}\r\n"])
def test_a_csv_gives_its_rows_with_the_numbers_a_spreadsheet_shows(encoding, separator, above):
    lines = [separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in LABELS]
    text = above.format(separator) + f"{lines[0]}\r\n{lines[1]}\r\n\r\n{lines[2]}\r\n{separator * 2}\r\n"
    (table,) = read_tables("a.csv", text.encode(encoding), ["Term"])
    first = above.count("\n") + 1
    assert [table.header, *table.rows] == list(map(Row, (first, first + 1, first + 3), LABELS))


def test_a_workbook_gives_whole_numbers_and_skips_titles_and_empty_columns():
    data = workbook(Empty=[], Labels=[[], [None, "Title"], [None, "term", "year"], [None, " χρέος ", 2020.0]])
    assert read_tables("a.xlsx", data) == [("Labels", (3, ["term", "year"]), [(4, ["χρέος", "2020"])])]


def test_an_error_in_a_workbook_is_read_as_it_is_shown():
    (table,) = read_tables("a.xlsx", workbook(Labels=[["term", "label"], ['a t="e" b', "#DIV/0!"]]))
    assert table.rows == [(2, ['a t="e" b', "#DIV/0!"])]


def test_a_stray_value_in_a_far_corner_is_refused_before_the_sheet_is_loaded():
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    assert "stray value" in cause("a.xlsx", saved(book))


@pytest.mark.parametrize(
    "table",
    [
        f'id,Κείμενο,notes\n1,"{DEBT}",{BANKS}\n2,{TAX},{BANKS}\n',
        f"id;story\n1;{DEBT}\n2;\n3;{TAX}\n",
        f"sep=;\nstory;id\n{DEBT};1\n{TAX};2\n",
        f"text\n{DEBT}\n{TAX}\n",
        f"story\n{DEBT}\n{TAX}\n",
        f"{DEBT}\n{TAX}\n",
        f"1;{DEBT}\n2;{TAX}\n",
        f'id,text\n1,"<p>{DEBT}</p>"\n2,{TAX.replace(" ", "&nbsp;")}\n',
    ],
)
def test_each_row_of_the_plain_text_column_is_a_document(table):
    assert contents("a.csv", table) == [DEBT, TAX]


def test_an_unclear_column_is_asked_for_and_then_used():
    table = workbook(One=[["summary", "notes"], [DEBT, TAX]], Two=[["NOTES"], [BANKS]])
    assert read("a.xlsx", table)[0].columns == {"notes": TAX, "summary": DEBT}
    assert [(text.name, text.content) for text in read("a.xlsx", table, "Notes")] == [
        ("a.xlsx/One #2", TAX),
        ("a.xlsx/Two #2", BANKS),
    ]
    assert "no column called “body”" in cause("a.xlsx", table, "body")


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (f'id,text\n1,{TAX}\n2,"{BANKS}\n3,{TAX}\n', "quotation mark in row 3"),
        (f"id,text\n1,{TAX}\n2,{DEBT}\n3,{BANKS}\n", "more cells in row 3"),
        ("id,text\n", "no text"),
        ("id\n1\n2\n", "no text"),
    ],
)
def test_a_broken_csv_is_refused_by_row(table, reason):
    assert reason in cause("a.csv", table)


def test_json_lines_give_their_text_field_wherever_it_is():
    records = [{"id": 1, "page": {"body": DEBT}}, {"page": {"body": None}}, {"page": {"body": [TAX, BANKS]}}]
    assert contents("a.jsonl", "\r\n\r\n".join(map(json.dumps, records))) == [DEBT, f"{TAX}\n{BANKS}"]


def test_broken_json_is_refused_by_line():
    assert "line 3" in cause("a.jsonl", '{"text": "a"}\n\n{"text": \n')
    assert "line 1" in cause("a.jsonl", '[{"text": "a"}, {"text": "b"}]')


@pytest.mark.parametrize(("name", "data"), [("a.csv", "text\na\nb\n"), ("a.jsonl", '"a"\n"b"\n')])
def test_too_many_rows_are_refused(name, data, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    assert "limit of 1 documents" in cause(name, data)


@pytest.mark.parametrize(
    ("limit", "row", "reason"),
    [("MAX_DOCUMENTS", "a,b", "limit of 500 rows"), ("MAX_CELLS", "a" + "," * 20, "more than 500 cells")],
)
def test_a_table_past_a_limit_is_refused_before_its_end_is_read(limit, row, reason, monkeypatch):
    monkeypatch.setattr(limits, limit, 500)
    assert reason in cause("a.csv", "id,text\n" + f"{row}\n" * 600 + '1,"unclosed')


def json_lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xlsx", workbook(one=[["text"], [DEBT], [BANKS], [DEBT]], two=[["Κείμενο"], [TAX]])),
        ("a.jsonl", json_lines({"text": DEBT}, {"text": BANKS}, {"text": DEBT}, {"content": TAX})),
    ],
)
def test_sheets_and_records_may_name_their_text_differently(name, data):
    assert contents(name, data) == [DEBT, BANKS, DEBT, TAX]


@pytest.mark.parametrize(
    ("name", "data", "first"),
    [
        ("a.csv", f'summary,text\n,"{DEBT}"\n"{TAX}",\nΣύνολο,\n', "a.csv #3"),
        ("a.xlsx", workbook(one=[["id", "text"], [1, DEBT]], two=[[TAX]]), "a.xlsx/two #1"),
    ],
)
def test_rows_with_their_text_in_another_column_are_reported(name, data, first):
    text, note = read(name, data)
    assert (text.content, note.is_partial) == (DEBT, True)
    assert f"left out: 1, starting with {first}." in str(note.message)


@pytest.mark.parametrize("body", [[DEBT, None, TAX], [{"p": DEBT}, {"p": TAX}], [[DEBT], [TAX]]])
def test_the_paragraphs_in_a_list_are_not_passed_over_for_the_title(body):
    assert contents("a.jsonl", json_lines({"title": "Το χρέος", "text": body})) == [f"{DEBT}\n{TAX}"]


def test_an_entity_alone_does_not_make_a_cell_markup():
    assert contents("a.csv", "text\nΑν x<y στον S&amp;P ο φόρος μένει.") == ["Αν x<y στον S&P ο φόρος μένει."]
