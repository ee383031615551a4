"""`regtool lint`."""

import importlib
import sys
from pathlib import Path

import click

from registry_tools.cli.options import PATH, format_option, say, with_inputs
from registry_tools.errors import RegtoolError
from registry_tools.files import short_path, to_json, write_atomically
from registry_tools.inputs import Inputs
from registry_tools.lint.baseline import Baseline, apply_baseline, read_baseline, write_baseline
from registry_tools.lint.engine import choose_rules, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.lint.rule import Rule
from registry_tools.terminal import plural


@click.command("lint")
@click.argument("changed", nargs=-1, metavar="")
@click.option("--static", is_flag=True, help="Leave out the rules that run torch.")
@click.option("--select", metavar="RULES", multiple=True, help="Only these, comma-separated.")
@click.option("--ignore", metavar="RULES", multiple=True, help="Not these, comma-separated.")
@click.option(
    "--against",
    metavar="SOURCE",
    help="An earlier registry: a file, a git revision, or as --torch.",
)
@click.option("--fix", is_flag=True, help="Bring the registry into line with the source.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--baseline", type=PATH, metavar="FILE", help="Report only what this file lacks.")
@click.option(
    "--write-baseline", "new_baseline", type=PATH, metavar="FILE", help="Accept today's findings."
)
@click.option(
    "--exact-baseline", is_flag=True, help="Fail too where a finding of the baseline is gone."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--exit-zero", is_flag=True, help="Do not fail on findings.")
@click.option(
    "--show-notes", is_flag=True, help="List the notes, which are otherwise only counted."
)
@format_option("github", "sarif", "lintrunner")
@click.option(
    "--dynamo-dir", type=PATH, metavar="DIR", help="Name the torch by its _dynamo folder."
)
@with_inputs(runs_scripts=True)
def command(
    inputs: Inputs,
    changed: tuple[str, ...],
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    fix: bool,
    diff: bool,
    baseline: Path | None,
    new_baseline: Path | None,
    exact_baseline: bool,
    strict: bool,
    exit_zero: bool,
    show_notes: bool,
    output_format: str,
) -> None:
    """Check the registry against itself, torch's source, and running reproducers."""
    # lintrunner and pre-commit pass the changed files; one change can affect any entry.
    for name in changed:
        if not (name.startswith("@") or (Path(name).is_file() and name.endswith((".py", ".json")))):
            raise RegtoolError(f"lint checks a whole torch. To check that one, use --torch {name}.")
    rules = choose_rules(",".join(select), ",".join(ignore))
    known = read_baseline(baseline) if baseline and not new_baseline else None
    if (fix or diff) and inputs.source:
        changes = _repair(inputs, rules, known, write=not diff)
        if diff:
            sys.exit(1 if changes and not exit_zero else 0)
    report = run_rules(rules, inputs)
    if new_baseline:
        known = write_baseline(new_baseline, report)
        say(f"Wrote {plural(len(known.findings), 'finding')} to {new_baseline}.", err=True)
    report = apply_baseline(report, known) if known else report
    if output_format == "lintrunner":
        _for_lintrunner(inputs, report, strict)
        return
    print_report(report, output_format, show_notes=show_notes or bool(select))
    failed = report.fails(strict=strict) or (exact_baseline and report.stale_baseline)
    sys.exit(1 if failed and not exit_zero else 0)


def print_report(report: LintReport, output_format: str, *, show_notes: bool = False) -> None:
    if output_format == "json":
        click.echo(to_json(report.model_dump()), nl=False)
    else:
        writer = importlib.import_module(f"registry_tools.lint.formats.{output_format}")
        click.echo(writer.render(report, show_notes=show_notes), nl=False)


def _repair(inputs: Inputs, rules: list[Rule], known: Baseline | None, *, write: bool) -> bool:
    """Whether the registry needs a change."""
    from registry_tools.lint.fix import plan_repair, unified_diff

    if write and inputs.source.is_copy and inputs.options.registry is None:
        raise RegtoolError("--fix cannot change a wheel or a release. Use --diff, or a checkout.")
    report = run_rules([rule for rule in rules if rule.group == "source"], inputs)
    repair = plan_repair(inputs, (apply_baseline(report, known) if known else report).findings)
    registry = inputs.registry
    if repair.refusal:
        say(f"Nothing can be fixed, as {repair.refusal}.", err=True)
    elif not write:
        patch = unified_diff(registry.text, repair.text, short_path(registry.path))
        if sys.stdout.isatty():
            say(patch)
        else:
            click.echo(patch.encode(), nl=False)
    elif repair.actions:
        write_atomically(registry.path, repair.text.encode())
        inputs.reread_registry()
        say("\n".join([*repair.actions, f"Updated {short_path(registry.path)}."]), err=True)
    return bool(repair.actions or repair.refusal)


def _for_lintrunner(inputs: Inputs, report: LintReport, strict: bool) -> None:
    from registry_tools.lint.fix import plan_repair
    from registry_tools.lint.formats import lintrunner

    registry = inputs.registry
    repair = plan_repair(inputs, report.findings)
    path = short_path(registry.path)
    click.echo(lintrunner.render(report, repair, path, registry.text, strict=strict), nl=False)
    for remark in report.remarks():
        say(remark, err=True)
