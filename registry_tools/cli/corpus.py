"""`regtool corpus`."""

import sys
from dataclasses import replace

import click

from registry_tools.cli.options import format_option, require_id, say, with_options
from registry_tools.corpus.reader import SCENARIOS, open_corpus, read_corpus, writable_root
from registry_tools.corpus.samples import sweep_of, write_sweep
from registry_tools.corpus.starter import start_reproducer
from registry_tools.execution.pool import Pool, open_pool
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.opening import open_linked
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import short_path, to_json
from registry_tools.support.options import Options
from registry_tools.support.terminal import one_line, plural
from registry_tools.torches.discovery import find_source
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.torches.source import TorchSource
from registry_tools.verify import recording, sweeping
from registry_tools.verify.corpus_report import summarise, summary_text
from registry_tools.verify.corpus_run import observe, run_corpus
from registry_tools.verify.coverage import coverage_text, measure_coverage
from registry_tools.verify.results import read_results, resolve_conflicts, write_results
from registry_tools.verify.running import CannotDrillError, drill_under_inductor
from registry_tools.verify.sweep_report import samples_text, sweep_json, totals_text

_LINES_BEFORE_CALL = 14


@click.group("corpus")
def command() -> None:
    """Work on the reproducers."""


def _valid_registry(options: Options, source: TorchSource, pool: Pool) -> LinkedRegistry:
    linked = open_linked(options, source)
    linked.registry.require_valid()
    if notice := pool.mismatch(source):
        say(notice, err=True)
    return linked


@command.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--verbose", "-v", is_flag=True, help="Show torch's output for every script.")
@click.option("--drill", is_flag=True, help="Also run each fix inlined, under Inductor.")
@format_option()
@with_options(runs_scripts=True)
def run(
    options: Options, ids: tuple[str, ...], verbose: bool, drill: bool, output_format: str
) -> None:
    """Run the reproducers of some ids (or `scenarios`, or all), and show why any misses."""

    folders = {each if each == SCENARIOS else require_id(each).lower() for each in ids}
    corpus = open_corpus(options, folders or None)
    if empty := sorted(folders - {case.script.path.parent.name.lower() for case in corpus.cases}):
        raise RegtoolError(
            f"{corpus.root} has no reproducer for {', '.join(empty)}. "
            f"Start one with `regtool corpus new {empty[0].upper()}`."
        )
    with open_pool(options) as pool:
        registry = _valid_registry(options, find_source(options), pool).registry
        results = run_corpus(corpus, pool, registry).results
        if drill:
            drill_under_inductor(results, pool)
    if output_format == "json":
        click.echo(to_json(summarise(results).model_dump()), nl=False)
    else:
        say(summary_text(results, verbose=verbose, explain_misses=bool(ids)))
    for _, path, why in corpus.strays:
        say(f"{short_path(path)}: {why}", err=True)
    sys.exit(1 if corpus.strays or any(each.has_failed for each in results) else 0)


@command.command()
@click.option("--check", is_flag=True, help="Fail where a live entry is uncovered.")
@format_option()
@with_options(runs_scripts=True)
def coverage(options: Options, check: bool, output_format: str) -> None:
    """Run the corpus, and count the live entries that are reproduced, fixed or exempt."""

    source = find_source(options)
    with open_pool(options) as pool:
        linked = _valid_registry(options, source, pool).require_whole_source()
        ran = run_corpus(open_corpus(options), pool, linked.registry)
    measured = measure_coverage(set(linked.live), ran, source.version)
    if output_format == "json":
        click.echo(to_json(measured.model_dump()), nl=False)
    else:
        say(coverage_text(measured, source.label))
    sys.exit(1 if check and measured.uncovered else 0)


@command.command()
@click.argument("gb_id", metavar="ID")
@click.option("--name", default="example", show_default=True, help="The cause, as a file name.")
@with_options(runs_scripts=False)
def new(options: Options, gb_id: str, name: str) -> None:
    """Start a reproducer, and show the call site to aim at."""

    gb_id, source = require_id(gb_id), find_source(options)
    linked = open_linked(options, source)
    if gb_id not in linked.registry.require_valid().entries:
        raise RegtoolError(f"{gb_id} is not in the registry of {source.label}. Check the id.")
    if gb_id not in linked.live:
        raise RegtoolError(
            f"{gb_id} has no call site in {source.label}, so nothing can reproduce it. "
            "Name a release that has one with --torch."
        )
    path = start_reproducer(writable_root(options.corpus, options.extra_corpus), gb_id, name)
    for site in linked.live[gb_id]:
        place = f"{linked.scan.path_of(site.path)}:{site.line}"
        say(f"{gb_id} is raised at {place}, in {site.function}:\n")
        lines = (source.root / site.path).read_text("utf-8", "replace").split("\n")
        first = max(site.line - _LINES_BEFORE_CALL, 1)
        for number, line in enumerate(lines[first - 1 : site.line + 6], first):
            say(f"{'>' if number == site.line else ' '}{number:5} {line}")
        say()
    say(f"Started {short_path(path)}. Edit it, then try it with `regtool corpus run {gb_id}`.")


@command.command()
@click.option("--missing", is_flag=True, help="Run only the scripts that are new or were edited.")
@click.option("--prune", is_flag=True, help="Drop edited scripts from the other results.")
@click.option("--check", is_flag=True, help="Write nothing, and fail where a result is untrue.")
@click.option("--drill", multiple=True, metavar="ID", help="Drill the fixes of this id anyway.")
@click.option("--no-drill", is_flag=True, help="Drill no other fixes; --check implies this.")
@with_options(runs_scripts=True)
def record(
    options: Options,
    missing: bool,
    prune: bool,
    check: bool,
    drill: tuple[str, ...],
    no_drill: bool,
) -> None:
    """Run every script in the environment of --python, and store what each did in the corpus."""

    # Each folder keeps the results of its own scripts.
    corpus = read_corpus(open_corpus(options, ()).roots[-1])
    root = corpus.root if check else writable_root(options.corpus, options.extra_corpus)
    for path in () if check else resolve_conflicts(root):
        say(f"Resolved the merge conflict in {short_path(path)}.")
    cases, stored = corpus.cases, read_results(root)
    named = set(map(require_id, drill))
    to_drill = [case for case in cases if case.gb_id in named]
    if not (check or no_drill):
        to_drill += recording.undrilled(cases, stored) if missing else cases
    with open_pool(options) as pool:
        # Results describe the torch that ran, whatever checkout the command was given in.
        own = _valid_registry(replace(options, registry=None), pool.torch, pool)
        registry = own.require_whole_source().registry
        left_out = recording.recorded(cases, stored, pool, to_drill) if missing else set()
        ran = run_corpus(corpus, pool, registry, any_version=True, left_out=left_out)
        try:
            drill_under_inductor([each for each in ran.results if each.case in to_drill], pool)
        except CannotDrillError as error:
            if named:
                raise
            say(str(error), err=True)
        runs = recording.results_of(observe(ran, own, pool), own)
    for result in ran.results:
        fix = result.case.fix
        if fix and fix.applies_to(ran.torch.version) and result.undeclared_change:
            say(f"{fix.name}: {one_line(result.undeclared_change, 500)}", err=True)
    if check:
        found = list(recording.disagreements(runs, stored, cases))
        remedy = "Run `regtool corpus record` there, or with --prune here."
        say("\n".join([*found, remedy]) if found else "The recorded results are true.")
        sys.exit(1 if found else 0)
    for other in stored if prune else ():
        if other.stale_scripts(cases):
            write_results(root, recording.without_stale(other, cases))
    for each in runs:
        path = write_results(root, recording.completed(each, stored, cases))
        count = plural(len(each.scripts), "script")
        say(f"Recorded {count} on {each.environment}: {short_path(path)}")


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@format_option()
@with_options(runs_scripts=True, without=("torch", "registry", "index_url", "no_cache", "timeout"))
@click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="SECONDS",
    help=f"Of processor time, for each sample. Default: {sweeping.DEFAULT_SECONDS:g}.",
)
def sweep(options: Options, names: tuple[str, ...], output_format: str) -> None:
    """Run torch's and CPython's own samples in eager and compiled, and record what they give.

    With a NAME, such as torch.corrcoef or op/corrcoef/0, show its samples and record nothing.
    """

    roots = open_corpus(options, ()).roots
    root = None if names else writable_root(options.corpus, options.extra_corpus)
    interpreter = find_interpreter(options.python)
    earlier = sweep_of(interpreter.torch_release, roots) if root else None
    swept = sweeping.sweep(interpreter, names, jobs=options.jobs, seconds=options.timeout)
    for remark in swept.remarks:
        say(remark, err=True)
    if output_format == "json":
        click.echo(to_json(sweep_json(swept).model_dump()), nl=False)
    else:
        say(samples_text(swept) if names else totals_text(swept))
    if root:
        path = write_sweep(root, sweeping.as_stored(swept, interpreter, earlier))
        say(f"Recorded in {short_path(path)}.", err=True)
