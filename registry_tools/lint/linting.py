"""One run of `regtool lint`: check, plan the repair, write it, and check again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.callsites.model import SourceScan
from registry_tools.corpus.folders import BUNDLED, sentences_in
from registry_tools.lint.base import Base, find_base, find_fork
from registry_tools.lint.baseline import Baseline, apply_baseline, read_baseline, write_baseline
from registry_tools.lint.branch import mark_new
from registry_tools.lint.engine import (
    NO_TORCH,
    STATIC,
    STRUCTURE_RULES,
    Background,
    Missing,
    choose_rules,
    find_rule,
    obstacle,
    run_rules,
)
from registry_tools.lint.findings import Finding, LintReport
from registry_tools.lint.review import call_review
from registry_tools.lint.rule import RULES
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.opening import open_linked, source_if_any
from registry_tools.registry.reader import Registry, read_registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from registry_tools.torches.source import TorchSource

if TYPE_CHECKING:
    from registry_tools.lint.changes.history import History
    from registry_tools.lint.repair import Repair
    from registry_tools.verify.corpus_run import Observations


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
    """As it was before any repair."""
    repair: "Repair | None"
    is_written: bool
    source: TorchSource | None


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
        from registry_tools.lint.changes.history import open_history

        history = open_history(request.changed, source)
    linked = open_linked(options, source, call_review())
    background = open_background(options, source, linked)
    base = find_base(linked.registry, options.against, background.earlier)
    background = _with_earlier(background, base.registry, source, linked)
    background = background._replace(fork=find_fork(linked, base, options.against))
    repair, checked = None, linked
    if request.repair:
        assert source
        repair = _plan(options, request, source, linked, background, base, known)
        background = background._replace(orphans=repair.orphans)
    if request.repair == "write" and repair and repair.actions:
        _write(repair, linked.registry)
        checked = open_linked(options, source, call_review())
        background = background._replace(fork=find_fork(checked, base, options.against))
    if request.only_plan:
        rules = [each for each in rules if "fork" in each.needs and not request.renames]
    if request.observed and checked.registry.parsed:
        from registry_tools.lint.observed import read_observed

        background = background._replace(trace=read_observed(request.observed, checked))
    runnable = (rule for rule in rules if not obstacle(rule, checked, background))
    wanted = {name for rule in runnable for name in rule.parameters}
    observed, notices = _observe(options, source, checked, wanted, history)
    report = run_rules(
        rules, checked, background._replace(corrections=_corrected(observed)), observed
    )
    for each in report.findings if source and not _edits_source(options, source) else ():
        each.fixable, each.fixable_unsafely = each.violation.can_repair, False
    report.notices += notices if report.notices else []
    report.notices += background.trace.notices if background.trace else []
    mark_new(report, checked, background)
    if request.new_baseline and not request.only_plan:
        known = write_baseline(request.new_baseline, report)
    return LintOutcome(
        apply_baseline(report, known) if known else report,
        linked.registry,
        repair,
        request.repair == "write",
        source,
    )


def _edits_source(options: Options, source: TorchSource) -> bool:
    """With a copy of the registry, an installed torch is only read."""
    return not (options.registry and (source.is_copy or source.is_installed))


def _observe(
    options: Options,
    source: TorchSource | None,
    linked: LinkedRegistry,
    wanted: set[str],
    history: "History | None" = None,
    folders: Collection[str] | None = None,
) -> "tuple[Observations | Missing, list[str]]":
    """Runs no more than the rules name. With it come notices on what was run."""
    if options.static or not wanted & {"run", "applied_settings", "unknown_names"}:
        return STATIC, []
    from registry_tools.corpus.reader import open_corpus
    from registry_tools.execution.pool import pool_if_any
    from registry_tools.lint.changes.scope import open_scope
    from registry_tools.verify.corpus_run import observe, run_corpus

    if not (pool := pool_if_any(options, source)):
        return NO_TORCH, []
    with pool:
        corpus = open_corpus(options, folders if wanted & {"run", "applied_settings"} else ())
        with_hints = "applied_settings" in wanted
        scope = open_scope(history, source, linked.registry, corpus, pool, with_hints=with_hints)
        run = run_corpus(corpus, pool, linked.registry, left_out=scope.left_out)
        observed = observe(run, linked, pool, wanted)
        scope.learn(run.results, observed.applied_settings)
    return observed, [*filter(None, [pool.mismatch(source)]), *scope.notices]


def open_background(
    options: Options, source: TorchSource | None, linked: LinkedRegistry
) -> Background:
    roots = [options.corpus or BUNDLED, *options.extra_corpus]
    background = Background(advice=sentences_in("hints.toml", roots))
    if options.against is None:
        return background
    from registry_tools.registry.locate import registry_at

    earlier = registry_at(options.against, linked.registry.path, options.index_url)
    return _with_earlier(background, earlier, source, linked)


def _with_earlier(
    background: Background,
    earlier: Registry | None,
    source: TorchSource | None,
    linked: LinkedRegistry,
) -> Background:
    if earlier is None or background.earlier:
        return background
    if source and (removed := earlier.entries.keys() - linked.registry.entries.keys()):
        from registry_tools.verify.releases import never_released
        from registry_tools.verify.results import read_results

        unreleased = never_released(removed, source.version, read_results(BUNDLED))
        background = background._replace(unreleased=unreleased)
    return background._replace(earlier=earlier)


def _corrected(observed: "Observations | Missing") -> set[tuple[str, str, str]]:
    applied_settings = [] if isinstance(observed, Missing) else observed.applied_settings
    return {
        (each.result.case.gb_id or "", each.instead_of.name, each.setting.name)
        for each in applied_settings
        if each.instead_of and each.effect == "works"
    }


def _plan(
    options: Options,
    request: LintRequest,
    source: TorchSource,
    linked: LinkedRegistry,
    background: Background,
    base: Base,
    known: Baseline | None,
) -> "Repair":
    """Scripts are run only where a mend rests on them, and no record tells."""
    from registry_tools.lint.planning import plan_fix
    from registry_tools.lint.renames import infer_renames

    rules = [x for x in choose_rules(request.select, request.ignore) if "fork" not in x.needs]
    edits_source = _edits_source(options, source)
    is_unsafe = request.unsafe_fixes and edits_source

    def findings(
        state: LinkedRegistry, observed: "Observations | Missing" = STATIC
    ) -> list[Finding]:
        report = run_rules(rules, state, background, observed)
        return (apply_baseline(report, known) if known else report).findings

    first = findings(linked) if edits_source else []
    if unknown := {
        str(each.gb_id) for each in first if "corrections" in RULES[each.rule].parameters
    }:
        from registry_tools.verify.releases import recorded_corrections
        from registry_tools.verify.results import read_results

        roots = [options.corpus or BUNDLED, *options.extra_corpus]
        corrections = recorded_corrections(read_results(*roots), source.version)
        if folders := {x.lower() for x in unknown - {gb_id for gb_id, _, _ in corrections}}:
            corrections |= _corrected(
                _observe(options, source, linked, {"applied_settings"}, None, folders)[0]
            )
        background = background._replace(corrections=corrections)
    of_runs = []
    if is_unsafe and (
        blaming := {each.name for each in rules if each.mend and "torch" in each.needs}
    ):
        observed, _ = _observe(options, source, linked, {"run"})
        of_runs = [each for each in findings(linked, observed) if each.rule in blaming]

    def plan(renames: Mapping[str, str]) -> "Repair":
        return plan_fix(
            linked,
            base,
            findings,
            of_runs,
            renames,
            lambda finding: edits_source and (is_unsafe or not finding.fixable_unsafely),
        )

    repair = plan(request.renames)
    # A rename may be plain to see only before its call is mended.
    types = {name for _, name in repair.orphans}
    sites = [alike[0] for name, alike in linked.scan.sites_by_type.items() if name in types]
    inferred = infer_renames(sites, linked, base).items()
    missed = {gb_id: name for name, gb_id in inferred if (gb_id, name) in repair.orphans}
    return plan({**missed, **request.renames}) if missed else repair


def _write(repair: "Repair", registry: Registry) -> None:
    from registry_tools.support.writing import write_together

    changes = repair.sources | {registry.path: (registry.text.encode(), repair.text.encode())}
    write_together({path: pair for path, pair in changes.items() if pair[0] != pair[1]})


def validate(paths: list[Path]) -> LintReport:
    rules = list(map(find_rule, STRUCTURE_RULES))
    alone = (LinkedRegistry(read_registry(path), SourceScan()) for path in paths)
    reports = [run_rules(rules, linked) for linked in alone]
    return LintReport(
        findings=[finding for report in reports for finding in report.findings],
        skipped=list({each.rule: each for report in reports for each in report.skipped}.values()),
        checked=list(dict.fromkeys(name for report in reports for name in report.checked)),
    )
