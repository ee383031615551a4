"""One run of `regtool lint`: check, plan the repair, write it, and check again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.callsites.model import SourceScan
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.lint.base import find_fork, find_start
from registry_tools.lint.baseline import apply_baseline, read_baseline, write_baseline
from registry_tools.lint.branch import mark_new
from registry_tools.lint.engine import Background, choose_rules, obstacle, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.lint.review import call_review
from registry_tools.lint.rules.registry import duplicate_id, invalid_entry, invalid_json
from registry_tools.lint.running import corrections_in, run_scripts
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.opening import open_linked, source_if_any
from registry_tools.registry.reader import Registry, read_registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import TorchSource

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
    unsafe_fixes: bool = False
    only_plan: bool = False
    """The report is to hold only what a plan must not pass over: the ids that it orphans."""
    changed: str | None = None
    """A git revision. Only the scripts that the change since then can affect are run."""
    observed: Sequence[str] = ()
    """The traces or logs of other runs, whose messages are checked too."""


class LintOutcome(NamedTuple):
    report: LintReport
    registry: Registry
    """The registry as it was before any repair."""
    repair: "Repair | None"
    is_written: bool
    source: TorchSource | None


def lint(options: Options, request: LintRequest) -> LintOutcome:
    rules, known, history = choose_rules(request.select, request.ignore), None, None
    if request.baseline and not request.new_baseline:
        known = read_baseline(request.baseline)
    source = find_source(options) if request.repair else source_if_any(options)
    is_read_only = bool(source and (source.is_copy or source.is_installed))
    if request.repair == "write" and is_read_only and options.registry is None:
        raise RegtoolError(
            "--fix changes a checkout, and not an installed torch, a wheel or a release. "
            "See the change with --diff, or copy the registry and name the copy with --registry."
        )
    # With a copy of the registry, not even `--diff` mends the calls of such a torch.
    mends_calls = not (is_read_only and options.registry)
    if request.changed is not None:
        from registry_tools.lint.changes.history import open_history

        history = open_history(request.changed, source)
    linked = open_linked(options, source, call_review())
    registry, start, repair = linked.registry, find_start(linked, options.against), None
    background = open_background(options, source, linked, start.registry if start else None)
    background = background._replace(fork=find_fork(start, linked))
    if request.repair and source:
        from registry_tools.lint.planning import Fixer

        checks = [each for each in rules if "fork" not in each.needs]
        mending = [x for x in checks if x.mend and (request.unsafe_fixes or not x.is_unsafe)]
        fixer = Fixer(options, source, background, known, checks, mending if mends_calls else [])
        repair = fixer.plan(linked, request.renames)
        background = background._replace(orphans=repair.orphans)
    if request.repair == "write" and repair and repair.actions:
        repair.write(registry)
        linked = open_linked(options, source, call_review())
        background = background._replace(fork=find_fork(start, linked))
    if request.only_plan:
        rules = [each for each in rules if "fork" in each.needs and not request.renames]
    if request.observed and linked.registry.parsed:
        from registry_tools.lint.observed import read_observed

        background = background._replace(trace=read_observed(request.observed, linked))
    runnable = (rule for rule in rules if not obstacle(rule, linked, background))
    wanted = {name for rule in runnable for name in rule.parameters}
    observed, notices = run_scripts(options, source, linked, wanted, history)
    background = background._replace(corrections=corrections_in(observed))
    report = run_rules(rules, linked, background, observed)
    for each in () if mends_calls else report.findings:
        each.fixable, each.fixable_unsafely = each.violation.can_repair, False
    report.notices += notices if report.notices else []
    report.notices += background.trace.notices if background.trace else []
    mark_new(report, linked, background)
    if request.new_baseline and not request.only_plan:
        known = write_baseline(request.new_baseline, report)
    report = apply_baseline(report, known) if known else report
    return LintOutcome(report, registry, repair, request.repair == "write", source)


def open_background(
    options: Options,
    source: TorchSource | None,
    linked: LinkedRegistry,
    earlier: Registry | None = None,
) -> Background:
    """Return what rules may know with nothing run. `--against` takes the place of `earlier`."""
    if options.against is not None:
        from registry_tools.registry.locate import registry_at

        earlier = registry_at(options.against, linked.registry.path, options.index_url)
    advice = sentences_in("hints.toml", [options.corpus or BUNDLED, *options.extra_corpus])
    if source and earlier and (removed := earlier.entries.keys() - linked.registry.entries.keys()):
        from registry_tools.verify.releases import never_released
        from registry_tools.verify.results import read_results

        return Background(
            earlier, advice, never_released(removed, source.version, read_results(BUNDLED))
        )
    return Background(earlier, advice)


def validate(paths: list[Path]) -> LintReport:
    rules = [invalid_json, duplicate_id, invalid_entry]
    alone = (LinkedRegistry(read_registry(path), SourceScan()) for path in paths)
    reports = [run_rules(rules, linked) for linked in alone]
    return LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
