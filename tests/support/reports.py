"""Made-up rankings and votes for the reports."""

import io
import json

import numpy as np
from django.core.management import call_command

from annotation.labels import record_labels
from annotation.models import Label
from extraction.core.result import Measure
from extraction.models import Ranking
from tests.support.ranked import numbered, publish_ranking


def publish_rankings(project, size, first=1):
    run = publish_ranking(project, numbered(first, first + size - 1))
    terms = [candidate.term for candidate in run.candidates.select_related("term").order_by("rank")]
    project.terms.filter(pk__in=[term.pk for term in terms[::2]]).update(length=1)
    term_ids = np.array([term.pk for term in terms], Ranking.TERM_ID)
    lengths = np.resize(np.array([1, 2], np.uint8), size)
    run.packed_columns.filter(name="length").update(packed=lengths.tobytes())
    run.rankings.all().delete()
    for measure in Measure:
        order = slice(None, None, -1 if measure == Measure.FREQUENCY else 1)
        packed = {"packed_term_ids": term_ids[order].tobytes(), "packed_lengths": lengths[order].tobytes()}
        run.rankings.create(measure=measure, **packed)
    return terms


def vote(panel, terms, rows, **fields):
    """A row for each term, with a digit for each panellist: 0 is no label."""
    labels = [
        Label(panelist=panelist, term=term, choice=int(digit), **fields)
        for term, row in zip(terms, rows, strict=True)
        for panelist, digit in zip(panel, row, strict=True)
        if digit != "0"
    ]
    record_labels(panel[0].project_id, labels)


def printed_report(project, *options):
    output = io.StringIO()
    call_command("report", "--project", project.slug, *options, stdout=output)
    return output.getvalue()


def report_of(project):
    return json.loads(printed_report(project, "--json"))
