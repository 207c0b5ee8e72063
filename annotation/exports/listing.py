"""What every format is written from."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from more_itertools import chunked

from annotation.classes import classes_of
from annotation.evaluated import Entry, Filters, Selection, add_examples, entries_of
from annotation.models import Panelist
from extraction.models import Project

# Each batch reads its examples from all over the texts, so few large ones are quickest.
ROWS_AT_ONCE = 30_000
EXAMPLE_WIDTH = 80
# XML has no way to write these.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Listing:
    """The part of a project's evaluated list that passes some filters."""

    def __init__(self, project: Project, filters: Filters) -> None:
        self.project, self.filters = project, filters
        self.run = project.current_run

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.project, self.filters)

    def __len__(self) -> int:
        return len(self.selection.ids)

    def __iter__(self) -> Iterator[Entry]:
        """The rows are read a batch at a time, so that a long list takes little memory."""
        for term_ids in chunked(self.selection.ids.tolist(), ROWS_AT_ONCE):
            entries = entries_of(self.project, term_ids, self.selection.merges)
            add_examples(self.run, entries, EXAMPLE_WIDTH)
            yield from entries
            # Or this batch would stay in memory beside the next.
            entries.clear()

    @cached_property
    def panel(self) -> list[Panelist]:
        return list(self.project.panel.select_related("user"))

    @cached_property
    def class_notes(self) -> dict[int | None, str]:
        return {each.value: f"Class {each.value}: {each.name}" for each in classes_of(self.project)}

    @property
    def language(self) -> str:
        """A spaCy model's name begins with its language: spacy:en_core_web_sm."""
        model = re.match("spacy:([a-z]{2,3})_", self.run.settings.analyser) if self.run else None
        return model[1] if model else "el"

    def run_details(self) -> dict[str, Any] | None:
        if not (run := self.run):
            return None
        return {
            "number": run.number,
            "published_at": run.published_at.isoformat() if run.published_at else None,
            # PostgreSQL returns a JSON object's keys in its own order.
            "parameters": dict(sorted(run.parameters.items())),
            "analyser_version": run.analyser_version,
            "domain_total": run.domain_total,
            "reference_total": run.reference_total,
        }

    def provenance(self) -> str:
        """Where the list comes from, for formats that have room only for a sentence."""
        text = f"Extracted with Termsite and judged by the panel of the project “{self.project.name}”."
        if self.run:
            settings = ", ".join(f"{name} {value}" for name, value in sorted(self.run.parameters.items()))
            text += f" Run {self.run.number}: {settings}."
        if models := [str(panelist) for panelist in self.panel if panelist.is_model]:
            text += f" The votes of {', '.join(models)} are model-labelled."
        return text


def printable(text: str) -> str:
    return text if text.isprintable() else UNPRINTABLE.sub("", text)
