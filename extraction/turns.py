from extraction.models import Project
from extraction.store import lock_row


def take_turn(project_id: int) -> None:
    """Whoever changes a project's runs, terms, votes or queues does so alone, until their transaction ends.

    Each then sees what the last one wrote, and with a single lock there is no order to get wrong.
    """
    lock_row(Project, project_id)
