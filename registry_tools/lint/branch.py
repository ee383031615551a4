"""Telling the findings of a branch from those that its base had already."""

from collections import Counter

from registry_tools.lint.engine import Background, run_rules
from registry_tools.lint.findings import Finding, LintReport
from registry_tools.lint.rule import RULES, quoted
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.terminal import one_line

_FROM_FILES = {"json", "entries", "source", "call", "all-source"}


def mark_new(report: LintReport, linked: LinkedRegistry, background: Background) -> None:
    """Set each finding's `is_new`. The base is never run, so what rests on a run stays None."""
    if (fork := background.fork) is None:
        return
    report.base, report.has_change = fork.revision, fork.has_change
    rules = [RULES[name] for name in report.checked]
    static = {
        x.name for x in rules if _FROM_FILES.issuperset(x.needs) and "fork" not in x.parameters
    }
    found = [each for each in report.findings if each.rule in static]
    if fork.has_change:
        wanted = [RULES[name] for name in dict.fromkeys(each.rule for each in found)]
        old = Counter(map(_identity, run_rules(wanted, fork.linked, background).findings))
    else:
        old = Counter(map(_identity, found))
    for each in found:
        each.is_new = old[_identity(each)] <= 0
        old[_identity(each)] -= 1
    for each in report.findings:
        if {"earlier", "fork"}.intersection(RULES[each.rule].needs):
            each.is_new = True
    orphaned = {each.gb_id for each in report.findings if "fork" in RULES[each.rule].needs}
    retiring = _retiring(linked, fork.linked) - orphaned
    report.notices += [
        f"This change retires {gb_id}, {quoted(one_line(entry.current.gb_type))}: it has no call "
        "site left. Its entry stays, for the releases that link to it."
        for gb_id, entry in linked.registry.entries.items()
        if gb_id in retiring
    ]


def _retiring(now: LinkedRegistry, before: LinkedRegistry) -> set[str]:
    """Return the ids that retire: none while a new type has no id, as that may be a rename."""
    new_types = now.scan.sites_by_type.keys() - before.scan.sites_by_type.keys()
    if now.scan.unparsable or new_types - now.registry.id_of_type.keys():
        return set()
    return before.live.keys() - now.live.keys()


def _identity(finding: Finding) -> tuple[str, ...]:
    """Return more than a baseline compares, since what is taken for old is folded away."""
    return finding.fingerprint, finding.severity, finding.path, finding.message
