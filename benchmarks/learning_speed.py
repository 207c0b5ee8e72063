"""Times the re-ranking of a learned round on a project's current run, and rolls everything back.

    TERMSITE_HOME=FOLDER python -m benchmarks.learning_speed [--project SLUG]

Use a copy of a site: SQLite stays locked meanwhile. `benchmarks.site.large_project` makes a large one.
"""

import argparse
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django

ROUND_SIZE = 500


@contextmanager
def timed(what: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{what:52}{time.perf_counter() - wall:7.3f} s{time.process_time() - cpu:7.3f} s CPU")


def measure(slug: str) -> None:
    from django.db import transaction

    import annotation.learning_order  # noqa: F401  The worker imports scikit-learn once in its life.
    from annotation.learning import DEEPEST_RANK, due_for_reranking, rerank, start_learned_round
    from extraction.models import Project

    project = Project.objects.get(slug=slug)
    if not (run := project.current_run):
        raise SystemExit("The project has no finished run.")
    print(f"{min(run.candidate_count, DEEPEST_RANK):,} candidates, {project.outcomes.count():,} judged terms")
    with transaction.atomic():
        if not (started := start_learned_round(run, ROUND_SIZE, None, None)):
            raise SystemExit("Every candidate is judged or queued.")
        with timed("First re-ranking: read, describe, train, requeue"):
            rerank(started.learning)
        with timed("Later re-ranking"):
            rerank(started.learning)
        with timed("The server's check for due rounds"):
            list(due_for_reranking())
        transaction.set_rollback(True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--project", default="large")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "termsite.settings")
    django.setup()
    measure(parser.parse_args().project)


if __name__ == "__main__":
    main()
