"""What `regtool corpus run` prints."""

import re
import textwrap
from collections import Counter
from typing import Literal

from pydantic import BaseModel

from registry_tools.corpus.scripts import Outcome
from registry_tools.support.terminal import one_line, plural
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.results import DrillVerdict
from registry_tools.verify.runs import Run

_MAX_SHOWN_LINES = 30
# Some releases show the whole stack, which starts in the worker.
_WORKER_FRAME = re.compile(r'^  File ".*\bregistry_tools.inprocess\b.*\n(?:    .*\n)*', re.M)


class ScriptSummary(BaseModel):
    script: str
    gb_id: str | None
    status: Literal["ok", "failed", "skipped"]
    reason: str | None
    outcome: Outcome | None
    ids: list[str]
    compiles: int | None
    recompile_reasons: list[str]
    exceptions: list[str]
    eager_error: str | None
    fix: Literal["verified", "broken"] | None
    fix_fault: str | None
    drill: DrillVerdict | None
    drill_reason: str | None


class RunSummary(BaseModel):
    """The output of `regtool corpus run --format json`."""

    version: int = 1
    results: list[ScriptSummary]


def summarise(results: list[CaseResult]) -> RunSummary:
    return RunSummary(results=list(map(_summarise, results)))


def _summarise(result: CaseResult) -> ScriptSummary:
    run = result.compiled
    drill = result.inductor_drill.judgement if result.inductor_drill else None
    return ScriptSummary(
        script=result.case.script.name,
        gb_id=result.case.gb_id,
        status="failed" if result.has_failed else "skipped" if result.skipped else "ok",
        reason=result.shortfall.why if result.shortfall else result.skipped,
        outcome=run.outcome if run else None,
        ids=run.ids if run else [],
        compiles=run.report.compiles if run else None,
        recompile_reasons=run.report.recompile_reasons if run else [],
        exceptions=[error.summary for error in run.report.exceptions] if run else [],
        eager_error=result.eager.error.summary if result.eager and result.eager.error else None,
        fix="broken" if result.fix_fault else "verified" if result.fixed else None,
        fix_fault=result.fix_fault,
        drill=drill.verdict if drill else None,
        drill_reason=result.undeclared_change or (drill and drill.why) or None,
    )


def summary_text(results: list[CaseResult], *, verbose: bool, explain_misses: bool) -> str:
    lines = []
    rows = summarise(results).results
    for result, row in zip(results, rows, strict=True):
        facts = [row.outcome, *row.ids, "fails in eager" if row.eager_error else None]
        facts.append(f"fix {row.fix}" if row.fix else None)
        facts.append(f"drill: {row.drill}" if row.drill else None)
        lines.append(f"{row.status:<8}{row.script}  {', '.join(filter(None, facts))}".rstrip())
        if row.reason:
            lines.append(f"        {one_line(row.reason, 500)}")
        if verbose or (explain_misses and result.shortfall):
            lines += _torch_output(result.compiled)
            lines += [f"        In eager: {one_line(row.eager_error)}"] if row.eager_error else []
        if row.fix_fault:
            lines.append(f"        The fix: {one_line(row.fix_fault, 500)}")
            lines += _torch_output(result.fix) if verbose or explain_misses else []
        if row.drill_reason:
            lines.append(f"        The drill: {one_line(row.drill_reason, 500)}")
    counts = Counter(row.status for row in rows) + Counter(row.fix or "" for row in rows)
    lines.append(
        f"{plural(len(rows), 'script')}: {counts['ok']} ok, {counts['failed']} failed, "
        f"{counts['skipped']} skipped. "
        f"Fixes: {counts['verified']} verified, {counts['broken']} broken."
    )
    return "\n".join(lines)


def _torch_output(run: Run | None) -> list[str]:
    if run is None:
        return []
    texts = run.report.logged[:3] + [
        f"{each.name}: {each.text}" for each in run.report.exceptions[-2:]
    ]
    texts += [f"Recompiled: {reason}" for reason in run.report.recompile_reasons]
    texts = [_WORKER_FRAME.sub("", text) for text in texts]
    shown = ([line for line in text.split("\n") if line.strip()] for text in texts)
    return [textwrap.indent("\n".join(lines[:_MAX_SHOWN_LINES]), "          | ") for lines in shown]
