"""Workflow commands, which GitHub Actions shows as annotations."""

from registry_tools.lint.findings import Finding, LintReport
from registry_tools.terminal import printable

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _annotation(finding: Finding) -> str:
    title = " ".join(filter(None, [finding.rule, finding.gb_id]))
    properties = f"file={_property(finding.path)},line={finding.line or 1},title={_property(title)}"
    return f"::{_LEVELS[finding.severity]} {properties}::{_data(finding.with_places())}"


def render(report: LintReport, *, show_notes: bool) -> str:
    lines = [_annotation(each) for each in report.findings if show_notes or each.severity != "note"]
    # Plain lines, so that they are in the log without taking the place of an annotation.
    lines += [f"regtool: {_data(remark)}" for remark in report.remarks()]
    return "".join(line + "\n" for line in lines)
