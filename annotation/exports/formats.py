"""The export formats, and the one way to ask for any of them."""

from contextlib import ExitStack
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from django.contrib.auth.models import User
from django.utils import translation
from django.utils.functional import Promise
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from annotation.access import note_shown_others
from annotation.evaluated import ACCEPTED, Filters
from annotation.evaluated.merges import with_variants
from annotation.exports.listing import Listing
from annotation.outcomes import batches
from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.models import Project
from extraction.store import snapshot

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CSV_TYPE = "text/csv; charset=utf-8"


class Format(NamedTuple):
    title: str | Promise
    purpose: Promise
    extension: str
    media_type: str
    # Named, not imported: each loads a library that the others don't need.
    writer: str
    # The classes that it holds unless others are asked for. Empty for every term.
    classes: frozenset[int] = frozenset()

    def narrowed(self, filters: Filters) -> Filters:
        return replace(filters, classes=filters.classes or self.classes)

    def write(self, listing: Listing) -> IO[bytes]:
        """A temporary file, which the caller reads and closes."""
        with ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            # The same bytes for everyone, whatever language they read the site in.
            with translation.override("en"):
                import_string(f"annotation.exports.{self.writer}")(listing, file)
            file.seek(0)
            on_failure.pop_all()
        return file


FORMATS = {
    "xlsx": Format("Excel", _("To read, sort and share"), ".xlsx", XLSX_TYPE, "excel.write_xlsx"),
    "csv": Format("CSV", _("For any spreadsheet or program"), ".csv", CSV_TYPE, "tabular.write_csv"),
    "json": Format("JSON", _("For programmers"), ".json", "application/json", "tabular.write_json"),
    "tbx": Format(
        "TBX", _("For translators’ tools"), ".tbx", "application/x-tbx+xml", "tbx.write_tbx", ACCEPTED
    ),
    "skos": Format(
        "SKOS",
        _("The thesaurus, in Turtle"),
        ".ttl",
        "text/turtle; charset=utf-8",
        "skos.write_skos",
        ACCEPTED,
    ),
    "history": Format(
        _("Label history"), _("Every label, for R or pandas"), ".csv", CSV_TYPE, "history.write_history"
    ),
}


def export(project: Project, name: str, filters: Filters, actor: User | None) -> IO[bytes]:
    with snapshot():
        listing = Listing(project, FORMATS[name].narrowed(filters))
        file = FORMATS[name].write(listing)
    if actor:
        note_shown(project, actor, shown_term_ids(listing, name))
    if name == "history":
        audit(project, actor, gettext_noop("Exported the label history."))
    else:
        message = gettext_noop(
            "Exported the term list as %(format)s. Terms: %(count)s.",
            format=str(FORMATS[name].title),
            count=len(listing),
        )
        audit(project, actor, message)
    return file


def shown_term_ids(listing: Listing, name: str) -> list[int]:
    """The terms whose judgements a file in this format shows."""
    judged = set(listing.project.outcomes.values_list("term", flat=True))
    if name == "history" and listing.filters == Filters():
        return sorted(judged)
    return sorted(
        judged.intersection(with_variants(listing.selection.ids.tolist(), listing.selection.merges))
    )


def note_shown(project: Project, user: User, term_ids: list[int]) -> None:
    if project.panel.filter(user=user).exists():
        for batch in batches(term_ids):
            note_shown_others(user, batch)
