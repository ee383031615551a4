"""The one policy that decides whether a report passes."""

from collections.abc import Iterator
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

STRICT_FAILS = "--strict fails"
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
_UNCOUNTED = "a text log does not count compiles. Use `regtool run` or a TORCH_TRACE folder"


@dataclass(frozen=True)
class Gate:
    """A gate turns a report into an exit status. With no field set, it judges nothing."""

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
        """Return the gate of these options. A fault in its files shows now, before a long run."""
        if max_compiles is not None and max_compiles < 1:
            raise RegtoolError("--max-compiles must be 1 or more.")
        if write_baseline:
            require_writable(write_baseline)
        budget = read_budget(baseline) if baseline and not write_baseline else None
        most = max_compiles or (budget.max_compiles if budget else None)
        return cls(strict, budget, write_baseline, exit_zero, most)

    def apply(
        self,
        report: TriageReport,
        *,
        shows_breaks: bool,
        counts_compiles: bool,
        command_failed: bool,
    ) -> None:
        """Put the verdict into the report, and write the budget where that is asked for."""
        if self.budget and report.saw_compile:
            report.budget = check_budget(self.budget, report)
        unchecked = _why_unchecked(report)
        if not shows_breaks and (self.strict or self.budget or self.write_to):
            unchecked = unchecked or _BLIND_LOG
        if self.max_compiles and not counts_compiles:
            unchecked = unchecked or _UNCOUNTED
        if self.write_to:
            unchecked = "the command failed" if command_failed else unchecked
            report.gate = _write(self.write_to, report, self.max_compiles, unchecked)
        elif self.budget or self.strict or self.max_compiles:
            report.gate = self._judge(report, unchecked)

    def _judge(self, report: TriageReport, unchecked: str | None) -> GateResult:
        """Return the verdict. Part of a run can show a failure, but only all of it a pass."""
        parts = list(self._parts(report))
        reason = " ".join(words for fails, words in parts if fails or not unchecked)
        if any(fails for fails, _ in parts) and report.saw_compile and not self.exit_zero:
            return GateResult(status=1, reason=reason)
        if unchecked:
            return GateResult(status=2, reason=f"The gate cannot pass: {unchecked}.")
        return GateResult(status=0, reason=reason)

    def _parts(self, report: TriageReport) -> Iterator[tuple[bool, str]]:
        """Yield, for each check that was asked for, whether it fails, and its sentence."""
        if budget := report.budget:
            word = "Over" if budget.new else "Within"
            yield (
                bool(budget.new),
                f"{word} budget: {len(budget.new)} new, {len(budget.gone)} gone.",
            )
        elif self.strict:
            count = len(counted(report))
            outcome = STRICT_FAILS if count else "--strict passes"
            yield count > 0, f"{outcome}: {plural(count, 'problem')}."
        if most := self.max_compiles:
            over = over_limit(report, most, self.budget.compiles if self.budget else ())
            report.too_many_compiles = over
            outcome = f"fails: {plural(len(over), 'function')}" if over else "passes"
            yield bool(over), f"--max-compiles {most} {outcome}."


def _why_unchecked(report: TriageReport) -> str | None:
    if not report.saw_compile:
        return "no compile was seen. The report says why that may be"
    if report.refused:
        return "torch raised an error at a recompile, so the program did not go on"
    return next((_UNCHECKED[each.kind] for each in report.other if each.kind in _UNCHECKED), None)


def _write(path: Path, report: TriageReport, most: int | None, unchecked: str | None) -> GateResult:
    if unchecked:
        return GateResult(status=2, reason=f"No budget was written: {unchecked}.")
    try:
        write_budget(path, report, most)
    except RegtoolError as error:  # the report is still wanted
        return GateResult(status=2, reason=str(error))
    return GateResult(status=0, reason=f"Wrote the budget to {path}.")
