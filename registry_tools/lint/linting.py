"""One run of `regtool lint`: check, plan the repair, write it, and check again."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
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
    from registry_tools.lint.fix import Repair


@dataclass(frozen=True)
class LintRequest:
    select: str = ""
    ignore: str = ""
    repair: Literal["plan", "write"] | None = None
    """`plan` works the repair out, and changes no file."""
    baseline: Path | None = None
    new_baseline: Path | None = None


class LintOutcome(NamedTuple):
    report: LintReport
    registry: Registry
    """As it was before any repair."""
    repair: "Repair | None"


def lint(options: Options, request: LintRequest) -> LintOutcome:
    rules = choose_rules(request.select, request.ignore)
    known = (
        read_baseline(request.baseline) if request.baseline and not request.new_baseline else None
    )
    source = open_source(options) if request.repair else source_if_any(options)
    if request.repair == "write" and source and source.is_copy and options.registry is None:
        raise RegtoolError("--fix cannot change a wheel or a release. Use --diff, or a checkout.")
    linked = open_linked(options, source)
    with ExitStack() as workers:

        def open_runtime() -> Runtime | Missing:
            if pool := pool_if_any(options, source):
                return Runtime(workers.enter_context(pool), open_corpus(options))
            return STATIC if options.static else NO_TORCH

        inputs = RuleInputs(linked, _earlier(options, linked.registry), open_runtime)
        repair = _plan(rules, inputs, known) if request.repair else None
        if request.repair == "write" and repair and repair.actions:
            write_atomically(linked.registry.path, repair.text.encode())
            repaired = replace(linked, registry=read_registry(linked.registry.path))
            inputs = RuleInputs(repaired, inputs.earlier, open_runtime)
        report = run_rules(rules, inputs)
        if report.notices and (notice := mismatch(source, inputs.run.torch)):
            report.notices.append(notice)
    if request.new_baseline:
        known = write_baseline(request.new_baseline, report)
    return LintOutcome(apply_baseline(report, known) if known else report, linked.registry, repair)


def _earlier(options: Options, registry: Registry) -> Registry | None:
    if options.against is None:
        return None
    from registry_tools.registry.locate import registry_at

    return registry_at(options.against, registry.path, options.index_url)


def _plan(rules: list[Rule], inputs: RuleInputs, known: Baseline | None) -> "Repair":
    from registry_tools.lint.fix import plan_repair

    report = run_rules([rule for rule in rules if rule.group == "source"], inputs)
    findings = (apply_baseline(report, known) if known else report).findings
    return plan_repair(inputs.linked, inputs.earlier, findings)


def validate(paths: list[Path]) -> LintReport:
    rules = list(map(find_rule, STRUCTURE_RULES))
    alone = (LinkedRegistry(read_registry(path), SourceScan()) for path in paths)
    reports = [run_rules(rules, RuleInputs(linked)) for linked in alone]
    return LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
