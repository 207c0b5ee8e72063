"""An economist's queue as a workbook. It holds no score, and nobody else's judgement."""

import io
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from annotation import queue
from annotation.classes import choice_names, classes_of
from annotation.core.settling import CLASSES, MALFORMED
from annotation.exports.columns import GUIDE_SHEET, WORKBOOK_HEADINGS, held_label
from annotation.exports.excel import HEADING, cell_text, new_workbook, write_cells
from annotation.exports.headings import Column
from annotation.models import Guidelines, Panelist, Vote
from annotation.outcomes import batches
from extraction.audit import audit
from extraction.contexts import latest_candidates, varied_excerpts
from extraction.core.messages import gettext_noop
from extraction.excerpts import Excerpt
from extraction.models import Term

# Of those still to do, and again of those labelled. It is weeks of work, and keeps the download quick.
MOST_TERMS = 5000
EXAMPLES, EXAMPLE_WIDTH = 3, 80
HIDDEN = (Column.KEY, Column.ANNOTATOR, Column.DOWNLOADED_AT, Column.DOWNLOADED_LABEL)
LABEL_COLUMN, FIRST_EXAMPLE = 1, 4
TINTS = {1: "#D5EFE4", 2: "#D9E8F7", 3: "#F8EBCB", 4: "#F7DDE1", MALFORMED: "#E6DFF3"}


def queue_workbook(seat: Panelist, *, with_labelled: bool) -> bytes:
    # Taken first: a label that arrives while the rows are read counts as newer than the workbook.
    now = timezone.now()
    votes = list(seat.votes.cast().order_by("-made_at", "pk")[:MOST_TERMS]) if with_labelled else []
    term_ids = list(
        dict.fromkeys([*queue.next_term_ids(seat, MOST_TERMS), *(vote.term_id for vote in votes)])
    )
    names = choice_names(seat.project)
    choices = {value: f"{value} {names[value]}" for value in CLASSES} | {MALFORMED: names[MALFORMED]}
    target = io.BytesIO()
    with new_workbook(target, now) as workbook:
        sheet = _LabelSheet(workbook, seat, choices, now)
        sheet.fill(term_ids, {vote.term_id: vote for vote in votes})
        sheet.offer(_add_guide(workbook, seat, choices), len(term_ids))
    audit(
        seat.project, seat.user, gettext_noop("Downloaded a workbook. Terms: %(count)s.", count=len(term_ids))
    )
    return target.getvalue()


class _LabelSheet:
    def __init__(self, workbook: Workbook, seat: Panelist, choices: dict[int, str], now: datetime) -> None:
        self.workbook, self.seat, self.choices, self.now = workbook, seat, choices, now
        self.sheet: Worksheet = workbook.add_worksheet(_("Terms"))
        line = {"valign": "top", "text_wrap": True, "bottom": 1, "bottom_color": "#E0DED6"}
        self.plain = workbook.add_format(line | {"font_color": "#39424E"})
        self.term = workbook.add_format(line | {"bold": True, "font_size": 12})
        self.answer = workbook.add_format(line | {"bg_color": "#FFFBEA", "align": "left"})
        self.match = workbook.add_format({"bold": True, "font_color": "#1D5A96"})
        examples = [_("Example %(number)d") % {"number": number + 1} for number in range(EXAMPLES)]
        self.header = [*map(str, WORKBOOK_HEADINGS.values()), *examples, *HIDDEN]
        for column, width in enumerate([32, 27, 10, 22, *[52] * EXAMPLES]):
            self.sheet.set_column(column, column, width)
        self.sheet.set_column(len(self.header) - len(HIDDEN), len(self.header) - 1, options={"hidden": True})
        self.sheet.freeze_panes(1, LABEL_COLUMN + 1)
        self.sheet.set_selection(1, LABEL_COLUMN, 1, LABEL_COLUMN)
        self.sheet.set_row(0, 24)
        write_cells(self.sheet, 0, self.header, workbook.add_format(HEADING))

    def fill(self, term_ids: list[int], votes: dict[int, Vote]) -> None:
        terms = {pk: term for batch in batches(term_ids) for pk, term in Term.objects.in_bulk(batch).items()}
        excerpts = varied_excerpts(latest_candidates(term_ids).values(), EXAMPLES, EXAMPLE_WIDTH)
        for row, term_id in enumerate(term_ids, 1):
            self._write(row, terms[term_id], votes.get(term_id), excerpts.get(term_id, []))

    def offer(self, choice_range: str, rows: int) -> None:
        """The drop-down takes a typed 1 to 4 as well, which is quicker; the upload names any slip."""
        labels = (1, LABEL_COLUMN, max(rows, 1), LABEL_COLUMN)
        self.sheet.data_validation(*labels, {"validate": "list", "source": choice_range, "show_error": False})
        ticks = (1, LABEL_COLUMN + 1, max(rows, 1), LABEL_COLUMN + 1)
        self.sheet.data_validation(*ticks, {"validate": "list", "source": ["x"], "show_error": False})
        for value in CLASSES:
            tint = self.workbook.add_format({"bg_color": TINTS[value]})
            rule = {"type": "text", "criteria": "begins with", "value": str(value), "format": tint}
            self.sheet.conditional_format(*labels, rule)
        # It takes in the hidden columns, so that sorting keeps a row together.
        self.sheet.autofilter(0, 0, rows, len(self.header) - 1)

    def _write(self, row: int, term: Term, vote: Vote | None, excerpts: list[Excerpt]) -> None:
        answer, held = ["", "", ""], ""
        if vote and vote.value:
            answer, held = (
                [self.choices[vote.value], "x" * vote.is_unsure, ""],
                held_label(vote.value, vote.is_unsure),
            )
        self.sheet.set_row(row, 64)
        write_cells(self.sheet, row, [term.text], self.term)
        write_cells(self.sheet, row, answer, self.answer, LABEL_COLUMN)
        kept = "" if excerpts else term.example
        write_cells(self.sheet, row, [kept, *[""] * (EXAMPLES - 1)], self.plain, FIRST_EXAMPLE)
        for column, excerpt in enumerate(excerpts, FIRST_EXAMPLE):
            self._quote(row, column, excerpt, self.plain)
        hidden = [term.key, self.seat.user.username, self.now.isoformat(), held]
        write_cells(self.sheet, row, hidden, start=FIRST_EXAMPLE + EXAMPLES)

    def _quote(self, row: int, column: int, excerpt: Excerpt, style: Format) -> None:
        # A cell of mixed type needs two pieces at least, and no empty one.
        before, after = cell_text(excerpt.before), cell_text(excerpt.after) or " "
        pieces = [*filter(None, [before]), self.match, cell_text(excerpt.match), after]
        self.sheet.write_rich_string(row, column, *pieces, style)


def _add_guide(workbook: Workbook, seat: Panelist, choices: dict[int, str]) -> str:
    """Adds the sheet that defines the classes, and returns the range that names them."""
    sheet = workbook.add_worksheet(str(GUIDE_SHEET))
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 32)
    sheet.set_column(1, 1, 100)
    text = {"text_wrap": True, "valign": "top"}
    plain = workbook.add_format(text)
    write_cells(sheet, 0, [_("Class"), _("Meaning")], workbook.add_format(HEADING))
    meanings = {each.value: each.definition for each in classes_of(seat.project)}
    meanings[MALFORMED] = _("A fragment or a slip of the extraction, whatever its meaning.")
    for row, (value, choice) in enumerate(choices.items(), 1):
        sheet.set_row(row, 34)
        write_cells(
            sheet, row, [choice], workbook.add_format(text | {"bold": True, "bg_color": TINTS[value]})
        )
        write_cells(sheet, row, [meanings[value]], plain, 1)
    guidelines = Guidelines.objects.filter(project=seat.project).values_list("text", flat=True).first()
    advice = [
        _("Pick a label for each term from the list, or just type 1, 2, 3 or 4. Leave the rest empty."),
        _("Save the file, and upload it on the page where you downloaded it. You can do so more than once."),
        *(guidelines or "").splitlines(),
    ]
    for row, line in enumerate(advice, len(choices) + 2):
        write_cells(sheet, row, [line], plain, 1)
    name = sheet.name.replace("'", "''")
    return f"='{name}'!$A$2:$A${len(choices) + 1}"
