"""The standing cast: an admin, three economists on one project's panel, and an outsider on another's."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from annotation.labels import record_labels
from annotation.models import Label, Panelist
from extraction.core.folding import fold
from extraction.models import Project, Term


@pytest.fixture
def project(db):
    return Project.objects.create(slug="economy", name="Economy")


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin")


@pytest.fixture
def panel(project):
    return [seat(project, f"economist{number}") for number in (1, 2, 3)]


@pytest.fixture
def outsider(db):
    return seat(Project.objects.create(slug="other", name="Other"), "outsider").user


def seat(project, username):
    return Panelist.objects.create(project=project, user=User.objects.create_user(username))


def client_of(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def make_term(project, text):
    return Term.objects.create(
        project=project, key=text, text=text, folded=fold(text), length=len(text.split())
    )


def label(panelist, term, choice, **fields):
    record_labels(panelist.project_id, [Label(panelist=panelist, term=term, choice=choice, **fields)])
