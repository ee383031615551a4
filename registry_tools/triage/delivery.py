"""Getting a report to its reader, whatever has become of the file or the pipe."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import click

from registry_tools.support import github, sarif
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import to_json
from registry_tools.support.terminal import printable
from registry_tools.support.writing import require_writable, write_atomically
from registry_tools.triage.annotations import located_report
from registry_tools.triage.report import TriageReport
from registry_tools.triage.text.rendering import render


def _echo(message: str, *, err: bool = False) -> bool:
    """Print, and return False if the text was lost. A reader that left, like `head`, lost none."""
    try:
        click.echo(message, nl=False, err=err)
    except OSError as error:
        # Python would try again at exit, and change the exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
        return isinstance(error, BrokenPipeError)
    return True


def tell(message: str) -> None:
    _echo(f"regtool: {printable(message)}\n", err=True)


@dataclass(frozen=True)
class Delivery:
    """A delivery is a report's format and destination. A bad one is refused before the run."""

    output_format: str = "text"
    output: Path | None = None
    everything: bool = False

    def __post_init__(self) -> None:
        if self.output:
            require_writable(self.output)

    def render(self, report: TriageReport) -> str:
        if self.output_format == "json":
            return to_json(report.model_dump())
        if self.output_format == "text":
            return render(report, everything=self.everything)
        writer = {"github": github.render, "sarif": sarif.render}[self.output_format]
        return writer(located_report(report))

    def write(self, rendered: str) -> str | None:
        """Write the text to the file or to standard output, and return what went wrong, if any."""
        if not self.output:
            return None if _echo(rendered) else "Cannot write the report. Use --output FILE."
        try:
            write_atomically(self.output, click.unstyle(rendered).encode())
        except RegtoolError as error:
            _echo(rendered)  # the run may have taken hours
            return str(error)
        return None

    def deliver(self, report: TriageReport) -> int:
        """Write the report, and give the exit status that it calls for."""
        status = report.gate.status if report.gate else 0
        fault = self.write(self.render(report))
        messages = [fault] if fault else []
        is_in_view = self.output_format == "text" and not self.output
        if not (is_in_view or report.saw_compile):
            messages += report.remarks
        if report.gate and (status == 2 or not is_in_view):
            messages.append(report.gate.reason)
        if messages:
            tell(" ".join(messages))
        return 2 if fault else status
