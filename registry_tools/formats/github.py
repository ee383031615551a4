"""Workflow commands, which GitHub Actions shows as annotations."""

from registry_tools.formats.located import Located, LocatedReport
from registry_tools.terminal import printable

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _annotation(finding: Located) -> str:
    title = " ".join(filter(None, [finding.rule, finding.gb_id]))
    place = f"file={_property(finding.path)},line={finding.line or 1}," if finding.path else ""
    properties = f"{place}title={_property(title)}"
    return f"::{_LEVELS[finding.severity]} {properties}::{_data(finding.with_places())}"


def render(report: LocatedReport) -> str:
    lines = [_annotation(each) for each in report.findings]
    # Plain lines, so that they are in the log without taking the place of an annotation.
    lines += [f"regtool: {_data(remark)}" for remark in report.remarks]
    return "".join(line + "\n" for line in lines)
