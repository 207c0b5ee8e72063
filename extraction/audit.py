"""The audit trail: who did what, and when."""

from django.contrib.auth.models import User

from extraction.core.messages import Message
from extraction.models import Event, Project


def audit(project: Project | None, actor: User | None, message: Message) -> None:
    Event.objects.create(project=project, actor=actor, message=message)
