"""The one policy that decides whether a report passes."""

from dataclasses import dataclass
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.support.terminal import plural
from registry_tools.support.writing import require_writable
from registry_tools.triage.budget import (
    Budget,
    check_budget,
    counted,
    over_limit,
    read_budget,
    write_budget,
)
from registry_tools.triage.report import GateResult, TriageReport

_UNCHECKED = {
    "unread-file": "a file was not read. Name the logs alone",
    "unwatched": "a compile was not seen whole. The report says why",
    "still-running": "a process outlived the command. Wait for it there, or raise --wait",
    "left-out": "there are too many different places. Check a part at a time",
}
_BLIND_LOG = (
    "the log does not show that graph breaks were logged. Use `regtool run -- COMMAND` or a "
    "TORCH_TRACE folder; TORCH_LOGS=graph_breaks shows only once there is a break"
)


@dataclass(frozen=True)
class Gate:
    """With none of its fields set, there is no gate."""

    strict: bool = False
    budget: Budget | None = None
    write_to: Path | None = None
    exit_zero: bool = False
    max_compiles: int | None = None

    @classmethod
    def open(
        cls,
        *,
        strict: bool = False,
        baseline: Path | None = None,
        write_baseline: Path | None = None,
        exit_zero: bool = False,
        max_compiles: int | None = None,
    ) -> "Gate":
        """Tries the files at once: a fault in them should show before a long run, not after."""
        if max_compiles is not None and max_compiles < 1:
            raise RegtoolError("--max-compiles must be 1 or more.")
        if write_baseline:
            require_writable(write_baseline)
        budget = read_budget(baseline) if baseline and not write_baseline else None
        most = max_compiles or (budget.max_compiles if budget else None)
        return cls(strict, budget, write_baseline, exit_zero, most)

    def apply(
        self, report: TriageReport, *, shows_breaks: bool, command_failed: bool = False
    ) -> None:
        """Put the verdict into the report, and write the budget where that is asked for."""
        if self.budget and report.saw_compile:
            report.budget = check_budget(self.budget, report)
        unchecked = _why_unchecked(report)
        if not shows_breaks and (self.strict or self.budget or self.write_to):
            unchecked = unchecked or _BLIND_LOG
        if self.max_compiles and not _tells_of_compiles(report):
            unchecked = unchecked or "the log does not count compiles. Use `regtool run`"
        if self.write_to:
            unchecked = "the command failed" if command_failed else unchecked
            report.gate = _write(self.write_to, report, self.max_compiles, unchecked)
        elif self.budget or self.strict or self.max_compiles:
            report.gate = self._judge(report, unchecked)

    def _judge(self, report: TriageReport, unchecked: str | None) -> GateResult:
        is_over, reason = False, ""
        if budget := report.budget:
            is_over = bool(budget.new)
            word = "Over" if is_over else "Within"
            reason = f"{word} budget: {len(budget.new)} new, {len(budget.gone)} gone."
        elif self.strict:
            findings = len(counted(report))
            is_over = findings > 0
            reason = f"--strict {'fails' if is_over else 'passes'}: {plural(findings, 'finding')}."
        if most := self.max_compiles:
            over = over_limit(report, most, self.budget.compiles if self.budget else ())
            report.too_many_compiles, is_over = over, is_over or bool(over)
            outcome = f"fails: {plural(len(over), 'function')}" if over else "passes"
            reason = f"{reason} --max-compiles {most} {outcome}.".strip()
            if report.frames_compiled is None and not over:
                reason += " A log shows only recompiles, and no function that is made anew."
        if is_over and report.saw_compile and not self.exit_zero:
            return GateResult(status=1, reason=reason)
        if unchecked:
            return GateResult(status=2, reason=f"The gate cannot pass: {unchecked}.")
        return GateResult(status=0, reason=reason)


def _why_unchecked(report: TriageReport) -> str | None:
    if not report.saw_compile:
        return "no compile was seen. The report says why that may be"
    return next((_UNCHECKED[each.kind] for each in report.other if each.kind in _UNCHECKED), None)


def _tells_of_compiles(report: TriageReport) -> bool:
    """Without TORCH_LOGS=recompiles, a log names only the functions that hit the limit."""
    return report.frames_compiled is not None or any(x.kind == "recompile" for x in report.other)


def _write(path: Path, report: TriageReport, most: int | None, unchecked: str | None) -> GateResult:
    if unchecked:
        return GateResult(status=2, reason=f"No budget was written: {unchecked}.")
    try:
        write_budget(path, report, most)
    except RegtoolError as error:  # the report is still wanted
        return GateResult(status=2, reason=str(error))
    return GateResult(status=0, reason=f"Wrote the budget to {path}.")
