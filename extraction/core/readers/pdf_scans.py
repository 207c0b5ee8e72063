"""Telling which pages of a PDF are only pictures of text."""

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from more_itertools import consecutive_groups

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers.errors import Refusal
from extraction.core.readers.pdf_columns import Piece

# A scanned page may still carry a digital signature's stamp or a bar code as text.
LONGEST_STAMP = 200
# More than a logo takes, and less than a scan that is pasted between wide margins.
PICTURED_SHARE = 0.3
RANGES_NAMED = 10


def is_pictured(page: pdfium.PdfPage) -> bool:
    """Some scanners cut a page into strips, so the pictures' areas are added up."""
    boxes = set()
    for each in page.get_objects():
        # What is drawn inside a group is measured in the group's own units.
        if each.level == 0:
            outermost = each
        if each.type == raw.FPDF_PAGEOBJ_IMAGE:
            boxes.add(outermost.get_bounds())
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > PICTURED_SHARE * page.get_width() * page.get_height())


def check_for_scans(name: str, pages: list[list[Piece]], pictured: list[int]) -> list[Refusal]:
    """Refuse a scan, or tell of the scanned pages among others. `pictured` holds page numbers."""
    lengths = [sum(len(piece.text) for piece in page) for page in pages]
    scanned = [number for number in pictured if lengths[number - 1] < LONGEST_STAMP]
    if not scanned:
        return []
    if sum(lengths) - sum(lengths[number - 1] for number in scanned) < LONGEST_STAMP:
        raise InputError(
            gettext_noop(
                "%(name)s is a scan, with pictures of pages and no text. "
                "Put it through text recognition (OCR) first.",
                name=name,
            )
        )
    message = gettext_noop(
        "In %(name)s, Termsite can't read pages that are scans or pictures: %(count)s of %(total)s "
        "(p. %(pages)s). If they hold text, put the file through text recognition (OCR) and replace it.",
        name=name,
        count=len(scanned),
        total=len(pages),
        pages=as_ranges(scanned),
    )
    return [Refusal(name, message, is_partial=True)]


def as_ranges(numbers: list[int]) -> str:
    runs = map(list, consecutive_groups(numbers))
    ranges = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(ranges[:RANGES_NAMED]) + ("…" if len(ranges) > RANGES_NAMED else "")
