"""Curating through the site, and reading what it changed."""

from django.urls import reverse

from annotation.evaluated.entries import entries_of
from annotation.evaluated.selection import Filters, Selection
from annotation.queue import waiting
from annotation.tasks import enqueue_due_work
from extraction.models import Project
from extraction.translation import translate
from tests.support.runs import work_through_tasks

CURATION = "/projects/economy/curation/"


def address(name, term):
    return reverse(name, args=["economy", term.pk])


def act(client, name, term, **fields):
    return client.post(address(name, term), fields, follow=True)


def evaluated(project):
    """The term list's entries, by their text."""
    project = Project.objects.get(pk=project.pk)
    selection = Selection(project, Filters())
    return {entry.text: entry for entry in entries_of(project, selection.ids.tolist(), selection.merges)}


def queued(seat):
    return list(waiting(seat).values_list("term__text", flat=True))


def trail(project):
    return [translate(event.message) for event in project.events.exclude(actor=None).order_by("pk")]


def let_the_worker_catch_up():
    enqueue_due_work()
    work_through_tasks()
