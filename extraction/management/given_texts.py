"""The texts named on the command line, and the project that they join."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from more_itertools import chunked

from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.core.pool import Pool
from extraction.core.readers import Refusal
from extraction.core.reading import Files
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of, remove_documents
from extraction.management.base import chosen_project
from extraction.management.terminal import Terminal
from extraction.models import Corpus, Document, Project, Run
from extraction.runs import delete_run
from extraction.slugs import free_slug
from extraction.store import BATCH
from extraction.tidying import tidy

DOMAIN, REFERENCE = Corpus.Role.DOMAIN, Corpus.Role.REFERENCE
NAMES = {DOMAIN: "economic texts", REFERENCE: "general texts"}


class GivenTexts:
    def __init__(self, options: dict[str, Any], pool: Pool, terminal: Terminal) -> None:
        domain, reference = (list(map(Path, options[name])) for name in ("paths", "reference"))
        self.paths = {DOMAIN: domain, REFERENCE: reference}
        self.text_column, self.pool, self.terminal = options["text_column"], pool, terminal
        self.digests: dict[Corpus.Role, set[str]] = {DOMAIN: set(), REFERENCE: set()}
        # The run to remove with the texts, should it not finish.
        self.run: Run | None = None
        for path in self.paths[DOMAIN] + self.paths[REFERENCE]:
            if not path.exists():
                raise CommandError(f"There is no file or folder {path}.")
        self.files = {role: Files(paths, leave_out=options["output"]) for role, paths in self.paths.items()}
        self.effort = sum(files.effort for files in self.files.values())

    @contextmanager
    def added_to(self, slug: str | None) -> Iterator[Project]:
        """Add the texts. Unless the block ends well, the project is left as it was."""
        project = self._project(slug)
        is_new = project.pk is None
        held = {role: set() if is_new else _digests(project, role) for role in self.paths}
        must_add = slug or not any(held.values()) or self._resumes(project, held)
        if is_new:
            project.save()
            audit(project, None, gettext_noop("Created the project %(name)s", name=project.name))
        try:
            for role, paths in self.paths.items():
                if paths and must_add:
                    self._add(project, role)
            yield project
        except BaseException:
            if not project.runs.published().filter(pk=self.run.pk if self.run else 0).exists():
                self._undo(project, held, is_new)
            raise
        if is_new:
            self._announce(project.slug)

    def _project(self, slug: str | None) -> Project:
        meant = Project.objects.filter(slug=slug) if slug else Project.objects.filter(is_demo=False)
        if meant.exists() or not self.paths[DOMAIN]:
            return chosen_project(slug)
        name = slug or self.paths[DOMAIN][0].resolve().stem[:200]
        project = Project(slug=slug or free_slug(name), name=name)
        try:
            Project._meta.get_field("slug").clean(project.slug, project)
        except ValidationError:
            raise CommandError(
                f"--project takes up to 50 Latin letters, digits and hyphens, as in: {free_slug(name)}"
            ) from None
        return project

    def _announce(self, slug: str) -> None:
        """A slip in --project starts a project too."""
        self.terminal.say(f"Created the project “{slug}”.")
        slugs = Project.objects.exclude(slug=slug).values_list("slug", flat=True)
        others = {other.lower(): other for other in slugs}
        for close in get_close_matches(slug.lower(), others, n=1, cutoff=0.75):
            self.terminal.warn(
                f"There is also a project “{others[close]}”. If you meant it, give --project {others[close]}."
            )

    def _resumes(self, project: Project, held: dict[Corpus.Role, set[str]]) -> bool:
        """Unnamed, a project takes only its own texts again, or the rest of a first attempt cut short."""
        if not any(self.paths.values()):
            return False
        for role, paths in self.paths.items():
            refusals = [item for item in self._read(role) if isinstance(item, Refusal)]
            if paths:
                self._report(role, refusals)
        if self.digests == held or (not self.paths[DOMAIN] and self.digests[REFERENCE] == held[REFERENCE]):
            return False
        if project.current_run is None and all(held[role] <= self.digests[role] for role in held):
            return True
        raise CommandError(
            f"The project “{project.slug}” holds different texts. To run on its texts and these together, "
            f"give --project {project.slug}. To start another project, give --project a new name."
        )

    def _read(self, role: Corpus.Role) -> Iterator[Text | Refusal]:
        before = self.files[DOMAIN].effort if role == REFERENCE else 0

        def show(effort: int) -> None:
            self.terminal.show_stage("Reading the texts", (before + effort) / self.effort)

        for item in self.files[role].read(self.text_column, self.pool, show):
            if isinstance(item, Text):
                self.digests[role].add(item.digest)
            yield item

    def _add(self, project: Project, role: Corpus.Role) -> None:
        intake = add_texts(project, role, self._read(role))
        self._report(role, intake.refusals)
        self.terminal.warn_of_some([*map(str, intake.in_both)])
        # Giving a project its own texts again is nothing to warn of.
        if intake.added:
            self.terminal.warn_of_some([*map(str, intake.duplicates)])
            self.terminal.say(
                f"Added to the {NAMES[role]}: documents {intake.added:,}, words {intake.words:,}"
            )
            audit(project, None, gettext_noop("Added documents: %(count)s", count=intake.added))

    def _report(self, role: Corpus.Role, refusals: list[Refusal]) -> None:
        for refusal in refusals:
            hint = " Name the column with --text-column." if refusal.columns else ""
            self.terminal.warn(f"{refusal.message}{hint}")
        if not self.digests[role]:
            names = ", ".join(map(str, self.paths[role]))
            raise CommandError(f"The {NAMES[role]} are empty: there is no readable text in {names}.")

    def _undo(self, project: Project, held: dict[Corpus.Role, set[str]], is_new: bool) -> None:
        if self.run:
            delete_run(self.run, None)
            tidy(project)
        for role, digests in self.digests.items():
            documents = documents_of(project, role).values_list("pk", "digest")
            added = digests - held[role]
            for chunk in chunked([pk for pk, digest in documents if digest in added], BATCH):
                remove_documents(project, Document.objects.filter(pk__in=chunk), None)
        if is_new and not project.runs.exists():
            project.delete()


def _digests(project: Project, role: Corpus.Role) -> set[str]:
    return set(documents_of(project, role).values_list("digest", flat=True))
