"""One run of `regtool lint`: check, plan the repair, write it, and check again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.callsites.model import SourceScan
from registry_tools.errors import RegtoolError
from registry_tools.lint.baseline import Baseline, apply_baseline, read_baseline, write_baseline
from registry_tools.lint.engine import (
    NO_TORCH,
    STATIC,
    STRUCTURE_RULES,
    Missing,
    choose_rules,
    find_rule,
    obstacle,
    run_rules,
)
from registry_tools.lint.findings import LintReport
from registry_tools.lint.rule import Rule
from registry_tools.opening import mismatch, open_corpus, open_linked, pool_if_any, source_if_any
from registry_tools.options import Options
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry, read_registry
from registry_tools.torches.finding import find_source
from registry_tools.torches.source import TorchSource

if TYPE_CHECKING:
    from registry_tools.changes.history import History
    from registry_tools.lint.repair import Repair
    from registry_tools.verify.observing import Observations


@dataclass(frozen=True)
class LintRequest:
    select: str = ""
    ignore: str = ""
    repair: Literal["plan", "write"] | None = None
    """`plan` works the repair out, and changes no file."""
    baseline: Path | None = None
    new_baseline: Path | None = None
    renames: Mapping[str, str] = field(default_factory=dict)
    """The new type of each id that is stated to be renamed."""
    changed: str | None = None
    """A git revision. Only the scripts that the change since then can affect are run."""


class LintOutcome(NamedTuple):
    report: LintReport
    registry: Registry
    """As it was before any repair."""
    repair: "Repair | None"
    is_written: bool


def lint(options: Options, request: LintRequest) -> LintOutcome:
    rules = choose_rules(request.select, request.ignore)
    known = (
        read_baseline(request.baseline) if request.baseline and not request.new_baseline else None
    )
    source = find_source(options) if request.repair else source_if_any(options)
    changes_source = request.repair == "write" and options.registry is None
    if changes_source and source and (source.is_copy or source.is_installed):
        raise RegtoolError(
            "--fix changes a checkout, and not an installed torch, a wheel or a release. "
            "See the change with --diff, or copy the registry and name the copy with --registry."
        )
    history = None
    if request.changed is not None:
        from registry_tools.changes.history import open_history

        history = open_history(request.changed, source)
    linked = open_linked(options, source)
    earlier = _earlier(options, linked.registry)
    repair, checked = None, linked
    if request.repair:
        repair = _plan(rules, linked, earlier, known, options.against, request.renames)
    if request.repair == "write" and repair and repair.actions:
        from registry_tools.writing import write_atomically

        registry = linked.registry
        write_atomically(registry.path, repair.text.encode(), was=registry.text.encode())
        checked = replace(linked, registry=read_registry(registry.path))
    runnable = (rule for rule in rules if not obstacle(rule, checked, earlier))
    wanted = {name for rule in runnable for name in rule.parameters}
    observed, notices = _observe(options, source, checked, wanted, history)
    report = run_rules(rules, checked, earlier, observed)
    report.notices += notices if report.notices else []
    if request.new_baseline:
        known = write_baseline(request.new_baseline, report)
    return LintOutcome(
        apply_baseline(report, known) if known else report,
        linked.registry,
        repair,
        request.repair == "write",
    )


def _observe(
    options: Options,
    source: TorchSource | None,
    linked: LinkedRegistry,
    wanted: set[str],
    history: "History | None",
) -> "tuple[Observations | Missing, list[str]]":
    """Runs no more than the rules name. With it come notices on what was run."""
    if options.static or not wanted & {"run", "trials", "unknown_names"}:
        return STATIC, []
    if not (pool := pool_if_any(options, source)):
        return NO_TORCH, []
    from registry_tools.changes.scope import open_scope
    from registry_tools.verify.corpus_run import run_corpus
    from registry_tools.verify.observing import observe

    with pool:
        corpus = open_corpus(options, None if wanted & {"run", "trials"} else ())
        with_hints = "trials" in wanted
        scope = open_scope(history, source, linked.registry, corpus, pool, with_hints=with_hints)
        run = run_corpus(corpus, pool, linked.registry, left_out=scope.left_out)
        observed = observe(run, linked, pool, wanted)
        scope.learn(run.results, observed.trials)
    return observed, [*filter(None, [mismatch(source, pool.torch)]), *scope.notices]


def _earlier(options: Options, registry: Registry) -> Registry | None:
    if options.against is None:
        return None
    from registry_tools.registry.locate import registry_at

    return registry_at(options.against, registry.path, options.index_url)


def _plan(
    rules: list[Rule],
    linked: LinkedRegistry,
    earlier: Registry | None,
    known: Baseline | None,
    against: str | None,
    renames: Mapping[str, str],
) -> "Repair":
    from registry_tools.lint.base import find_base
    from registry_tools.lint.repair import plan_repair

    report = run_rules([rule for rule in rules if rule.group == "source"], linked)
    findings = (apply_baseline(report, known) if known else report).findings
    return plan_repair(linked, find_base(linked.registry, against, earlier), findings, renames)


def validate(paths: list[Path]) -> LintReport:
    rules = list(map(find_rule, STRUCTURE_RULES))
    alone = (LinkedRegistry(read_registry(path), SourceScan()) for path in paths)
    reports = [run_rules(rules, linked) for linked in alone]
    return LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
