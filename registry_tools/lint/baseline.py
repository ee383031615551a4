"""Accepting today's findings, so that only new ones fail."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from registry_tools.lint.findings import (
    BaselineEntry,
    Finding,
    LintReport,
    Violation,
    fingerprint_of,
)
from registry_tools.support.files import read_text, to_json

_SCHEME = 2


@dataclass
class Baseline:
    """The file that `regtool lint --write-baseline` writes."""

    version: Literal[1]
    findings: list[BaselineEntry]


def read_baseline(
    path: Path, remedy: str = "Write one with `regtool lint --write-baseline FILE`."
) -> Baseline:
    """Read a baseline. pydantic is slow to import, so it sees only a file that is unusual."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        document = json.loads(read_text(path))
        entries = [BaselineEntry(**each) for each in document["findings"]]
        kinds = {(*map(type, vars(each).values()),) for each in entries}
        is_plain = kinds <= {(str, str, str, int), (str, type(None), str, int)}
        if entries and is_plain and repr(document["version"]) == "1":
            return Baseline(1, entries)
    from registry_tools.support.stored import read_model

    return read_model(path, Baseline, remedy)


def write_baseline(path: Path, report: LintReport) -> Baseline:
    """Write the report's errors and warnings as a baseline, and return that.

    What an existing file holds for rules and scripts that did not run now is kept.
    """
    from registry_tools.support.writing import write_atomically

    known = []
    if path.is_file() and path.stat().st_size > 0:
        earlier = read_baseline(path, "Delete it, or name another file.")
        unused = _match(report.findings, earlier.findings)[1]
        known = [each for each in unused if not report.looked_for(each)]
    known += [
        BaselineEntry(x.rule, x.gb_id, x.fingerprint, _SCHEME)
        for x in report.findings
        if x.severity != "note"
    ]
    known.sort(key=lambda each: (each.rule, each.gb_id or "", each.fingerprint))
    baseline = Baseline(version=1, findings=known)
    write_atomically(path, to_json(asdict(baseline)).encode())
    return baseline


def apply_baseline(report: LintReport, baseline: Baseline) -> LintReport:
    new, unused = _match(report.findings, baseline.findings)
    stale = [each for each in unused if report.looked_for(each)]
    excused = len(report.findings) - len(new)
    return replace(report, findings=new, baselined=excused, stale_baseline=stale)


def _match(
    findings: list[Finding], known: list[BaselineEntry]
) -> tuple[list[Finding], list[BaselineEntry]]:
    """Return what is left of each. An entry excuses one finding, so a second like it is new."""

    def pair(
        of_finding: Callable[[Finding], object], of_entry: Callable[[BaselineEntry], object]
    ) -> None:
        nonlocal findings, known
        waiting: dict[object, list[BaselineEntry]] = {}
        for entry in known:
            waiting.setdefault(of_entry(entry), []).append(entry)
        findings = [
            x for x in findings if not ((found := waiting.get(of_finding(x))) and found.pop())
        ]
        left = {id(entry) for entries in waiting.values() for entry in entries}
        known = [entry for entry in known if id(entry) in left]

    pair(lambda x: x.fingerprint, lambda x: x.fingerprint)
    # Scheme 1 hashed most messages whole. What regtool pieces together may read otherwise by now.
    pair(
        lambda x: (1, fingerprint_of(x.rule, x.gb_id, x.message)),
        lambda x: (x.scheme, x.fingerprint),
    )
    pair(
        lambda x: _may_read_otherwise(x.violation) and (1, x.rule, x.gb_id),
        lambda x: (x.scheme, x.rule, x.gb_id),
    )
    return findings, known


def _may_read_otherwise(violation: Violation) -> bool:
    return violation.is_inferred or bool(violation.gb_id and not violation.subject)
