"""What `extract_terms` shows: progress on standard error, and the top terms on standard output."""

from typing import Any

from django.core.management.base import OutputWrapper
from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)
from rich.table import Column, Table

from extraction.core.result import Candidates, Method
from extraction.models import Run

TOP_TERMS = 25
MOST_NOTES = 10


def _console(stream: OutputWrapper) -> Console:
    # Django's wrapper would end each write with a line break. File names and terms are never markup.
    return Console(file=stream._out, markup=False, highlight=False, emoji=False)


class Terminal:
    """A progress bar on a terminal, and one line for each stage in a log."""

    def __init__(self, stream: OutputWrapper) -> None:
        self.console = _console(stream)
        parts = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
        self.bar = Progress(
            *parts,
            TimeElapsedColumn(),
            console=self.console,
            transient=True,
            refresh_per_second=5,
            redirect_stdout=False,
        )
        self.stage = "Starting"
        self.task = self.bar.add_task(self.stage, total=1)

    def __enter__(self) -> "Terminal":
        if self.console.is_interactive:
            self.bar.start()
        return self

    def __exit__(self, *error: Any) -> None:
        if self.console.is_interactive:
            self.bar.stop()

    def show_stage(self, stage: Run.Stage | str, done: float) -> None:
        name = str(stage.label) if isinstance(stage, Run.Stage) else stage
        if name != self.stage and not self.console.is_interactive:
            self.say(f"{name}…")
        self.stage = name
        self.bar.update(self.task, description=name, completed=done)

    def say(self, text: str) -> None:
        self.console.print(text, soft_wrap=True)

    def warn(self, text: str) -> None:
        self.console.print(text, style="yellow", soft_wrap=True)

    def warn_of_some(self, notes: list[str]) -> None:
        for note in notes[:MOST_NOTES]:
            self.warn(note)
        if len(notes) > MOST_NOTES:
            self.warn(f"…and {len(notes) - MOST_NOTES:,} more like these.")


def print_top_terms(stream: OutputWrapper, run: Run, candidates: Candidates) -> None:
    console = _console(stream)
    scores = {"RF": candidates.rf, "LLR": candidates.llr}
    if run.settings.method is not Method.PAPER:
        scores["Score"] = candidates.score
    numbers = [Column(name, justify="right") for name in ("Economic", "General", *scores)]
    table = Table(
        Column("Rank", justify="right"), Column("Term", overflow="fold"), *numbers, box=box.SIMPLE_HEAD
    )
    for row in range(min(run.passing_count, TOP_TERMS)):
        counts = (f"{column[row]:,}" for column in (candidates.domain_count, candidates.reference_count))
        figures = (f"{column[row]:,.1f}" for column in scores.values())
        table.add_row(str(row + 1), candidates.text[row], *counts, *figures)
    if table.row_count:
        console.print(table)
    has_reference = run.sources.filter(position=run.domain_document_count).exists()
    console.print(
        f"Run {run.number} of “{run.project.slug}”: {run.passing_count:,} of {run.candidate_count:,} "
        f"candidates pass the filters (method: {run.settings.method}; "
        f"general texts: {'the project’s own' if has_reference else 'built-in profile'}).",
        soft_wrap=True,
    )
