"""`regtool fix`."""

import sys
from pathlib import Path

import click

from registry_tools.cli.options import PATH, format_option, with_options
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import to_json
from registry_tools.support.options import Options


@click.command("fix", context_settings={"allow_interspersed_args": False})
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--write", is_flag=True, help="Put the settings and the patch into your files.")
@click.option("--unsafe-fixes", is_flag=True, help="Also try remedies that rewrite statements.")
@click.option(
    "--try", "own_change", type=PATH, metavar="FILE", help="Test your own patch or settings."
)
@click.option("--allow-network", is_flag=True, help="Let every run use the real network.")
@click.option(
    "--uncontained", is_flag=True, help="Run even where the system cannot protect your files."
)
@click.option("--steps", type=click.IntRange(1), metavar="N", help="End each run after N steps.")
@click.option("--max-runs", type=click.IntRange(1), default=30, show_default=True, metavar="N")
@click.option(
    "--timeout",
    "seconds",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="For each run.",
)
@click.option("--output", type=PATH, metavar="FILE", help="Write the report there.")
@format_option()
@with_options(runs_scripts=False)
def command(
    options: Options,
    program: tuple[str, ...],
    write: bool,
    unsafe_fixes: bool,
    own_change: Path | None,
    allow_network: bool,
    uncontained: bool,
    steps: int | None,
    max_runs: int,
    seconds: float,
    output: Path | None,
    output_format: str,
) -> None:
    """Try other ways to compile a program, and keep those that save time.

    The program is run several times, and what it writes is thrown away. No file of yours changes
    without --write.
    """
    from registry_tools.execution.watch import interpreter_of
    from registry_tools.remedies import text
    from registry_tools.remedies.fixing import Wishes, fix
    from registry_tools.triage.delivery import Delivery, tell
    from registry_tools.triage.runs.runner import Limits
    from registry_tools.triage.triaging import catalogue_for

    delivery = Delivery(output_format, output)
    catalogue = catalogue_for(interpreter_of(program), options)
    limits = Limits(steps, max_runs, seconds)
    wishes = Wishes(unsafe_fixes, write, uncontained, allow_network, own_change)
    found = fix(program, catalogue, limits, tell, wishes)
    faults = []
    try:
        if write:
            found.write()
    except RegtoolError as error:  # the report is still wanted
        faults.append(str(error))
    is_json = output_format == "json"
    rendered = to_json(found.report.model_dump()) if is_json else text.render(found.report)
    if fault := delivery.write(rendered):
        faults.append(fault)
    if faults:
        tell(" ".join(faults))
    sys.exit(found.status or (2 if faults else 0))
