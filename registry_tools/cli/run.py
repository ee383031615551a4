"""`regtool run`."""

import sys
from pathlib import Path
from typing import Any

import click

from registry_tools.cli.triage import report_options
from registry_tools.execution.watch import DEFAULT_WAIT, interpreter_of, watch
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options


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
@click.option(
    "--payoff", is_flag=True, help="Also tell whether compiling pays, and agrees with eager."
)
@click.option("--steps", type=click.IntRange(1), metavar="N", help="End the program after N steps.")
@click.option(
    "--uncontained", is_flag=True, help="For --payoff: run even where files cannot be protected."
)
@click.option("--allow-network", is_flag=True, help="For --payoff: let its runs use the network.")
@report_options
def command(
    options: Options,
    program: tuple[str, ...],
    wait: float,
    payoff: bool,
    steps: int | None,
    uncontained: bool,
    allow_network: bool,
    output_format: str,
    output: Path | None,
    everything: bool,
    **gate_options: Any,
) -> None:
    """Run a program unchanged, then report its graph breaks and recompiles."""
    from registry_tools.triage.delivery import Delivery, tell
    from registry_tools.triage.gate import Gate
    from registry_tools.triage.report import Covered
    from registry_tools.triage.triaging import catalogue_for, triage

    delivery, gate = Delivery(output_format, output, everything), Gate.open(**gate_options)
    catalogue = catalogue_for(interpreter_of(program), options)
    comparison = None
    if payoff:
        from registry_tools.triage.payoff.comparing import compare_with_eager, with_cost

        comparison = compare_with_eager(
            program, catalogue, steps, tell, uncontained=uncontained, allow_network=allow_network
        )
    elif uncontained or allow_network:
        raise RegtoolError(
            "--uncontained and --allow-network are for the runs of --payoff. Add that."
        )
    with watch(program, wait=wait, steps=steps, progress=tell) as watched:
        report = triage(watched, catalogue, gate)
    # A compile with no call was made ahead of time, or in a process that was not counted.
    if watched.counts and (watched.counts.calls or not report.saw_compile):
        report.covered = Covered(**watched.counts._asdict())
    else:
        report.remarks.append("No call was counted, so what this run covered is not known.")
    report.payoff = with_cost(comparison, report) if comparison else None
    status = delivery.deliver(report)
    sys.exit(watched.status or status)
