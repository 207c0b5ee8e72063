"""The accepted terms as a SKOS thesaurus, in Turtle."""

from collections import defaultdict
from collections.abc import Iterable
from typing import IO
from urllib.parse import quote

from rdflib import Literal

from annotation.evaluated import Entry
from annotation.evaluated.thesaurus import broader_links
from annotation.exports.listing import Listing, printable
from extraction.core.folding import fold

PREFIXES = """\
@prefix dcterms: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def write_skos(listing: Listing, target: IO[bytes]) -> None:
    """Written concept by concept: rdflib's serialiser takes many times as long over a whole graph."""
    entries = list(listing)
    scheme = f"<urn:termsite:{listing.project.slug}>"
    names = {entry.id: f"{scheme[:-1]}:{quote(entry.key, safe='')}>" for entry in entries}
    broader = broader_links(
        {entry.id: entry.key for entry in entries},
        {entry.id: [variant.key for variant in entry.variants] for entry in entries if entry.members},
    )
    narrower = defaultdict(list)
    for term_id, head_id in broader.items():
        narrower[head_id].append(names[term_id])
    about_scheme = {
        "a": ["skos:ConceptScheme"],
        "skos:prefLabel": _literals([listing.project.name]),
        "dcterms:description": _literals([listing.provenance()], "en"),
        "skos:hasTopConcept": [name for term_id, name in names.items() if term_id not in broader],
    }
    blocks = [PREFIXES, _block(scheme, about_scheme)]
    for entry in entries:
        links = {
            "skos:inScheme": [scheme],
            "skos:topConceptOf": [] if entry.id in broader else [scheme],
            "skos:broader": [names[broader[entry.id]]] if entry.id in broader else [],
            "skos:narrower": narrower[entry.id],
            "skos:editorialNote": _literals([listing.class_notes.get(entry.value, "")]),
        }
        blocks.append(_block(names[entry.id], _wording(entry, listing.language) | links))
    target.write("\n".join(blocks).encode())


def _wording(entry: Entry, language: str) -> dict[str, list[str]]:
    # Forms that differ only in capitals or accents are one label.
    labels: dict[str, str] = {}
    for label in [entry.text, *(variant.text for variant in entry.variants), *entry.forms]:
        labels.setdefault(fold(label), label)
    return {
        "a": ["skos:Concept"],
        # A concept has one preferred label a language.
        "skos:prefLabel": _literals([entry.text], language)
        + _literals([entry.english] * (language != "en"), "en"),
        "skos:altLabel": _literals(list(labels.values())[1:], language),
        "skos:definition": _literals([entry.definition], language),
        "skos:example": _literals([entry.example], language),
        "dcterms:source": _literals([entry.example_source]),
    }


def _literals(texts: Iterable[str], language: str | None = None) -> list[str]:
    return [Literal(printable(text), lang=language).n3() for text in texts if text]


def _block(subject: str, properties: dict[str, list[str]]) -> str:
    lines = [f"{name} {', '.join(values)}" for name, values in properties.items() if values]
    return f"{subject}\n    " + " ;\n    ".join(lines) + " .\n"
