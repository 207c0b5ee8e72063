"""Turning one row into opinions and rulings."""

import json
from typing import NamedTuple

from annotation.core.settling import CLASSES, MALFORMED
from annotation.exports.columns import held_label
from annotation.exports.headings import Column, simplified, voter_of
from annotation.imports.cells import ChoiceReader, is_blank, number_in, read_tick
from annotation.imports.statements import Mention, Opinion, Place, Remark, Ruling, Statements, shortened
from annotation.imports.times import TimeReader
from extraction.core.messages import InputError, Message, gettext_noop
from extraction.csv_files import unescape

TOTALS = set(map(simplified, ["total", "totals", "sum", "σύνολο", "σύνολα", "άθροισμα"]))
CLASS_IS_NOT_READ = gettext_noop(
    "The column “class” is worked out from the votes and was left out. To settle a term, fill in “decision”."
)


class Cells(NamedTuple):
    values: list[str]
    positions: dict[Column, int]

    def of(self, column: Column) -> str:
        return unescape(self.values[self.positions[column]]) if column in self.positions else ""

    def mention(self) -> Mention:
        if not self.of(Column.TERM):
            raise InputError(gettext_noop("There is a label but no term."))
        status, rank = self.of(Column.STATUS).lower(), self.of(Column.RANK)
        return Mention(self.of(Column.TERM), self.of(Column.KEY), status, rank)


class Member(NamedTuple):
    """One term of an exported row, which holds several after a merge."""

    mention: Mention
    votes: dict[str, str]
    decision: str
    reason: str


def read_long_row(
    found: Statements, choices: ChoiceReader, times: TimeReader, owner: str, place: Place, cells: Cells
) -> None:
    if _adds_up(choices, cells.of(Column.TERM), [cells.of(Column.LABEL)]):
        found.notes.append(_totals_note(place))
        return
    made_at = times.read(cells.of(Column.MADE_AT))
    if cells.of(Column.RECORD).lower() == "decision":
        value = _decided(choices, cells.of(Column.LABEL))
        found.rulings.append(Ruling(place, cells.mention(), value, cells.of(Column.REASON), made_at))
        return
    # The desk's key for a malformed term is 5, and a workbook stands in for the desk.
    is_desk_key = Column.DOWNLOADED_AT in cells.positions and number_in(cells.of(Column.LABEL)) == MALFORMED
    choice = MALFORMED if is_desk_key else choices.read(cells.of(Column.LABEL))
    is_unsure = read_tick(cells.of(Column.UNSURE)) if Column.UNSURE in cells.positions else None
    held = cells.of(Column.DOWNLOADED_LABEL)
    comment = "" if is_blank(cells.of(Column.COMMENT)) else cells.of(Column.COMMENT)
    if choice is None and not comment:
        return
    mention = cells.mention()
    if not (annotator := cells.of(Column.ANNOTATOR) or owner):
        raise InputError(gettext_noop("There is a label but no annotator."))
    found.opinions.append(
        Opinion(
            place,
            mention,
            annotator,
            choice,
            is_model=read_tick(cells.of(Column.MODEL)),
            is_unsure=is_unsure,
            is_revision=read_tick(cells.of(Column.REVISION)),
            made_at=made_at,
            downloaded_at=times.read(cells.of(Column.DOWNLOADED_AT)),
            is_untouched=choice is not None and held_label(choice, bool(is_unsure)) == held,
            comment=comment,
        )
    )


def read_wide_row(
    found: Statements, choices: ChoiceReader, voters: dict[int, str], place: Place, cells: Cells
) -> None:
    votes = [(voter, cells.values[at]) for at, voter in voters.items() if not is_blank(cells.values[at])]
    decision = cells.of(Column.DECISION)
    if not votes and is_blank(decision):
        if not is_blank(cells.of(Column.CLASS)) and CLASS_IS_NOT_READ not in found.notes:
            found.notes.append(CLASS_IS_NOT_READ)
        return
    main = cells.mention()
    if _adds_up(choices, main.text, [cell for _, cell in votes]):
        found.notes.append(_totals_note(place))
        return
    members = _members(cells.of(Column.MERGED_VOTES))
    for voter, cell in votes:
        if not voter:
            raise InputError(gettext_noop("“%(cell)s” is in a column with no name.", cell=shortened(cell)))
        # A merged row shows one vote a person. Unless it was edited, each goes back to its own term.
        own = [(each.mention, choices.read(each.votes[voter])) for each in members if voter in each.votes]
        try:
            choice = choices.read(cell)
        except InputError as error:
            found.problems.append(Remark(place._replace(column=shortened(voter)), error.message))
            continue
        name, is_model = voter_of(voter)
        for mention, value in own if choice in dict(own).values() else [(main, choice)]:
            found.opinions.append(Opinion(place, mention, name, value, is_model))
    if not is_blank(decision):
        decided = [each for each in members if each.decision]
        if decision not in [each.decision for each in decided]:
            decided = [Member(main, {}, decision, cells.of(Column.REASON))]
        found.rulings += [Ruling(place, m.mention, _decided(choices, m.decision), m.reason) for m in decided]


def _adds_up(choices: ChoiceReader, term: str, cells: list[str]) -> bool:
    """Σύνολο may be a term too, but then its cells are classes."""
    if all(map(choices.meanings, cells)):
        return False
    return simplified(term) in TOTALS and None not in map(number_in, cells)


def _totals_note(place: Place) -> Message:
    return gettext_noop("Row %(row)s holds totals and was left out.", row=place.row)


def _decided(choices: ChoiceReader, cell: str) -> int:
    value = choices.read(cell)
    if value is None or value not in (*CLASSES, MALFORMED):
        raise InputError(gettext_noop("A decision must be a class or “malformed”."))
    return value


def _members(cell: str) -> list[Member]:
    if is_blank(cell):
        return []
    try:
        return [
            Member(
                Mention(_text(each["term"]), _text(each["key"]), _text(each["status"])),
                {voter: _text(vote) for voter, vote in each["votes"].items()},
                _text(each.get("decision", "")),
                _text(each.get("decision_reason", "")),
            )
            for each in json.loads(cell)
        ]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(gettext_noop("The cell under “merged_votes” is damaged. Empty it.")) from None


def _text(value: object) -> str:
    """JSON's escapes can spell a NUL or half a surrogate pair, which no database takes."""
    return str(value).encode(errors="ignore").decode().replace("\0", "")
