"""`regtool validate`."""

import sys
from pathlib import Path

import click

from registry_tools.cli.lint import print_report
from registry_tools.cli.options import PATH, format_option
from registry_tools.inputs import Inputs, Options
from registry_tools.lint.engine import STRUCTURE_RULES, find_rule, run_rules
from registry_tools.lint.findings import LintReport


@click.command("validate")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@format_option()
def command(files: tuple[Path, ...], output_format: str) -> None:
    """Check the structure of registry files. It needs no torch."""
    rules = list(map(find_rule, STRUCTURE_RULES))
    reports = [run_rules(rules, Inputs(Options(registry=path))) for path in files]
    merged = LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
    print_report(merged, output_format)
    sys.exit(1 if merged.findings else 0)
