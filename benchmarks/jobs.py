"""How often the report on a whole job begins with the right item, and whether its advice fits.

`python -m benchmarks.jobs PYTHON [NAME...]` runs the survey's jobs, or those named. A NAME may also
be `held-out` or `tuned-on`. Each report is printed, since patterns catch only foreseen misfits.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from benchmarks.measure import REGTOOL
from registry_tools.catalogue.advice import Advice
from registry_tools.support.files import read_toml
from registry_tools.support.options import usable_cores
from registry_tools.triage.report import TriageReport
from registry_tools.triage.text.rendering import render

_FOLDER = Path(__file__).with_name("whole_jobs")
_LABELS = read_toml(_FOLDER / "labels.toml")


def _part(name: str) -> str:
    return "held-out" if _LABELS[name]["held-out"] else "tuned-on"


def _report(python: str, name: str) -> TriageReport:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(_FOLDER / f"{name}.py", folder)
        command = [*REGTOOL, "run", "--format", "json", "--output", "report", "--", python]
        ended = subprocess.run(
            [*command, f"{name}.py"], cwd=folder, capture_output=True, text=True, check=False
        )
        with suppress(FileNotFoundError):
            report = TriageReport.model_validate_json(Path(folder, "report").read_bytes())
            if report.saw_compile:
                return report
    raise SystemExit(f"{name} compiled nothing:\n{ended.stderr}")


def _words(advice: Advice | None) -> str:
    if advice is None:
        return ""
    added = (each for each in advice.changes if each.startswith("+"))
    return "\n".join([advice.cause, advice.fix or "", *added])


def _first(report: TriageReport, name: str) -> tuple[str, str, str]:
    """Gives the first item's kind, its line of the job or what changed, and its advice."""
    if all(each.is_harmless for each in report.causes):
        return "harmless", "", ""
    first = report.causes[0]
    if first.kind == "recompile":
        function, index = first.recompiles[0]
        change = report.functions[function].causes[index]
        return first.kind, change.subject, _words(change.advice)
    code = ""
    if first.path and first.line and Path(first.path).name == f"{name}.py":
        code = (_FOLDER / f"{name}.py").read_text().splitlines()[first.line - 1].strip()
    if first.breaks:
        return first.kind, code, _words(report.breaks[first.breaks[0]].advice)
    return first.kind, code, f"disable {first.to_disable}" if first.to_disable else ""


def _score(python: str, name: str) -> Counter[str]:
    label, report = _LABELS[name], _report(python, name)
    kind, at, advice = _first(report, name)
    is_right = kind == label["first"] and label.get("at", "") in at
    given = {_words(x.advice) for x in report.breaks}
    given |= {_words(x.advice) for function in report.functions for x in function.causes}
    misfits = sorted(each for each in given if re.search(label["misfits"], each))
    fits = bool(is_right and advice and re.search(label["fits"], advice))
    if is_right and advice and not fits and advice not in misfits:
        misfits.append(advice)
    lines = [f"== {name}: {'right' if is_right else 'WRONG'}, it begins with {kind} {at}"]
    lines += [f"MISFIT: {each}" for each in misfits]
    click.echo("\n".join([*lines, render(report)]))
    return Counter(
        {"right first": int(is_right), "with advice that fits": int(fits), "misfits": len(misfits)}
    )


def run(python: str, *wanted: str) -> None:
    names = [each for each in _LABELS if not wanted or {each, _part(each)} & {*wanted}]
    with ThreadPoolExecutor(usable_cores()) as threads:
        counts = dict(zip(names, threads.map(partial(_score, python), names), strict=True))
    for part in dict.fromkeys(map(_part, names)):
        own = [count for name, count in counts.items() if _part(name) == part]
        totals = (f"{sum(each[key] for each in own)} {key}" for key in own[0])
        print(f"{part}, {len(own)} jobs: {', '.join(totals)}")


if __name__ == "__main__":
    run(*sys.argv[1:])
