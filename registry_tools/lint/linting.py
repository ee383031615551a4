"""One run of `regtool lint`: check, plan the repair, write it, and check again."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.callsites.model import SourceScan
from registry_tools.errors import RegtoolError
from registry_tools.files import write_atomically
from registry_tools.linking import LinkedRegistry
from registry_tools.lint.baseline import Baseline, apply_baseline, read_baseline, write_baseline
from registry_tools.lint.engine import STRUCTURE_RULES, choose_rules, find_rule, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.lint.rule import Rule
from registry_tools.lint.rule_inputs import NO_TORCH, STATIC, Missing, RuleInputs, Runtime
from registry_tools.opening import (
    mismatch,
    open_corpus,
    open_linked,
    open_source,
    pool_if_any,
    source_if_any,
)
from registry_tools.options import Options
from registry_tools.registry.reader import Registry, read_registry

if TYPE_CHECKING:
    from registry_tools.lint.repair import Repair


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
    source = open_source(options) if request.repair else source_if_any(options)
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
    with_hints = any("checks" in rule.parameters for rule in rules)
    with ExitStack() as workers:

        def open_runtime() -> Runtime | Missing:
            if not (pool := pool_if_any(options, source)):
                return STATIC if options.static else NO_TORCH
            from registry_tools.changes.scope import open_scope

            pool, corpus = workers.enter_context(pool), open_corpus(options)
            scope = open_scope(
                history, source, inputs.registry, corpus, pool, with_hints=with_hints
            )
            return Runtime(pool, corpus, scope)

        inputs = RuleInputs(linked, _earlier(options, linked.registry), open_runtime)
        repair = (
            _plan(rules, inputs, known, options.against, request.renames)
            if request.repair
            else None
        )
        if request.repair == "write" and repair and repair.actions:
            write_atomically(
                linked.registry.path, repair.text.encode(), was=linked.registry.text.encode()
            )
            repaired = replace(linked, registry=read_registry(linked.registry.path))
            inputs = RuleInputs(repaired, inputs.earlier, open_runtime)
        report = run_rules(rules, inputs)
        if report.notices and isinstance(inputs.runtime, Runtime) and inputs.runtime.scope:
            scope, tried = inputs.runtime.scope, "ineffective-hint" in report.checked
            scope.learn(inputs.run.results, inputs.checks.trials if tried else ())
            report.notices += filter(None, [mismatch(source, inputs.run.torch), *scope.notices])
    if request.new_baseline:
        known = write_baseline(request.new_baseline, report)
    return LintOutcome(
        apply_baseline(report, known) if known else report,
        linked.registry,
        repair,
        request.repair == "write",
    )


def _earlier(options: Options, registry: Registry) -> Registry | None:
    if options.against is None:
        return None
    from registry_tools.registry.locate import registry_at

    return registry_at(options.against, registry.path, options.index_url)


def _plan(
    rules: list[Rule],
    inputs: RuleInputs,
    known: Baseline | None,
    against: str | None,
    renames: Mapping[str, str],
) -> "Repair":
    from registry_tools.lint.base import find_base
    from registry_tools.lint.repair import plan_repair

    report = run_rules([rule for rule in rules if rule.group == "source"], inputs)
    findings = (apply_baseline(report, known) if known else report).findings
    return plan_repair(
        inputs.linked, find_base(inputs.registry, against, inputs.earlier), findings, renames
    )


def validate(paths: list[Path]) -> LintReport:
    rules = list(map(find_rule, STRUCTURE_RULES))
    alone = (LinkedRegistry(read_registry(path), SourceScan()) for path in paths)
    reports = [run_rules(rules, RuleInputs(linked)) for linked in alone]
    return LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
