import signal
import time
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from extraction.core.jobs import prepare
from extraction.core.messages import InputError
from extraction.core.pipeline import check_parameters
from extraction.core.pool import Pool
from extraction.core.result import Method, Parameters, Result
from extraction.disk import DISK_FULL, is_disk_full
from extraction.heartbeat import RunStoppedError
from extraction.management.base import Command as BaseCommand
from extraction.management.given_texts import GivenTexts
from extraction.management.term_file import check_output, write_terms
from extraction.management.terminal import Terminal, print_top_terms
from extraction.models import Project, Run
from extraction.runs import RunUnderWayError, begin_run, carry_out, fail_stale_runs

DEFAULTS = Parameters()
# In bytes of plain text. A smaller corpus is analysed in this process.
EFFORT_FOR_WORKERS = 3_000_000


class Command(BaseCommand):
    help = "Adds texts to a project, finds and stores their terms, and prints the best."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "paths",
            nargs="*",
            type=Path,
            metavar="PATH",
            help="economic texts: files, folders or ZIPs; with none, the project runs again",
        )
        add(
            "--reference",
            nargs="+",
            action="extend",
            default=[],
            type=Path,
            metavar="PATH",
            help="general texts, in place of the built-in profile",
        )
        add("--project", metavar="SLUG", help="the project to use, or to create")
        add(
            "--method",
            choices=[method.value for method in Method],
            default=DEFAULTS.method.value,
            help="Termsite's own (the default), or exactly the paper's",
        )
        add(
            "--analyser",
            metavar="NAME",
            help="greek or spacy:MODEL (default: as in the current run, else greek)",
        )
        add(
            "--smoothing",
            "--lambda",
            type=float,
            default=DEFAULTS.smoothing,
            metavar="λ",
            help="added to each count; 0 keeps only what both corpora use (default: %(default)s)",
        )
        add(
            "--threshold",
            type=float,
            default=DEFAULTS.threshold,
            metavar="LLR",
            help="what a term must exceed (default: %(default)s)",
        )
        add(
            "--min-count",
            type=int,
            default=DEFAULTS.min_count,
            metavar="N",
            help="the fewest uses that make a candidate (default: %(default)s)",
        )
        add("--text-column", metavar="NAME", help="the column of a table that holds the texts")
        add("--workers", type=int, metavar="N", help="processes to use (default: one a core, up to 8)")
        add("--scheduler", metavar="URL", help="analyse on this Dask cluster")
        add("--output", type=Path, metavar="FILE", help="write the terms that pass the filters as CSV")

    def run_from_argv(self, argv: list[str]) -> None:
        # A job scheduler or `timeout` stops the run as tidily as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        # `call_command` hands keyword options over as they were given.
        output = options["output"] = options["output"] and Path(options["output"])
        if options["workers"] is not None and options["workers"] < 1:
            raise CommandError("--workers must be at least 1.")
        if output:
            check_output(output, inputs=[*options["paths"], *options["reference"]])
        check_parameters(_parameters(options, None))
        try:
            with Terminal(self.stderr) as terminal, Pool(options["workers"]) as pool:
                run, result = _extract(options, pool, terminal)
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None
        except RunStoppedError:
            raise CommandError("The run was cancelled from the site.") from None
        except Exception as error:
            if is_disk_full(error):
                raise InputError(DISK_FULL) from error
            raise
        if output:
            write_terms(output, result.candidates)
        print_top_terms(self.stdout, run, result.candidates)


def _parameters(options: dict[str, Any], current: Run | None) -> Parameters:
    # The analyser goes with the texts' language, so it alone carries over.
    analyser = options["analyser"] or (current.settings if current else DEFAULTS).analyser
    numbers = {name: options[name] for name in ("smoothing", "threshold", "min_count")}
    return Parameters(method=Method(options["method"]), analyser=analyser, **numbers)


def _extract(options: dict[str, Any], pool: Pool, terminal: Terminal) -> tuple[Run, Result]:
    given = GivenTexts(options, pool, terminal)
    if given.effort > EFFORT_FOR_WORKERS and not options["scheduler"]:
        pool.warm_up(prepare, _parameters(options, None).analyser)
    with given.added_to(options["project"]) as project:
        run = _begin_when_free(project, _parameters(options, project.current_run), terminal)
        given.run = run
        result = carry_out(run, workers=pool, scheduler=options["scheduler"], listener=terminal.show_stage)
    for warning in result.warnings:
        terminal.warn(str(warning))
    return run, result


def _begin_when_free(project: Project, parameters: Parameters, terminal: Terminal) -> Run:
    """A run under way either ends or, if its process was killed, soon counts as failed."""
    while True:
        fail_stale_runs()
        try:
            return begin_run(project, parameters)
        except RunUnderWayError as error:
            if error.run.status == Run.Status.QUEUED:
                raise CommandError(
                    f"Run {error.run.number} is waiting for the site's worker. "
                    "Let `termsite serve` finish it, or cancel it on the Runs page."
                ) from None
            terminal.show_stage(f"Waiting for run {error.run.number} to end", 0)
            time.sleep(0.5)
