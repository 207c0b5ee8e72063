"""The report's main figures, as tables for a terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.table import Table

from annotation.core.precision import Footing
from annotation.reports.agreement import COEFFICIENTS, WEIGHTINGS
from annotation.reports.data import Data
from annotation.reports.wording import MEASURE_NAMES
from extraction.core.result import Measure

COMPARED_AT = (100, 300)


def sections(report: Data) -> Iterator[str | Table]:
    run = report["run"]
    if run:
        settings = ", ".join(f"{name} {value}" for name, value in run["parameters"].items())
        yield f"{report['project']}, run {run['number']}: {settings}"
    yield from report["notes"]
    yield from _agreement(report["agreement"])
    if not run:
        yield "Precision is undefined: the project has no finished run."
        return
    yield _counts(
        "Precision at N: the run's own ranking", "N", ((p["n"], p) for p in report["precision"]["run"])
    )
    yield _rankings(report)
    yield "Where terms are unlabelled, a share is that of the labelled ones, followed by its bounds."
    yield "≈ marks an estimate from a random sample, followed by its 95% interval."
    if learned := report["learned"]:
        yield _counts("Rounds in learned order, apart", "Round", ((p["round"], p) for p in learned["rounds"]))
        yield f"Ordinal α on terms that only they queued: {_figure(learned['agreement']['alpha_ordinal'])}"


def _agreement(agreement: Data) -> Iterator[str | Table]:
    rows = [
        [
            str(each.name),
            _figure(agreement[key]),
            _figure(agreement["after_discussion"][key]),
            agreement[key]["terms"],
        ]
        for key, each in COEFFICIENTS.items()
    ]
    yield _table("Agreement, with 95% intervals", ["", "Independent", "After discussion", "Terms"], rows)
    yield agreement["meaning"]
    if agreement["pairs"]:
        rows = [
            [
                ", ".join(pair["names"]),
                *(_figure(pair[f"kappa_{w}"]) for w in WEIGHTINGS),
                pair["kappa_plain"]["terms"],
            ]
            for pair in agreement["pairs"]
        ]
        yield _table("Cohen's κ, on independent labels", ["", *map(str.title, WEIGHTINGS), "Terms"], rows)
    for pair in agreement["pairs"]:
        if reason := pair["kappa_plain"]["reason"]:
            yield f"Undefined for {' and '.join(pair['names'])}: {reason}"


def _counts(title: str, heading: str, points: Iterable[tuple[int, Data]]) -> Table:
    rows = [[key, p["labelled"], *p["counts"], p["malformed"], _share(p)] for key, p in points]
    return _table(title, [heading, "Labelled", "1", "2", "3", "4", "Malformed", "Classes 1 and 2"], rows)


def _rankings(report: Data) -> Table:
    rows = []
    for measure, points in report["precision"].items():
        if points:
            shares = {point["n"]: _share(point) for point in points}
            average = report["average_precision"][measure]
            name = str(MEASURE_NAMES[Measure(measure)])
            rows.append([name, *(shares.get(n, "") for n in COMPARED_AT), average["n"], _figure(average)])
    headings = ["", *(f"Top {n}" for n in COMPARED_AT), "Depth", "Average precision"]
    return _table("Classes 1 and 2 in each ranking", headings, rows)


def _table(title: str, headings: list[str], rows: list[list]) -> Table:
    table = Table(*headings, title=f"\n{title}", title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)
    for column in table.columns[1:]:
        column.justify = "right"
    for row in rows:
        table.add_row(*map(str, row))
    return table


def _figure(figure: Data, style: str = ".3f") -> str:
    if figure["value"] is None:
        return "undefined"
    value = format(figure["value"], style)
    if figure["low"] is None or figure["high"] - figure["low"] < 1e-9:
        return value
    return f"{value} ({figure['low']:{style}}, {figure['high']:{style}})"


def _share(point: Data) -> str:
    return ("≈" if point["footing"] == Footing.ESTIMATED else "") + _figure(point["economic"], ".0%")
