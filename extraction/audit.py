"""The audit trail: who did what, and when."""

import logging

from django.contrib.auth.models import User

from extraction.core.messages import Message
from extraction.models import Event, Project

logger = logging.getLogger("termsite.audit")


def audit(project: Project | None, actor: User | None, message: Message) -> None:
    Event.objects.create(project=project, actor=actor, message=message)
    logger.info(
        "%s in %s: %r",
        actor or "server or command line",
        project.slug if project else "the site",
        str(message),
    )
