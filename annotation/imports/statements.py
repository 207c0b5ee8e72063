"""What a label file says, and what can be wrong with it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from extraction.core.messages import InputError, Message, gettext_noop


class Place(NamedTuple):
    # Empty when the file has one sheet of labels.
    sheet: str
    row: int
    # Given where a row holds several people's labels.
    column: str = ""

    @property
    def message(self) -> Message:
        if self.sheet and self.column:
            return gettext_noop("Sheet “%(sheet)s”, row %(row)s, column “%(column)s”", **self._asdict())
        if self.column:
            return gettext_noop("Row %(row)s, column “%(column)s”", row=self.row, column=self.column)
        if self.sheet:
            return gettext_noop("Sheet “%(sheet)s”, row %(row)s", sheet=self.sheet, row=self.row)
        return gettext_noop("Row %(row)s", row=self.row)


class Remark(NamedTuple):
    place: Place
    message: Message

    def __str__(self) -> str:
        return f"{self.place.message}: {self.message}"


class RefusedFileError(InputError):
    """Rows that must be put right before any is imported."""

    def __init__(self, name: str, problems: list[Remark]) -> None:
        super().__init__(
            gettext_noop("Nothing was imported from %(name)s. Put these rows right and try again.", name=name)
        )
        # One bad term in a row of three votes is one problem.
        self.problems = sorted({str(each): each for each in problems}.values(), key=lambda each: each.place)


class Mention(NamedTuple):
    """A term as a file names it. Termsite's own files add its key, status and rank."""

    text: str
    key: str = ""
    status: str = ""
    rank: str = ""


@dataclass(slots=True)
class Opinion:
    place: Place
    mention: Mention
    annotator: str
    # Empty in a row that only comments.
    choice: int | None
    is_model: bool = False
    # Empty when the file has no such column.
    is_unsure: bool | None = None
    is_revision: bool = False
    made_at: datetime | None = None
    # A workbook's row: it knows of no label made after this.
    downloaded_at: datetime | None = None
    # A workbook's row that says what it said when it was downloaded.
    is_untouched: bool = False
    comment: str = ""


class Ruling(NamedTuple):
    place: Place
    mention: Mention
    value: int
    reason: str
    made_at: datetime | None = None


@dataclass
class Statements:
    opinions: list[Opinion] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    # Columns and sheets that were passed over.
    notes: list[Message] = field(default_factory=list)


def shortened(cell: str) -> str:
    """A cell as a message quotes it."""
    cell = " ".join(cell.split())
    return cell if len(cell) <= 80 else cell[:79] + "…"
