"""What the background worker does."""

from contextlib import suppress

from django_tasks import task

from extraction.core.messages import InputError
from extraction.heartbeat import RunStoppedError
from extraction.models import Project, Run
from extraction.tidying import tidy


@task()
def carry_out_run(run_id: int) -> None:
    # Imported here because that module enqueues these tasks.
    from extraction.runs import carry_out, claim

    if (run := Run.objects.filter(pk=run_id).first()) and claim(run):
        # The run's page tells of these; the log is for what nobody expected.
        with suppress(RunStoppedError, InputError):
            carry_out(run)


@task()
def tidy_runs(project_id: int) -> None:
    if project := Project.objects.filter(pk=project_id).first():
        tidy(project)
