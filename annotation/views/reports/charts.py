"""A chart's figures, which give its picture, its table and its CSV alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.core.estimate import Estimate
from annotation.core.precision import Footing
from annotation.reports.precision import WELL_COVERED


class Cell(NamedTuple):
    """A figure, and the address of the terms behind it."""

    estimate: Estimate
    url: str
    footing: Footing | None = None


@dataclass(frozen=True)
class Series:
    name: str
    colour: str  # a CSS variable's name
    cells: dict[Any, Cell]  # by their place on the x axis
    has_band: bool = False


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    captions: list[str]  # they travel with the picture and the data
    x_name: str
    y_name: str
    series: list[Series]
    is_precision: bool = True
    # Where all the series are of one ranking: the labelled terms of each N.
    coverage: dict[Any, Cell] = field(default_factory=dict)

    @property
    def xs(self) -> list[Any]:
        return list(dict.fromkeys(x for series in self.series for x in series.cells))

    @property
    def rows(self) -> list[tuple[Any, Cell | None, list[Cell | None]]]:
        xs = sorted(self.xs) if self.is_precision else self.xs
        return [(x, self.coverage.get(x), [series.cells.get(x) for series in self.series]) for x in xs]

    @property
    def has_figures(self) -> bool:
        return any(cell.estimate.value is not None for each in self.series for cell in each.cells.values())

    @property
    def is_partial(self) -> bool:
        """Whether any figure rests on fewer terms than it speaks for."""
        footings = {cell.footing for series in self.series for cell in series.cells.values()}
        return bool(footings & {Footing.BOUNDED, Footing.ESTIMATED})

    @property
    def may_flatter(self) -> bool:
        """Whether it compares rankings on labels that were not drawn evenly from them."""
        is_comparison = self.is_precision and not self.coverage
        return is_comparison and any(
            cell.footing == Footing.BOUNDED and 0 < cell.estimate.terms < WELL_COVERED * n
            for series in self.series
            for n, cell in series.cells.items()
        )

    @property
    def picture(self) -> dict[str, Any]:
        """What static/reports/charts.js draws."""
        return {
            "title": self.title,
            "captions": self.captions,
            "key": self._key(),
            "xName": self.x_name,
            "yName": self.y_name,
            "isPrecision": self.is_precision,
            "series": [
                {
                    "name": series.name,
                    "colour": series.colour,
                    "hasBand": series.has_band,
                    "points": [_point(x, cell) for x, cell in series.cells.items()],
                }
                for series in self.series
            ],
        }

    def _key(self) -> list[str]:
        if not self.is_precision:
            # xgettext:no-python-format
            return [_("Shaded: 95% interval.")]
        # xgettext:no-python-format
        key = _(
            "Dashed: labelled terms only, with bounds shaded. Dotted: from a sample, with its 95% interval."
        )
        return [key] if self.is_partial else []

    def csv_rows(self) -> Iterator[list[Any]]:
        yield [
            "series",
            "n" if self.is_precision else "period",
            "value",
            "low",
            "high",
            "terms",
            "footing",
            "note",
        ]
        for series in self.series:
            for x, (figure, _url, footing) in series.cells.items():
                note = " ".join(self.captions)
                yield [series.name, x, figure.value, figure.low, figure.high, figure.terms, footing, note]


def _point(x: Any, cell: Cell) -> dict[str, Any]:
    figure = cell.estimate
    return {
        "x": x,
        "y": figure.value,
        "low": figure.low,
        "high": figure.high,
        "footing": cell.footing,
    }
