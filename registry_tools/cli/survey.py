"""`regtool survey`."""

import sys
from pathlib import Path

import click

from registry_tools.cli.options import PATH, format_option, say, with_options
from registry_tools.support.options import Options


@click.command("survey")
@click.option(
    "--only", multiple=True, metavar="NAME", help="A package or a model. May be repeated."
)
@click.option("--output", type=PATH, default="survey.json", show_default=True, metavar="FILE")
@format_option()
@with_options(runs_scripts=True)
def command(options: Options, only: tuple[str, ...], output: Path, output_format: str) -> None:
    """Compile real models, record where they break, and check their messages against the registry.

    Run it again to resume it.
    """
    from registry_tools.lint.output import render
    from registry_tools.lint.policy import Policy
    from registry_tools.survey.surveying import survey

    report = survey(options, only, output, lambda text: say(text, err=True))
    click.echo(render(report, output_format, show_notes=False), nl=False)
    sys.exit(Policy().judge(report).status)
