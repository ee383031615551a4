"""`regtool run`."""

import sys
from pathlib import Path
from typing import Any

import click

from registry_tools.cli.triage import report_options
from registry_tools.execution.watch import DEFAULT_WAIT, interpreter_of, watch
from registry_tools.options import Options


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--wait",
    type=click.FloatRange(0, 1e6),
    default=DEFAULT_WAIT,
    show_default=True,
    metavar="SECONDS",
    help="For processes that outlive the command.",
)
@report_options
def command(
    options: Options,
    program: tuple[str, ...],
    wait: float,
    output_format: str,
    output: Path | None,
    everything: bool,
    **gate_options: Any,
) -> None:
    """Run a program unchanged, then report its graph breaks."""
    from registry_tools.triage.delivery import Delivery, tell
    from registry_tools.triage.gate import Gate
    from registry_tools.triage.triaging import catalogue_for, triage

    delivery, gate = Delivery(output_format, output, everything), Gate.open(**gate_options)
    catalogue = catalogue_for(interpreter_of(program), options)
    with watch(program, wait=wait, progress=tell) as watched:
        report = triage(watched, catalogue, gate)
    status = delivery.deliver(report)
    sys.exit(watched.status or status)
