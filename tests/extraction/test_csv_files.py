import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.csv_files import escape, unescape, write_csv


@pytest.mark.parametrize("text", ["=1+1", "+Α1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1"])
def test_no_text_starts_a_formula(text):
    assert escape(text) == f"'{text}"


def test_nor_does_one_after_a_semicolon_where_greek_excel_starts_a_cell():
    assert escape("φόρος;=1+1") == "φόρος;'=1+1"


def test_numbers_and_ordinary_text_are_left_alone():
    file = io.StringIO(newline="")
    write_csv(file, ["term", "=name", "none"], [["κράτος-μέλος; ναι", -1.5, None]])
    assert file.getvalue() == "\ufeffterm,'=name,none\r\nκράτος-μέλος; ναι,-1.5,\r\n"


@given(st.text("'=-; \t\"α", max_size=6))
def test_escaping_can_be_undone(text):
    assert unescape(escape(text)) == text
