"""The evaluated list as rows, for CSV and XLSX, and as JSON."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

from annotation.classes import classes_of
from annotation.evaluated import Entry
from annotation.exports.columns import AFTER_VOTES, BEFORE_VOTES, written
from annotation.exports.headings import vote_heading
from annotation.exports.listing import Listing
from extraction import csv_files

# Scores get four decimals. Scaling is several times quicker than round(score, 4).
SCALE = 10_000
as_json = json.JSONEncoder(ensure_ascii=False).encode


def header(listing: Listing) -> list[str]:
    return [*BEFORE_VOTES, *map(vote_heading, listing.panel), *AFTER_VOTES]


def rows(listing: Listing) -> Iterator[tuple]:
    voters = {panelist.pk: vote_heading(panelist) for panelist in listing.panel}
    run = listing.run.number if listing.run else None
    no_votes = [None] * len(voters)
    for entry in listing:
        votes = [written(entry.votes.get(voter)) for voter in voters] if entry.votes else no_votes
        yield (*_before_votes(entry), *votes, *_after_votes(entry, voters), run)


def write_rows(target: IO[bytes], names: Sequence[str], records: Iterable[tuple]) -> None:
    text = io.TextIOWrapper(target, "utf-8", newline="")
    csv_files.write_csv(text, names, records)
    text.detach()


def write_csv(listing: Listing, target: IO[bytes]) -> None:
    write_rows(target, header(listing), rows(listing))


def write_json(listing: Listing, target: IO[bytes]) -> None:
    """A term to a line."""
    voters = {panelist.pk: str(panelist) for panelist in listing.panel}
    about = {
        "project": {"slug": listing.project.slug, "name": listing.project.name},
        "run": listing.run_details(),
        "classes": [each._asdict() for each in classes_of(listing.project)],
        "panel": [{"name": str(panelist), "is_model": panelist.is_model} for panelist in listing.panel],
    }
    target.write(f'{as_json(about).removesuffix("}")}, "terms": ['.encode())
    for number, entry in enumerate(listing):
        target.write(f"{',' if number else ''}\n{as_json(_record(entry, voters))}".encode())
    target.write(b"\n]}\n")


def _before_votes(entry: Entry) -> tuple:
    if not (scores := entry.scores):
        return (None, entry.text, "", entry.last_forms, *[None] * 6, entry.relevance, entry.basis)
    return (
        scores.rank,
        entry.text,
        scores.lemmas,
        scores.forms,
        scores.domain_count,
        scores.reference_count,
        scores.document_count,
        round(scores.rf * SCALE) / SCALE,
        round(scores.llr * SCALE) / SCALE,
        round(scores.score * SCALE) / SCALE,
        entry.relevance,
        entry.basis,
    )


def _after_votes(entry: Entry, voters: dict[int, str]) -> tuple:
    decision, merged = entry.decision, entry.members
    return (
        written(decision.value) if decision else None,
        decision.reason if decision else "",
        entry.definition,
        entry.english,
        entry.example,
        entry.example_source,
        entry.status,
        "|".join(variant.text for variant in entry.variants) if merged else "",
        as_json(_merged_votes(entry, voters)) if merged else "",
        "yes" if entry.has_conflict else "",
        entry.scores.kind if entry.scores else "",
        entry.length,
        entry.key,
    )


def _record(entry: Entry, voters: dict[int, str]) -> dict[str, Any]:
    values = (*_before_votes(entry), *_after_votes(entry, voters))
    columns = zip(BEFORE_VOTES + AFTER_VOTES, values, strict=False)
    return {name: None if value == "" else value for name, value in columns} | {
        "forms": entry.forms,
        "variants": [variant.text for variant in entry.variants],
        "merged_votes": _merged_votes(entry, voters),
        "conflict": entry.has_conflict,
        "votes": _votes(entry, voters),
    }


def _merged_votes(entry: Entry, voters: dict[int, str]) -> list[dict[str, Any]]:
    records = []
    for member in entry.members:
        record: dict[str, Any] = {"term": member.text, "key": member.key, "status": member.status}
        if decision := member.decision:
            record |= {"decision": written(decision.value), "decision_reason": decision.reason}
        records.append(record | {"votes": _votes(member, voters)})
    return records


def _votes(entry: Entry, voters: dict[int, str]) -> dict[str, int | str | None]:
    return {name: written(entry.votes[voter]) for voter, name in voters.items() if voter in entry.votes}
