"""`regtool lint`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Literal

import click

from registry_tools.cli.options import PATH, format_option, require_id, say, with_options
from registry_tools.lint.linting import LintOutcome, LintRequest, lint
from registry_tools.lint.output import render
from registry_tools.lint.policy import Policy
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import short_path
from registry_tools.support.options import Options
from registry_tools.support.terminal import plural


@click.command("lint")
@click.argument("files", nargs=-1, metavar="")
@click.option("--static/--no-static", help="Leave out the rules that run torch.")
@click.option(
    "--changed",
    metavar="REV",
    help="Run only the scripts that the change since this git revision can affect.",
)
@click.option(
    "--observed",
    metavar="TRACE",
    multiple=True,
    help="Also check the breaks of another run: a TORCH_TRACE folder or a log.",
)
@click.option("--select", metavar="RULES", multiple=True, help="Only these, comma-separated.")
@click.option("--ignore", metavar="RULES", multiple=True, help="Not these, comma-separated.")
@click.option(
    "--against",
    metavar="SOURCE",
    help="An earlier registry: a file, a git revision, or as --torch. "
    "Default: where the branch starts.",
)
@click.option("--fix", is_flag=True, help="Mend call sites, and bring the registry into line.")
@click.option(
    "--unsafe-fixes", is_flag=True, help="Also the mends that change what torch says or raises."
)
@click.option("--diff", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option(
    "--rename", metavar="ID=TYPE", multiple=True, help="For --fix: this entry now has this type."
)
@click.option("--baseline", type=PATH, metavar="FILE", help="Report only what this file lacks.")
@click.option(
    "--write-baseline", "new_baseline", type=PATH, metavar="FILE", help="Accept today's findings."
)
@click.option(
    "--exact-baseline", is_flag=True, help="Fail too where a finding of the baseline is gone."
)
@click.option("--strict/--no-strict", help="Fail on warnings too, and where a rule could not run.")
@click.option("--exit-zero/--no-exit-zero", help="Do not fail on findings.")
@click.option(
    "--show-notes", is_flag=True, help="List the notes, which are otherwise only counted."
)
@click.option("--show-old", is_flag=True, help="List the findings that the base has too.")
@format_option("github", "sarif", "lintrunner")
@click.option(
    "--dynamo-dir", type=PATH, metavar="DIR", help="Name the torch by its _dynamo folder."
)
@with_options(runs_scripts=True)
def command(
    options: Options,
    files: tuple[str, ...],
    changed: str | None,
    observed: tuple[str, ...],
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    rename: tuple[str, ...],
    baseline: Path | None,
    new_baseline: Path | None,
    exact_baseline: bool,
    strict: bool,
    exit_zero: bool,
    show_notes: bool,
    show_old: bool,
    output_format: str,
) -> None:
    """Check the registry against itself, torch's source, and running reproducers."""
    # lintrunner and pre-commit pass the changed files; one change can affect any entry.
    for name in files:
        if not (name.startswith("@") or (Path(name).is_file() and name.endswith((".py", ".json")))):
            raise RegtoolError(f"lint checks a whole torch. To check that one, use --torch {name}.")
    renames = {require_id(each.partition("=")[0]): each.partition("=")[2] for each in rename}
    if renames and not (fix or diff):
        raise RegtoolError("--rename changes the registry. Add --fix, or --diff to see how.")
    plans = diff or output_format == "lintrunner"
    repair: Literal["plan", "write"] | None = (
        "write" if fix and not diff else "plan" if plans else None
    )
    if unsafe_fixes and not repair:
        raise RegtoolError("--unsafe-fixes chooses what to mend. Add --fix, or --diff to see it.")
    if observed and diff:
        raise RegtoolError("--observed gives findings, and no patch. Leave out --diff.")
    request = LintRequest(
        ",".join(select),
        ",".join(ignore),
        repair,
        baseline,
        new_baseline,
        renames,
        unsafe_fixes,
        diff,
        changed,
        observed,
    )
    if diff:
        outcome = lint(replace(options, static=options.static or not unsafe_fixes), request)
        sys.exit(1 if _show_diff(outcome) and not exit_zero else 0)
    outcome = lint(options, request)
    report = outcome.report
    if fix:
        _tell_of_repair(outcome)
    if new_baseline:
        say(f"Wrote {plural(report.baselined, 'finding')} to {new_baseline}.", err=True)
    verdict = Policy(strict, exit_zero, exact_baseline, bool(select)).judge(report)
    if output_format == "lintrunner":
        from registry_tools.lint import lintrunner

        click.echo(lintrunner.render(outcome, verdict.unchecked, strict=strict), nl=False)
        for remark in report.remarks():
            say(remark, err=True)
        if any(name.startswith("@") for name in files) and not sys.stderr.isatty():
            lintrunner.tell_terminal(report.notices)
        return
    # Who names rules, or asks for notes, wants to see them whoever wrote them.
    show_notes = show_notes or bool(select)
    shown = render(report, output_format, show_notes=show_notes, show_old=show_old or show_notes)
    click.echo(shown, nl=False)
    if verdict.unchecked:
        say(f"regtool: {verdict.unchecked}", err=True)
    sys.exit(verdict.status)


def _tell_of_repair(outcome: LintOutcome) -> None:
    repair = outcome.repair
    if repair and repair.refusal:
        say(f"Nothing can be fixed, as {repair.refusal}.", err=True)
    elif repair and repair.actions:
        paths = list(repair.sources)
        if repair.text != outcome.registry.text:
            paths.append(outcome.registry.path)
        say("\n".join([*repair.actions, *(f"Updated {short_path(x)}." for x in paths)]), err=True)


def _show_diff(outcome: LintOutcome) -> bool:
    """Print the repair as a patch, and return whether anything needs a change."""
    from registry_tools.support.patches import unified_diff

    repair, registry, source = outcome.repair, outcome.registry, outcome.source
    assert repair and source

    def name(path: Path) -> str:
        """Return the path from the checkout's top, or from here where the checkout lies below."""
        is_elsewhere = source.is_installed or source.is_copy or os.path.isabs(short_path(path))
        if is_elsewhere and path.is_relative_to(source.root.parent):
            return path.relative_to(source.root.parent).as_posix()
        return short_path(path).lstrip("/")

    changes = {registry.path: (registry.text.encode(), repair.text.encode())} | repair.sources
    patch = "".join(
        unified_diff(name(path), _text(before), _text(after))
        for path, (before, after) in changes.items()
    )
    if repair.refusal:
        _tell_of_repair(outcome)
    elif sys.stdout.isatty():
        say(patch)
    else:
        click.echo(patch.encode(errors="surrogateescape"), nl=False)
    for test in repair.stale_tests:
        say(test, err=True)
    for each in outcome.report.findings:
        say(f"{each.severity}[{each.rule}] {each.gb_id} {each.message}", err=True)
    return bool(repair.actions or repair.refusal or outcome.report.findings)


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")
