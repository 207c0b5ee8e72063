from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from annotation.imports import RefusedFileError, Summary, check_file, store
from annotation.imports.changes import Effect
from annotation.imports.checking import check_size
from extraction.management import base

MOST_LINES = 50


class Command(base.Command):
    help = "Imports labels from CSV or XLSX: the columns term, annotator and label, or one column a person."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--project", metavar="S", help="the project's slug")

    def handle(self, *args: Any, **options: Any) -> None:
        project, path = base.chosen_project(options["project"]), options["file"]
        try:
            check_size(path.name, path.stat().st_size)
            data, saved_at = path.read_bytes(), datetime.fromtimestamp(path.stat().st_mtime, UTC)
        except OSError as error:
            raise CommandError(f"Can't read {path}: {error.strerror}.") from error
        try:
            summary = store(check_file(project, path.name, data, saved_at=saved_at), None)
        except RefusedFileError as error:
            raise CommandError("\n".join([str(error), *_first(list(map(str, error.problems)))])) from error
        self.stdout.write("\n".join(_report(summary)))


def _report(summary: Summary) -> list[str]:
    lines = [f"Labels: {summary.new} new, {summary.changed} changed, {summary.same} already there."]
    counts = {
        "Decisions": summary.decisions,
        "Comments": summary.comments,
        "Terms added": summary.added_terms,
    }
    lines += [f"{name}: {count}." for name, count in counts.items() if count]
    if summary.newcomers:
        lines.append(f"Added to the panel, with no password: {', '.join(summary.newcomers)}.")
    outdated = [
        f"{each.place.message}: kept what is newer on “{each.term}” ({each.annotator or 'decision'})."
        for each in summary.changes
        if each.effect == Effect.OUTDATED
    ]
    advice = ["To replace a newer label, change it on the site or date the row in a column made_at."]
    return [*lines, *_first(outdated), *(advice if summary.outdated else []), *map(str, summary.notes)]


def _first(lines: list[str]) -> list[str]:
    left = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"… and {left} more."] if left > 0 else lines
