"""Choosing rules, and running those that can run."""

from collections.abc import Iterable

import registry_tools.lint.rules  # noqa: F401
from registry_tools.cache import digest
from registry_tools.errors import RegtoolError
from registry_tools.lint.findings import Finding, LintReport, Related, Skipped, Violation
from registry_tools.lint.rule import RULES, Rule
from registry_tools.lint.rule_inputs import RuleInputs

STRUCTURE_RULES = ("invalid-json", "duplicate-id", "invalid-entry")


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


def run_rules(rules: Iterable[Rule], inputs: RuleInputs) -> LintReport:
    findings: list[Finding] = []
    skipped, checked = [], []
    for each in rules:
        if missing := next(filter(None, map(inputs.missing, each.needs)), None):
            skipped.append(Skipped(rule=each.name, **missing._asdict()))
        else:
            checked.append(each)
            values = (getattr(inputs, name) for name in each.parameters)
            told = {found.gb_id for found in findings if found.rule == each.repeats}
            findings += [
                _finding(each, new) for new in each.check(*values) if new.gb_id not in told
            ]
    report = LintReport(findings=findings, skipped=skipped, checked=[each.name for each in checked])
    if by_scripts := [each.name for each in checked if "torch" in each.needs]:
        report.notices = [inputs.run.describe()]
        if left_out := inputs.run.left_out:
            report.left_out, report.partly_checked = len(left_out), by_scripts
            report.left_out_ids = sorted({case.gb_id for case in left_out if case.gb_id})
    return report


def _finding(source: Rule, violation: Violation) -> Finding:
    return Finding.model_construct(
        rule=source.name,
        severity=violation.severity or source.severity,
        gb_id=violation.gb_id,
        message=violation.message,
        path=violation.at.path,
        line=violation.at.line,
        related=[Related.model_construct(**place._asdict()) for place in violation.related],
        fingerprint=digest(
            source.name, violation.gb_id or "", violation.subject or violation.message
        )[:16],
        fixable=violation.repair is not None,
        repair=violation.repair,
    )
