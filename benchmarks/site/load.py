"""Simulated economists label once a second while extractions run, and perhaps while the server is killed.

    python -m benchmarks.site.load DATA [--kills 20]

DATA holds corpora/economic-laws and corpora/general-laws. Start from an empty site.
"""

import argparse
import json
import random
import shutil
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from uuid import uuid4

import numpy as np
from django.conf import settings
from django.urls import reverse

from annotation.delivery import stamp_of
from annotation.models import Label, Panelist, Vote
from annotation.queue import next_term_ids
from benchmarks.site.large_project import build
from benchmarks.site.server import Server, Visitor
from extraction.core.readers import read_paths
from extraction.core.result import Parameters
from extraction.documents import add_texts
from extraction.models import Project, Run
from extraction.runs import cancel_run, queue_run
from termsite.database import prepare_database

IDLE_SAVES = 20


class Economist(threading.Thread):
    """Sends each label until it is acknowledged, as the desk's outbox does."""

    def __init__(self, server: Server, seat: Panelist, stopping: threading.Event) -> None:
        super().__init__()
        self.visitor, self.seat, self.stopping = Visitor(server, seat.user), seat, stopping
        self.address = f"{reverse('outbox', args=[seat.project.slug])}?seat={stamp_of(seat)}"
        self.terms = iter(next_term_ids(seat, 2000))
        self.random = random.Random(seat.pk)
        self.acknowledged: list[tuple[str, int, int, int]] = []
        self.seconds: list[float] = []
        self.statuses: Counter[int] = Counter()

    def run(self) -> None:
        pause = self.random.random()
        while not self.stopping.wait(pause):
            self.label()
            pause = max(0, 1 - self.seconds[-1])

    def label(self) -> None:
        uuid, term, choice = str(uuid4()), next(self.terms), self.random.randint(1, 4)
        body = json.dumps({"items": [{"uuid": uuid, "term": term, "choice": choice, "age": 0}]})
        while not self.stopping.is_set():
            started = time.perf_counter()
            status = self.visitor.request(self.address, body).status
            self.statuses[status] += 1
            if status == 200:
                self.seconds.append(time.perf_counter() - started)
                self.acknowledged.append((uuid, self.seat.pk, term, choice))
                return
            time.sleep(0.3)


def extract_for(project: Project, seconds: float) -> None:
    """Keep the worker busy, with an empty cache each time."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if not project.runs.active().exists():
            shutil.rmtree(settings.CACHE_FOLDER, ignore_errors=True)
            queue_run(project, Parameters(), None)
        time.sleep(0.2)


def disturb(server: Server, project: Project, seconds: float, kills: int) -> None:
    if not kills:
        extract_for(project, seconds)
    moments = random.Random(0)
    for _ in range(kills):
        extract_for(project, moments.uniform(1, 16))
        server.kill()
        # The supervisor would fail it half a minute later.
        for orphan in project.runs.active():
            cancel_run(orphan, None)
        server.start()


def faults(economists: list[Economist], project: Project) -> dict[str, int]:
    acknowledged = [each for economist in economists for each in economist.acknowledged]
    labels = Label.objects.values_list("uuid", "panelist", "term", "choice")
    stored = Counter((str(uuid), *rest) for uuid, *rest in labels)
    votes = set(Vote.objects.values_list("panelist", "term", "value"))
    return {
        "labels not stored exactly once": sum(stored[each] != 1 for each in acknowledged),
        "labels with no vote": sum(each[1:] not in votes for each in acknowledged),
        "partial runs visible": sum(
            r.candidates.count() != r.candidate_count for r in project.runs.published()
        ),
        "failed runs": project.runs.filter(status=Run.Status.FAILED).count(),
    }


def main(data: Path, economists: int, seconds: float, kills: int) -> None:
    prepare_database()
    labelled = build(candidates=100_000, labels=0, economists=economists)
    laws = Project.objects.create(slug="laws", name="Laws")
    for role, folder in (("domain", "economic-laws"), ("reference", "general-laws")):
        add_texts(laws, role, read_paths([data / "corpora" / folder]))

    stopping = threading.Event()
    with Server() as server:
        panel = [Economist(server, seat, stopping) for seat in labelled.panel.all()]
        for _ in range(IDLE_SAVES):
            panel[0].label()
        idle, panel[0].seconds = np.median(panel[0].seconds), []
        for economist in panel:
            economist.start()
        try:
            disturb(server, laws, seconds, kills)
        finally:
            stopping.set()
            for economist in panel:
                economist.join()

    saves = np.concatenate([economist.seconds for economist in panel])
    statuses = sum((economist.statuses for economist in panel), Counter())
    found = faults(panel, laws) | {
        "errors": sum(n for s, n in statuses.items() if s != 200 and (s or not kills))
    }
    print(f"{len(saves)} saves, {laws.runs.published().count()} runs finished, {kills} kills")
    for name, value in zip(("median", "p95", "slowest"), np.percentile(saves, [50, 95, 100]), strict=True):
        print(f"{name:>8}: {value * 1000:.0f} ms, {value / idle:.1f} times a save on an idle server")
    print(json.dumps(found))
    sys.exit(any(found.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--economists", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--kills", type=int, default=0)
    main(**vars(parser.parse_args()))
