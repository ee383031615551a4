"""`regtool triage`, and the options that `regtool run` shares with it."""

import sys
from pathlib import Path
from typing import Any

import click

from registry_tools.cli.options import PATH, Command, format_option, say, with_options
from registry_tools.support.options import Options

_REPORT_OPTIONS = (
    format_option("github", "sarif"),
    click.option("--output", type=PATH, metavar="FILE", help="Write the report here."),
    click.option("--all", "everything", is_flag=True, help="List every place."),
    click.option(
        "--baseline", type=PATH, metavar="FILE", help="Fail on a break that this budget lacks."
    ),
    click.option(
        "--write-baseline", type=PATH, metavar="FILE", help="Save these breaks as the budget."
    ),
    click.option("--strict", is_flag=True, help="Fail on any break or failed compile."),
    click.option(
        "--max-compiles",
        type=click.IntRange(1),
        metavar="N",
        help="Fail on a function that compiles more than N times.",
    ),
    click.option("--exit-zero", is_flag=True, help="Do not fail because of breaks."),
    with_options(runs_scripts=False),
)


def report_options(command: Command) -> Command:
    for option in reversed(_REPORT_OPTIONS):
        command = option(command)
    return command


@click.command("triage")
@click.argument("path")
@report_options
def command(
    options: Options,
    path: str,
    output_format: str,
    output: Path | None,
    everything: bool,
    **gate_options: Any,
) -> None:
    """Report the graph breaks in a log, a TORCH_TRACE folder, or a paste (-)."""
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.triage.delivery import Delivery
    from registry_tools.triage.gate import Gate
    from registry_tools.triage.triaging import triage

    delivery, gate = Delivery(output_format, output, everything), Gate.open(**gate_options)
    catalogue = recorded_catalogue(options)
    if path == "-" and sys.stdin.isatty():
        say("Paste the message, then press Ctrl-D (on Windows: Ctrl-Z, Enter).", err=True)
    sys.exit(delivery.deliver(triage(path, catalogue, gate)))
