"""`regtool run`."""

import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click

from registry_tools.cli.options import say
from registry_tools.cli.triage import Reporter, report_options
from registry_tools.errors import RegtoolError
from registry_tools.opening import open_source
from registry_tools.options import Options


def _for_command(options: Options, python: str | None) -> Options:
    """The command's own torch, unless another was named."""
    if python and not (options.torch or options.python):
        with suppress(RegtoolError):
            own = replace(options, python=python)
            if open_source(own):
                return own
    return options


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@report_options
def command(options: Options, program: tuple[str, ...], **given: Any) -> None:
    """Run a program unchanged, then report its graph breaks."""
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.messages.sources import records_at
    from registry_tools.triage.report import build_report
    from registry_tools.triage.watch import interpreter_of, watch

    reporter = Reporter(**given)
    catalogue = recorded_catalogue(_for_command(options, interpreter_of(program)))
    with watch(program) as watched:
        found = (records_at(str(path), catalogue.identifier) for path in watched.traces)
        report = build_report((record for records in found for record in records), catalogue)
    if not watched.traces:
        say("regtool: the command compiled nothing, or did not pass TORCH_TRACE on.", err=True)
    if watched.status and reporter.write_baseline:
        say("regtool: the command failed, so no budget was written.", err=True)
        reporter.write_baseline = None
    status = reporter.deliver(report, watched=True)
    sys.exit(watched.status or status)
