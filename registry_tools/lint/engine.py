"""Choosing rules, and running those that can run."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.lint.findings import (
    Finding,
    LintReport,
    Related,
    Skipped,
    Violation,
    fingerprint_of,
)
from registry_tools.lint.review import reviewed
from registry_tools.lint.rule import RULES, Need, Rule
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.errors import RegtoolError

if TYPE_CHECKING:
    from registry_tools.lint.base import Fork
    from registry_tools.lint.observed import ObservedRun
    from registry_tools.verify.corpus_run import Observations

UNREADABLE_REGISTRY = "the registry cannot be read"


class Missing(NamedTuple):
    """Why a rule cannot run."""

    reason: str
    by_choice: bool = False


NO_EARLIER = Missing("git has no earlier registry, and --against names none", by_choice=True)
NO_FORK = Missing("git has no earlier source with a valid registry", by_choice=True)
NO_TRACE = Missing("no run was named with --observed", by_choice=True)
NO_SWEEP = Missing("`regtool corpus sweep` has not recorded this very Dynamo", by_choice=True)
STATIC = Missing("--static leaves out the rules that run torch", by_choice=True)
NO_TORCH = Missing("no torch to run was found; install one, or name its interpreter with --python")


class Background(NamedTuple):
    """What rules may know beside the registry and the source, with nothing run."""

    earlier: Registry | None = None
    advice: Mapping[str, str] = {}
    """The corpus's hint for each id."""
    unreleased: Collection[str] = ()
    """The ids of `earlier` that are gone, and that no release is known to have printed."""
    corrections: Collection[tuple[str, str, str]] = ()
    """An id, a name in its hints, and another with which its setting was seen to work."""
    fork: "Fork | None" = None
    orphans: Collection[tuple[str, str]] = ()
    """Each id that the planned repair leaves behind, with a type that it adds."""
    trace: "ObservedRun | None" = None


NO_BACKGROUND = Background()


def all_rules() -> list[Rule]:
    return list(RULES.values())


def find_rule(name: str) -> Rule:
    if name not in RULES:
        import difflib

        guess = "".join(
            f" Did you mean {close}?" for close in difflib.get_close_matches(name, RULES, 1)
        )
        raise RegtoolError(f"There is no rule {name!r}.{guess} `regtool rules` lists them.")
    return RULES[name]


def choose_rules(select: str | None, ignore: str | None) -> list[Rule]:
    def named(names: str | None) -> set[Rule]:
        return {find_rule(name) for name in (names or "").replace(",", " ").split()}

    chosen = (named(select) or set(all_rules())) - named(ignore)
    return [each for each in all_rules() if each in chosen]


def obstacle(
    rule: Rule,
    linked: LinkedRegistry,
    background: Background,
    no_torch: Missing | None = None,
    no_sweep: Missing | None = None,
) -> Missing | None:
    """Return why the rule cannot run, or None if it can."""
    unmet: dict[Need, Missing | Literal[False] | None] = {
        "json": not linked.registry.is_json and Missing(UNREADABLE_REGISTRY),
        "entries": not linked.registry.parsed and Missing(UNREADABLE_REGISTRY),
        "source": not linked.scan.root
        and Missing("no torch source was found; name one with --torch"),
        "all-source": bool(linked.scan.unparsable)
        and Missing("a source file does not parse, or cannot be read"),
        "earlier": background.earlier is None and NO_EARLIER,
        "fork": background.fork is None and NO_FORK,
        "torch": no_torch,
        "sweep": no_sweep,
        "messages": background.trace is None and no_torch,
        "trace": background.trace is None and NO_TRACE,
    }
    unmet["call"] = unmet["source"]
    return next((found for need in rule.needs if (found := unmet[need])), None)


def run_rules(
    rules: Iterable[Rule],
    linked: LinkedRegistry,
    background: Background = NO_BACKGROUND,
    observed: "Observations | Missing" = STATIC,
) -> LintReport:
    """Return the rules' findings. Each rule is given the values that its parameters name."""
    values = {
        "linked": linked,
        "registry": linked.registry,
        "scan": linked.scan,
        **background._asdict(),
    }
    no_torch = observed if isinstance(observed, Missing) else None
    values |= {"unknown_names": {}, "run": None} if no_torch else observed._asdict()
    has_sweep = isinstance(observed, Missing) or observed.run.own_sweep
    no_sweep = None if has_sweep else NO_SWEEP
    report, by_scripts = LintReport(), []
    for each in rules:
        if missing := obstacle(each, linked, background, no_torch, no_sweep):
            report.skipped.append(Skipped(each.name, *missing))
            continue
        report.checked.append(each.name)
        if {"torch", "messages"}.intersection(each.needs):
            by_scripts.append(each.name)
        repeated = each.repeats and each.repeats.name
        told = {found.gb_id for found in report.findings if found.rule == repeated}
        if "call" in each.needs:
            violations: Iterable[Violation] = reviewed(each, linked)
        else:
            violations = each.check(*(values[name] for name in each.parameters))
        report.findings += [_finding(each, new) for new in violations if new.gb_id not in told]
    if isinstance(observed, Missing):
        report.partly_checked = by_scripts
    elif by_scripts:
        report.notices = [observed.run.describe()]
        if left_out := observed.run.left_out:
            report.left_out, report.partly_checked = len(left_out), by_scripts
            report.left_out_ids = sorted({case.gb_id for case in left_out if case.gb_id})
    return report


def _finding(source: Rule, violation: Violation) -> Finding:
    return Finding(
        rule=source.name,
        severity=violation.severity or source.severity,
        gb_id=violation.gb_id,
        message=violation.message,
        path=violation.at.path,
        line=violation.at.line,
        related=[Related(*place) for place in violation.related],
        fingerprint=fingerprint_of(source.name, violation.gb_id, violation.subject),
        fixable=violation.can_repair or (bool(violation.mends) and not source.is_unsafe),
        fixable_unsafely=bool(violation.mends) and source.is_unsafe,
        violation=violation,
        is_new=violation.is_new,
    )
