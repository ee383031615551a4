"""`regtool validate`."""

import sys
from pathlib import Path

import click

from registry_tools.cli.options import PATH, format_option
from registry_tools.lint.linting import validate
from registry_tools.lint.output import render
from registry_tools.lint.policy import Policy


@click.command("validate")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@format_option()
def command(files: tuple[Path, ...], output_format: str) -> None:
    """Check the structure of registry files. It needs no torch."""
    report = validate(list(files))
    click.echo(render(report, output_format), nl=False)
    sys.exit(Policy().judge(report).status)
