"""A project as a whole: how far it has come, renaming it and deleting it."""

from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from annotation.disputes import Shelf, shelved
from annotation.models import Comment, Decision, Label
from annotation.outcomes import batches
from extraction.audit import audit
from extraction.core.folding import fold
from extraction.core.messages import gettext_noop
from extraction.documents import documents_of, size_of
from extraction.models import Corpus, Project, Term


class StudyProgress(NamedTuple):
    documents: int
    words: int
    panelists: int
    judged_terms: int
    disagreements: int


def study_progress(project: Project, admin: User) -> StudyProgress:
    return StudyProgress(
        **size_of(documents_of(project, Corpus.Role.DOMAIN)),
        panelists=project.panel.active().count(),
        judged_terms=project.outcomes.count(),
        disagreements=shelved(admin, project, Shelf.OPEN).count(),
    )


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)


class DeletionForm(forms.Form):
    confirmation = forms.CharField(label=_("Type the project's name to confirm"))

    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        self.project = project

    def clean_confirmation(self) -> str:
        typed = self.cleaned_data["confirmation"]
        if fold(typed).split() != fold(self.project.name).split():
            raise forms.ValidationError(_("That isn't this project's name, so nothing was deleted."))
        return typed


def delete_project(project: Project, actor: User) -> None:
    """Delete in short steps, so that other projects' labellers never wait long for SQLite."""
    with transaction.atomic():
        for judgement in (Label, Decision, Comment):
            judgement.objects.filter(term__project=project).delete()
        project.panel.all().delete()
        # The trail outlives the project.
        project.events.update(project=None)
        audit(None, actor, gettext_noop("Deleted the project “%(name)s”.", name=project.name))
    for term_ids in batches(project.terms.values_list("pk", flat=True)):
        Term.objects.filter(pk__in=term_ids).delete()
    project.delete()
