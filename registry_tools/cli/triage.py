"""`regtool triage`, and the reporting that `regtool run` shares with it."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from registry_tools.cli.options import PATH, Command, format_option, say, with_options
from registry_tools.files import to_json, write_atomically
from registry_tools.options import Options

if TYPE_CHECKING:
    from registry_tools.triage.report import TriageReport

_REPORT_OPTIONS = (
    format_option(),
    click.option("--output", type=PATH, metavar="FILE", help="Write the report here."),
    click.option("--all", "everything", is_flag=True, help="List every place."),
    click.option(
        "--baseline", type=PATH, metavar="FILE", help="Fail on a break that this budget lacks."
    ),
    click.option(
        "--write-baseline", type=PATH, metavar="FILE", help="Save these breaks as the budget."
    ),
    click.option("--strict", is_flag=True, help="Fail on any break."),
    click.option("--exit-zero", is_flag=True, help="Do not fail because of breaks."),
    with_options(runs_scripts=False),
)


def report_options(command: Command) -> Command:
    for option in reversed(_REPORT_OPTIONS):
        command = option(command)
    return command


@dataclass
class Reporter:
    output_format: str
    output: Path | None
    everything: bool
    baseline: Path | None
    write_baseline: Path | None
    strict: bool
    exit_zero: bool

    def __post_init__(self) -> None:
        """Reads the budget at once: a fault in it should show before a long run, not after."""
        from registry_tools.triage.budget import read_budget

        self._budget = (
            read_budget(self.baseline) if self.baseline and not self.write_baseline else None
        )

    def deliver(self, report: "TriageReport", *, watched: bool) -> int:
        """Write the report, and give the exit status that it calls for."""
        from registry_tools.triage.budget import check_budget, write_budget
        from registry_tools.triage.text import render

        if self._budget:
            report.budget = check_budget(self._budget, report)
        if self.output_format == "json":
            text = to_json(report.model_dump())
        else:
            text = render(report, everything=self.everything, watched=watched)
        is_saved = False
        try:
            if self.output:
                write_atomically(self.output, click.unstyle(text).encode())
                is_saved = True
        finally:
            if not is_saved:  # also where writing failed: the run may have taken hours
                click.echo(text, nl=False)
        if self.write_baseline:
            write_budget(self.write_baseline, report)
            say(f"Wrote the budget to {self.write_baseline}.", err=True)
            return 0
        failed = report.budget.new if report.budget else self.strict and report.breaks
        return 1 if failed and not self.exit_zero else 0


@click.command("triage")
@click.argument("path")
@report_options
def command(options: Options, path: str, **given: Any) -> None:
    """Report the graph breaks in a log, a TORCH_TRACE folder, or a paste (-)."""
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.messages.sources import records_at
    from registry_tools.triage.report import build_report

    reporter = Reporter(**given)
    catalogue = recorded_catalogue(options)
    if path == "-" and sys.stdin.isatty():
        say("Paste the message, then press Ctrl-D (on Windows: Ctrl-Z, Enter).", err=True)
    report = build_report(records_at(path, catalogue.identifier), catalogue)
    sys.exit(reporter.deliver(report, watched=False))
