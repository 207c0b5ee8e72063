"""Finding out how a file's sheets are laid out: a row for each label, or a column for each person."""

from collections.abc import Callable
from functools import partial

from annotation.exports.columns import ABOUT_SHEET, GUIDE_SHEET, LIST_COLUMNS
from annotation.exports.headings import (
    Column,
    column_names,
    column_of,
    in_every_language,
    is_reserved,
    voter_of,
)
from annotation.imports.cells import ChoiceReader, is_blank, number_in
from annotation.imports.rows import Cells, read_long_row, read_wide_row
from annotation.imports.statements import Place, Remark, Statements, shortened
from annotation.imports.times import TimeReader
from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers.grid import Table
from extraction.core.readers.tables import read_tables
from extraction.csv_files import unescape
from extraction.models import Project

MOST_ROWS, MOST_LABELS = 1_000_000, 500_000

RowReader = Callable[[Place, Cells], None]


def read_statements(project: Project, name: str, data: bytes, owner: str = "") -> Statements:
    """`owner` gave the labels for which the file names nobody."""
    if not name.lower().endswith(".xlsx") and data.count(b"\n") > MOST_ROWS:
        raise _too_long(name)
    tables = read_tables(name, data, column_names())
    own_sheets = [ABOUT_SHEET, *in_every_language(GUIDE_SHEET)]
    with_terms = [table for table in tables if Column.TERM in map(column_of, table.header.cells)]
    if owner and not with_terms:
        raise InputError(
            gettext_noop("%(name)s isn’t your workbook. Download it above, and fill it in.", name=name)
        )
    if not with_terms:
        raise InputError(
            gettext_noop(
                "%(name)s has no column named “term”. Its first row should name the columns "
                "term, annotator and label, or term and one column for each person.",
                name=name,
            )
        )
    reader = _SheetReader(project, name, owner)
    for table in tables:
        if table in with_terms:
            reader.read(table, table.sheet if len(with_terms) > 1 else "")
        elif table.sheet not in own_sheets:
            note = gettext_noop(
                "The sheet “%(sheet)s” has no column of terms and was left out.", sheet=table.sheet
            )
            reader.found.notes.append(note)
    return reader.found


def _too_long(name: str) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s is too long: a file may have %(rows)s rows and %(labels)s labels. Split it.",
            name=name,
            rows=MOST_ROWS,
            labels=MOST_LABELS,
        )
    )


class _SheetReader:
    def __init__(self, project: Project, name: str, owner: str) -> None:
        self.name, self.owner = name, owner
        self.found = Statements()
        self.choices = ChoiceReader(project)
        self.panel = {fold(username) for username in project.panel.values_list("user__username", flat=True)}

    def read(self, table: Table, sheet: str) -> None:
        positions = self._positions(table)
        read_row = self._layout(table, positions)
        for number, cells in table.rows:
            # Files that were joined end to end repeat their header.
            if cells == table.header.cells:
                continue
            place = Place(sheet, number)
            try:
                read_row(place, Cells(cells, positions))
            except InputError as error:
                self.found.problems.append(Remark(place, error.message))
            if len(self.found.opinions) + len(self.found.problems) > MOST_LABELS:
                raise _too_long(self.name)

    def _positions(self, table: Table) -> dict[Column, int]:
        positions: dict[Column, int] = {}
        for position, heading in enumerate(table.header.cells):
            if (column := column_of(heading)) in positions:
                raise InputError(
                    gettext_noop(
                        "%(name)s has two columns for the same thing, “%(first)s” and “%(second)s”. "
                        "Remove or rename one.",
                        name=self.name,
                        first=table.header.cells[positions[column]],
                        second=heading,
                    )
                )
            if column:
                positions[column] = position
        return positions

    def _layout(self, table: Table, positions: dict[Column, int]) -> RowReader:
        label = positions.get(Column.LABEL, positions.get(Column.CLASS))
        is_list = Column.LABEL not in positions and Column.DECISION in positions
        if label is not None and (Column.ANNOTATOR in positions or (self.owner and not is_list)):
            positions[Column.LABEL] = label
            times = TimeReader(Cells(row.cells, positions).of(Column.MADE_AT) for row in table.rows)
            return partial(read_long_row, self.found, self.choices, times, self.owner)
        voters = {
            position: unescape(heading)
            for position, heading in enumerate(table.header.cells)
            if self._holds_votes(table, position, positions[Column.TERM])
        }
        if positions.keys() & {Column.LABEL, Column.ANNOTATOR} or not (voters or is_list):
            missing = "label" if Column.ANNOTATOR in positions else "annotator"
            raise InputError(
                gettext_noop(
                    "%(name)s has no column named “%(missing)s”. It needs the columns term, annotator "
                    "and label, or term and one column of labels for each person.",
                    name=self.name,
                    missing=missing,
                )
            )
        return partial(read_wide_row, self.found, self.choices, voters)

    def _holds_votes(self, table: Table, position: int, term_position: int) -> bool:
        heading = unescape(table.header.cells[position])
        person = voter_of(heading)[0]
        if person != heading or (fold(person) in self.panel and heading not in LIST_COLUMNS):
            return position != term_position
        # R and pandas put row numbers first, under no heading.
        if heading in (*LIST_COLUMNS, "length") or (not heading and position < term_position):
            return False
        filled = {row.cells[position] for row in table.rows if not is_blank(row.cells[position])}
        if is_reserved(heading):
            if filled and not column_of(heading) and all(map(self.choices.meanings, filled)):
                note = gettext_noop(
                    "The column “%(column)s” was left out. If it is a person’s, name it “%(column)s (vote)”.",
                    column=heading,
                )
                self.found.notes.append(note)
            return False
        if not filled:
            return bool(heading)
        if any(self.choices.meanings(cell) or number_in(cell) is not None for cell in filled):
            return True
        note = gettext_noop(
            "The column “%(column)s” holds no classes and was left out.", column=shortened(heading)
        )
        self.found.notes.append(note)
        return False
