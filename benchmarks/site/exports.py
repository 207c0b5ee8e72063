"""Times each export, and the import of the label history, beside a bare dump of the same candidates.

    python -m benchmarks.site.exports [--candidates 100000 --labels 30000]

It uses the project `large`, which it builds if the site has none.
"""

import argparse
import csv
import io
import time
from collections.abc import Callable
from functools import partial

from django.db import transaction

from annotation.evaluated import Filters
from annotation.exports.formats import FORMATS, export
from annotation.imports import check_file, store
from annotation.models import Label, Vote
from benchmarks.site.large_project import SLUG, build
from extraction.models import Candidate, Project
from termsite.database import prepare_database


def seconds(job: Callable[[], object]) -> tuple[float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - processor


def dump(project: Project) -> None:
    """The least that an export could do: no votes, no examples and no escaping."""
    run = project.current_run
    assert run
    csv.writer(io.StringIO()).writerows(
        Candidate.objects.filter(run=run, rank__lte=run.passing_count).values_list()
    )


def measure(project: Project) -> None:
    times = {"bare dump": seconds(partial(dump, project))}
    for name in FORMATS:
        times[name] = seconds(partial(export, project, name, Filters(), None))
    history = export(project, "history", Filters(), None)

    def import_history() -> None:
        store(check_file(project, "labels.csv", history), None)

    times["import again"] = seconds(import_history)
    with transaction.atomic():
        Label.objects.filter(panelist__project=project).delete()
        Vote.objects.filter(panelist__project=project).delete()
        times["import afresh"] = seconds(import_history)
        transaction.set_rollback(True)
    for name, (wall, processor) in times.items():
        print(
            f"{name:14} {wall:6.2f} s  {processor:6.2f} CPU s  {wall / times['bare dump'][0]:5.1f} × the dump"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=100_000)
    parser.add_argument("--labels", type=int, default=30_000)
    arguments = parser.parse_args()
    prepare_database()
    measure(Project.objects.filter(slug=SLUG).first() or build(**vars(arguments)))
