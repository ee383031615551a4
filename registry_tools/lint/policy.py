"""Deciding whether a lint run passes. One that could not check what it was asked to does not."""

from dataclasses import dataclass
from typing import NamedTuple

from registry_tools.lint.engine import UNREADABLE_REGISTRY
from registry_tools.lint.findings import LintReport


class LintResult(NamedTuple):
    status: int
    unchecked: str | None = None
    """Why it fails, where no finding says so."""


@dataclass(frozen=True)
class Policy:
    strict: bool = False
    exit_zero: bool = False
    exact_baseline: bool = False
    selected: bool = False
    """The rules were named one by one, so that no option can be meant to leave one out."""

    def judge(self, report: LintReport) -> LintResult:
        failing = report.count("error") or (self.strict and report.count("warning"))
        if (failing or (self.exact_baseline and report.stale_baseline)) and not self.exit_zero:
            return LintResult(1)
        if any(each.reason == UNREADABLE_REGISTRY for each in report.skipped):
            why = f"Most rules did not run, as {UNREADABLE_REGISTRY}. Run `regtool validate` on it."
            return LintResult(0) if self.exit_zero else LintResult(1, why)
        wanted = [each for each in report.skipped if self.selected or not each.by_choice]
        if report.checked and not (self.strict and wanted):
            return LintResult(0)
        for first in wanted or report.skipped:
            names = ", ".join(each.rule for each in report.skipped if each.reason == first.reason)
            return LintResult(2, f"Could not check {names}, as {first.reason}.")
        return LintResult(2, "No rule is left to run. Change --select or --ignore.")
