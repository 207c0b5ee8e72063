import pytest

from annotation.models import Round
from annotation.queue import waiting
from extraction.core.result import Measure
from tests.support.cast import client_of
from tests.support.ranked import numbered, publish_ranking

ROUNDS = "/projects/economy/panel/rounds/"


@pytest.fixture
def client(admin, project, panel):
    return client_of(admin)


@pytest.fixture
def ranked(project, panel):
    return publish_ranking(project, numbered(1, 100), passing=80)


def start(client, kind, **fields):
    return client.post(f"{ROUNDS}new/?kind={kind}", {"rounds_so_far": 1, **fields}, follow=True)


def loads(panel):
    return [waiting(member).count() for member in panel]


def test_calibration_holds_the_rest_back_until_it_is_opened(client, ranked, panel):
    assert "waits for calibration" in start(client, "calibration", size=12).text
    assert loads(panel) == [12, 12, 12]
    client.post(f"{ROUNDS}open/")
    assert loads(panel) == [80, 80, 80]


def test_the_depth_can_go_down_and_up(client, ranked, panel):
    start(client, "top", depth=30, labels_per_term=1)
    assert loads(panel) == [10, 10, 10]
    start(client, "top", depth=5000)
    assert loads(panel) == [80, 80, 80]


def test_a_sample_starts_below_the_top_and_records_its_stratum(client, ranked, panel):
    start(client, "top", depth=30)
    form = client.get(f"{ROUNDS}new/?kind=sample").context["form"]
    assert (form["first_rank"].value(), form["last_rank"].value()) == (31, 80)
    start(client, "sample", size=7, first_rank=31, last_rank=80)
    sample = Round.objects.get(kind=Round.Kind.SAMPLE)
    assert (sample.run, sample.first_rank, sample.last_rank) == (ranked, 31, 80)
    assert loads(panel) == [37, 37, 37]


def test_pooling_takes_the_top_of_each_ranking_once(client, run):
    measures = [Measure.FREQUENCY, Measure.NON_TERMS, Measure.LLR]
    start(client, "pooled", depth=2, measures=measures)
    tops = {
        pk for ranking in run.rankings.filter(measure__in=measures) for pk in ranking.term_ids[:2].tolist()
    }
    pooled = Round.objects.get(kind=Round.Kind.POOLED)
    assert sorted(pooled.entries.values_list("term", flat=True)) == sorted(tops)
    assert len(tops) > 2


def test_a_double_click_starts_one_round(client, ranked):
    for _ in range(2):
        start(client, "calibration", size=5)
    assert Round.objects.filter(kind=Round.Kind.CALIBRATION).count() == 1


def test_a_round_is_withdrawn_and_reopened(client, ranked, panel, project):
    top = project.rounds.get()
    client.post(f"{ROUNDS}{top.pk}/withdraw/")
    assert loads(panel) == [0, 0, 0]
    client.post(f"{ROUNDS}{top.pk}/reopen/")
    assert loads(panel) == [80, 80, 80]
    assert project.events.count() == 2


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("top", {"depth": 0}),
        ("top", {"depth": 10**30}),
        ("top", {"depth": 5, "labels_per_term": 0}),
        ("pooled", {"depth": 5, "measures": "\x00"}),
        ("sample", {"size": 5, "first_rank": 50, "last_rank": 40}),
        ("sample", {"size": 5, "first_rank": 50, "last_rank": 10**30}),
        ("\x00", {}),
    ],
)
def test_nonsense_gets_a_message_and_changes_nothing(client, ranked, panel, kind, fields):
    assert "errorlist" in start(client, kind, **fields).text
    assert (Round.objects.count(), loads(panel)) == (1, [80, 80, 80])


def test_without_a_run_the_page_says_what_is_missing(client):
    assert "none has finished yet" in start(client, "top", depth=5).text
