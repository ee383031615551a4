"""A lint report in the format that was asked for."""

from registry_tools.lint import text
from registry_tools.lint.findings import LintReport
from registry_tools.lint.rule import RULES
from registry_tools.support.files import to_json
from registry_tools.support.located import LocatedReport, RuleText


def located(report: LintReport, *, show_notes: bool) -> LocatedReport:
    shown = [x for x in report.findings if show_notes or x.is_new or x.severity != "note"]
    return LocatedReport(
        # GitHub shows only the first ten of a kind.
        [each.located() for each in sorted(shown, key=lambda each: not each.is_new)],
        [RuleText(each.name, each.severity, each.summary, each.manual) for each in RULES.values()],
        report.remarks(),
        is_complete=all(each.by_choice for each in report.skipped),
    )


def render(
    report: LintReport, output_format: str, *, show_notes: bool = False, show_old: bool = False
) -> str:
    if output_format == "json":
        return to_json(report.as_json())
    if output_format == "text":
        return text.render(report, show_notes=show_notes, show_old=show_old)
    from registry_tools.support import github, sarif

    writer = github.render if output_format == "github" else sarif.render
    return writer(located(report, show_notes=show_notes))
