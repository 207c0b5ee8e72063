"""Times each export and import beside a bare dump of the same candidates.

    python -m benchmarks.site.exports [--candidates 100000 --labels 30000] [--only csv history]

It uses the project `large`, which it builds if the site has none, and undoes what it stores.
Memory is the process's peak so far, so time one job alone to learn its own.
"""

import argparse
import csv
import os
import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from django.db import transaction

from annotation.evaluated import Filters
from annotation.evaluated.selection import JUDGED
from annotation.exports.formats import FORMATS, export
from annotation.exports.releases import freeze
from annotation.exports.workbook import queue_workbook
from annotation.imports import check_file, store
from annotation.models import Label, Vote
from benchmarks.site.large_project import large_project
from extraction.models import Candidate, Project
from extraction.store import delete_rows
from termsite.admins import first_admin

Job = Callable[[], object]
# What each import reads, and whether the project has lost its labels by then.
IMPORTS = {
    "import-again": ("history", Filters(), False),
    "import-history": ("history", Filters(), True),
    "import-list": ("csv", Filters(basis=JUDGED), True),
}
NAMES = [*FORMATS, "workbook", *IMPORTS, "release"]


def dump(project: Project) -> None:
    """The least that an export could do: no votes, no examples and no escaping."""
    run = project.current_run
    assert run
    rows = Candidate.objects.filter(run=run, rank__lte=run.passing_count).values_list()
    with Path(os.devnull).open("w", encoding="utf-8") as file:
        csv.writer(file).writerows(rows.iterator())


def prepared(project: Project, name: str) -> Job:
    if name in FORMATS:
        return lambda: export(project, name, Filters(), None).close()
    if name == "workbook":
        return partial(queue_workbook, project.panel.all()[0], with_labelled=True)
    if name == "release":
        return partial(freeze, project, "benchmark", first_admin())
    source, filters, is_fresh = IMPORTS[name]
    with export(project, source, filters, None) as file:
        data = file.read()
    if is_fresh:
        for model in (Label, Vote):
            delete_rows(model.objects.filter(panelist__project=project))
        project.outcomes.all().delete()
    return lambda: store(check_file(project, "labels.csv", data), None)


def seconds(job: Job) -> tuple[float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - processor


def measure(project: Project, names: list[str]) -> Iterator[str]:
    bare, _ = seconds(partial(dump, project))
    for name in names:
        with transaction.atomic():
            wall, processor = seconds(prepared(project, name))
            transaction.set_rollback(True)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        yield f"{name:15} {wall:6.2f} s {processor:6.2f} CPU s {wall / bare:5.1f} × the dump {megabytes:5} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=100_000)
    parser.add_argument("--labels", type=int, default=30_000)
    parser.add_argument(
        "--only", nargs="+", choices=NAMES, default=NAMES, metavar="JOB", help=", ".join(NAMES)
    )
    arguments = parser.parse_args()
    for line in measure(large_project(arguments.candidates, arguments.labels), arguments.only):
        print(line, flush=True)
