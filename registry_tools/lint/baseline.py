"""Accepting today's findings, so that only new ones fail."""

from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from registry_tools.files import read_model, to_json, write_atomically
from registry_tools.lint.findings import BaselineEntry, LintReport


class Baseline(BaseModel):
    """The file that `regtool lint --write-baseline` writes."""

    model_config = ConfigDict(defer_build=True)

    version: Literal[1]
    findings: list[BaselineEntry]


def read_baseline(path: Path) -> Baseline:
    return read_model(path, Baseline, "Write one with `regtool lint --write-baseline FILE`.")


def write_baseline(path: Path, report: LintReport) -> Baseline:
    """What an existing file holds for rules and scripts that did not run now is kept."""
    has_content = path.is_file() and path.stat().st_size > 0
    earlier = (
        read_model(path, Baseline, "Delete it, or name another file.") if has_content else None
    )
    found = {finding.fingerprint for finding in report.findings}
    known = [
        each
        for each in (earlier.findings if earlier else [])
        if not report.looked_for(each) and each.fingerprint not in found
    ]
    known += [
        BaselineEntry(rule=f.rule, gb_id=f.gb_id, fingerprint=f.fingerprint)
        for f in report.findings
    ]
    known.sort(key=lambda each: (each.rule, each.gb_id or "", each.fingerprint))
    baseline = Baseline(version=1, findings=known)
    write_atomically(path, to_json(baseline.model_dump()).encode())
    return baseline


def apply_baseline(report: LintReport, baseline: Baseline) -> LintReport:
    """Each entry excuses one finding, so a second fault of the same kind is new."""
    unused = Counter(each.fingerprint for each in baseline.findings)

    def take(fingerprint: str) -> bool:
        unused[fingerprint] -= 1
        return unused[fingerprint] >= 0

    new = [finding for finding in report.findings if not take(finding.fingerprint)]
    stale = [
        each for each in baseline.findings if report.looked_for(each) and take(each.fingerprint)
    ]
    excused = len(report.findings) - len(new)
    return report.model_copy(
        update={"findings": new, "baselined": excused, "stale_baseline": stale}
    )
