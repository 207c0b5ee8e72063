"""What the background worker does."""

import logging
from contextlib import suppress

from django_tasks import task

from extraction.core.messages import InputError
from extraction.heartbeat import RunStoppedError
from extraction.models import Project, Run
from extraction.tidying import tidy

logger = logging.getLogger(__name__)


@task()
def carry_out_run(run_id: int) -> None:
    # Imported here because that module enqueues these tasks.
    from extraction.runs import carry_out, claim

    if (run := Run.objects.filter(pk=run_id).first()) and claim(run):
        try:
            with suppress(RunStoppedError):
                carry_out(run)
        except InputError as error:
            logger.warning("Run %d of %s: %s", run.number, run.project.slug, error)


@task()
def tidy_runs(project_id: int) -> None:
    if project := Project.objects.filter(pk=project_id).first():
        tidy(project)
