"""The whole report as plain data, for JSON."""

from typing import Any

from annotation.access import is_admin
from annotation.core.average_precision import average_precision
from annotation.core.estimate import Estimate
from annotation.core.patterns import Ratings
from annotation.core.precision import ECONOMIC, UNSETTLED, Point
from annotation.core.settling import CLASSES, MALFORMED
from annotation.reports import agreement
from annotation.reports.learned import learned_rounds
from annotation.reports.periods import periods_of
from annotation.reports.precision import Evidence
from annotation.reports.votes import Length, Stage, Votes, load_votes, people_of
from annotation.reports.wording import caveats, verdict
from extraction.core.result import Measure
from extraction.models import Project, Run

Data = dict[str, Any]


def report_data(project: Project) -> Data:
    people, votes, run = people_of(project), load_votes(project), project.current_run
    curves, heads = [], []
    if run:
        evidence = Evidence(project)
        depths = evidence.natural_depths(run, Length.ANY)
        curves = evidence.curves([run], list(Measure), Length.ANY, depths.whole)
        heads = [curve.top(depths.head) for curve in curves]
    return {
        "project": project.slug,
        "run": _run(run) if run else None,
        "panel": [
            {"name": str(person), "model_labelled": person.is_model, "admin": is_admin(person.user)}
            for person in people
        ],
        "notes": caveats(people),
        "agreement": _agreement(votes),
        "agreement_over_time": [
            {"unit": period.unit.name, "start": period.key, **_both_stages(votes.where(period.holds))}
            for period in periods_of(votes)
        ],
        "precision": {measure.value: [] for measure in Measure}
        | {curve.measure.value: [_point(point) for point in curve.points] for curve in curves},
        "average_precision": {
            curve.measure.value: {
                "n": len(curve.term_ids),
                **_estimate(average_precision(curve.ranked.states, ECONOMIC)),
            }
            for curve in heads
        },
        "learned": _learned(project),
    }


def _run(run: Run) -> Data:
    return {
        "number": run.number,
        "parameters": dict(sorted(run.parameters.items())),
        "analyser_version": run.analyser_version,
        "domain_total": run.domain_total,
        "reference_total": run.reference_total,
        "candidates": run.candidate_count,
        "passing": run.passing_count,
    }


def _estimate(estimate: Estimate) -> Data:
    figures = {"value": estimate.value, "low": estimate.low, "high": estimate.high, "terms": estimate.terms}
    return figures | {"reason": str(estimate.reason) if estimate.reason else None}


def _agreement(votes: Votes) -> Data:
    return {
        "meaning": verdict(agreement.coefficient(agreement.HEADLINE, votes.independent)),
        **_stage(votes, Stage.INDEPENDENT),
        "after_discussion": _stage(votes, Stage.DISCUSSED),
    }


def _stage(votes: Votes, stage: Stage) -> Data:
    ratings = votes.at(stage)
    return {
        **_coefficients(ratings),
        "single_votes": agreement.single_votes(ratings),
        "by_class": [
            {
                "classes": list(each.classes),
                "seconded": _estimate(each.seconded),
                "alpha": _estimate(each.alpha),
            }
            for each in agreement.class_agreements(ratings)
        ],
        "by_length": {
            length.value: _coefficients(ratings[length.fits(votes.lengths)])
            for length in (Length.WORDS, Length.PHRASES)
        },
        "pairs": [
            {
                "names": [str(pair.first), str(pair.second)],
                "raw_agreement": pair.raw_agreement,
                **{f"kappa_{weighting}": _estimate(kappa) for weighting, kappa in pair.kappas.items()},
                "confusion": pair.table.tolist(),
            }
            for pair in agreement.pairs(votes, stage)
        ],
        "strictness": [
            {"name": str(habit.person), "counts": habit.counts, **_estimate(habit.strictness)}
            for habit in agreement.habits(votes, stage)
        ],
    }


def _coefficients(ratings: Ratings) -> Data:
    return {key: _estimate(estimate) for key, estimate in agreement.coefficients(ratings).items()}


def _both_stages(votes: Votes) -> Data:
    return _coefficients(votes.independent) | {"after_discussion": _coefficients(votes.discussed)}


def _point(point: Point) -> Data:
    return {
        "n": point.n,
        "labelled": point.labelled,
        "malformed": point.count(MALFORMED),
        "counts": [point.count(value) for value in CLASSES],
        "unsettled": point.count(UNSETTLED),
        "footing": point.footing.value,
        "economic": _estimate(point.share(ECONOMIC)),
    }


def _learned(project: Project) -> Data | None:
    if not (rounds := learned_rounds(project)):
        return None
    return {
        "agreement": _agreement(load_votes(project, learned=True)),
        "rounds": [{"round": each.number, **_point(each.point)} for each in rounds],
    }
