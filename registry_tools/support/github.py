"""Workflow commands, which GitHub Actions shows as annotations."""

import os
from itertools import accumulate

from registry_tools.support.located import Located, LocatedReport
from registry_tools.support.markdown import plain
from registry_tools.support.terminal import one_line, plural, printable

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
# GitHub drops a summary of over 1 MiB.
_MAX_SUMMARY_BYTES = 900_000


def _data(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _annotation(finding: Located) -> str:
    title = " ".join(filter(None, [finding.rule, finding.subject_id]))
    place = f"file={_property(finding.path)},line={finding.line or 1}," if finding.path else ""
    properties = f"{place}title={_property(title)}"
    return f"::{_LEVELS[finding.severity]} {properties}::{_data(finding.with_places())}"


def _cell(text: str) -> str:
    return plain(one_line(text, 400))


def _job_summary(report: LocatedReport) -> str:
    """Return all findings as Markdown, since a step shows only ten errors and ten warnings."""
    rows = []
    for each in report.findings:
        place = f"{each.path}:{each.line or 1}" if each.path else ""
        cells = (each.severity, each.rule, each.subject_id or "", place, each.message)
        rows.append(f"| {' | '.join(map(_cell, cells))} |")
    sizes = accumulate(len(row.encode()) + 1 for row in rows)
    shown = [row for row, size in zip(rows, sizes, strict=True) if size < _MAX_SUMMARY_BYTES]
    lines = [f"### regtool: {plural(len(rows), 'finding')}", ""]
    if rows:
        lines += ["| Severity | Rule | Id | Place | Message |", "|---|---|---|---|---|", *shown, ""]
    if len(shown) < len(rows):
        lines.append(f"- {len(rows) - len(shown)} more are in the step's log.")
    return "\n".join([*lines, *(f"- {_cell(remark)}" for remark in report.remarks), ""])


def render(report: LocatedReport) -> str:
    """Return the annotations. Inside GitHub Actions, also add the findings to the job's summary."""
    lines = list(map(_annotation, report.findings))
    # Plain lines, so that they are in the log without taking the place of an annotation.
    lines += [f"regtool: {_data(remark)}" for remark in report.remarks]
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(summary, "a", encoding="utf-8") as file:
                file.write(_job_summary(report))
        except OSError as error:
            lines.append(f"regtool: the job summary was not written: {error.strerror}.")
    return "".join(line + "\n" for line in lines)
