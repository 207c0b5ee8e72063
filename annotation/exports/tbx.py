"""The accepted terms as TBX-Basic (ISO 30042:2019), for translators' tools."""

import hashlib
from typing import IO

from lxml import etree

from annotation.evaluated import Entry
from annotation.exports.listing import Listing, printable
from extraction.core.messages import InputError, gettext_noop
from extraction.core.result import Kind, Pattern

NAMESPACE = "urn:iso:std:iso:30042:ed-2"
LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def write_tbx(listing: Listing, target: IO[bytes]) -> None:
    if not listing:
        raise InputError(
            gettext_noop("A TBX file needs at least one term, and none is in the chosen classes yet.")
        )
    root = etree.Element(
        f"{{{NAMESPACE}}}tbx", {"type": "TBX-Basic", "style": "dca", LANG: "en"}, {None: NAMESPACE}
    )
    description = _add(_add(root, "tbxHeader"), "fileDesc")
    _add(_add(description, "titleStmt"), "title", listing.project.name)
    _add(_add(description, "sourceDesc"), "p", listing.provenance())
    body = _add(_add(root, "text"), "body")
    for entry in listing:
        # Made from the key, so that a tool can match a later export with this one.
        concept = _add(body, "conceptEntry", id=f"c{hashlib.sha256(entry.key.encode()).hexdigest()[:16]}")
        _add(concept, "descrip", "Economics", type="subjectField")
        if note := listing.class_notes.get(entry.value):
            _add(concept, "note", note)
        _add_languages(concept, entry, listing.language)
    target.write(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _add_languages(concept: etree._Element, entry: Entry, language: str) -> None:
    section = _add(concept, "langSec", **{LANG: language})
    if entry.definition:
        _add(section, "descrip", entry.definition, type="definition")
    term = _add_term(section, entry.text, entry, "preferredTerm-admn-sts")
    if entry.example:
        group = _add(term, "descripGrp")
        _add(group, "descrip", entry.example, type="context")
        if entry.example_source:
            _add(group, "admin", entry.example_source, type="source")
    for variant in entry.variants:
        term = _add_term(section, variant.text, variant, "admittedTerm-admn-sts")
        is_acronym = variant.scores and variant.scores.kind == Kind.ACRONYM
        _add(term, "termNote", "acronym" if is_acronym else "variant", type="termType")
    if entry.english and language != "en":
        _add_term(_add(concept, "langSec", **{LANG: "en"}), entry.english, entry, "preferredTerm-admn-sts")


def _add_term(section: etree._Element, text: str, entry: Entry, status: str) -> etree._Element:
    term = _add(section, "termSec")
    _add(term, "term", text)
    is_adjective = entry.scores and entry.scores.pattern == Pattern.ADJECTIVE
    _add(term, "termNote", "adjective" if is_adjective else "noun", type="partOfSpeech")
    _add(term, "termNote", status, type="administrativeStatus")
    return term


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", attributes)
    element.text = printable(text) or None
    return element
