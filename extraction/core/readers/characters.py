"""Bytes into characters, and characters into clean lines."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import limits

# What Greek, or English beside it, is saved in. Naming them keeps a short file from passing for Cyrillic.
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1253", "iso8859-7", "cp737", "cp869", "mac-greek", "cp1252"),
]
# Terminal colours, controls, zero-width and direction marks, stray byte-order marks and lone surrogates.
INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
UTF8_GREEK = re.compile(rb"(?:[\xce\xcf][\x80-\xbf]){6}")
# Greek that some program took for Western text: äçìüóéï, Î´Î·Î¼ÏŒ. No language writes such words.
MISREAD_GREEK = re.compile(r"[\xc0-\xfe]{6,20}|(?:[ÎÏ][^\0-\x7f]){4,10}")
GREEK_LETTER = re.compile("[Ά-ώ]")


def decode(name: str, data: bytes, encodings: Iterable[str] = ENCODINGS) -> str:
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=encodings, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise InputError(
            gettext_noop("%(name)s is not text in a known encoding. Save it again as UTF-8.", name=name)
        )
    if not encoding.lower().startswith("utf") and UTF8_GREEK.search(data):
        raise InputError(
            gettext_noop(
                "%(name)s mixes UTF-8 with another encoding, or is damaged. Save it again as UTF-8.",
                name=name,
            )
        )
    text = data.decode(encoding, errors="replace")
    check_readable(name, text)
    return text


def check_readable(name: str, text: str) -> None:
    if not GREEK_LETTER.search(text) and (misread := MISREAD_GREEK.search(text)):
        raise InputError(
            gettext_noop(
                "%(name)s has garbled letters (%(example)s). Save the original again as UTF-8.",
                name=name,
                example=clean_line(misread[0]),
            )
        )
    if max(text.count("\n"), text.count("\r")) > limits.MAX_LINES:
        raise InputError(
            gettext_noop(
                "%(name)s has more than the limit of %(limit)s lines. Split it into smaller files.",
                name=name,
                limit=limits.MAX_LINES,
            )
        )


def clean_line(line: str) -> str:
    """In NFC, with single spaces and nothing that a database or a terminal would choke on."""
    if not line.isprintable() or "  " in line:
        line = " ".join(INVISIBLE.sub("", line).split())
    if not unicodedata.is_normalized("NFC", line):
        line = unicodedata.normalize("NFC", heap_of_marks().sub(r"\1", line))
    return line.strip()


@cache
def heap_of_marks() -> re.Pattern[str]:
    """No letter has over 30 accents, and normalising a longer run takes the square of its length."""
    marks = "".join(filter(unicodedata.combining, map(chr, range(0x10000))))
    return re.compile(f"([{marks}]{{30}})[{marks}]+")
