"""Tries one remedy after another, and keeps each that saves time and survives its drills."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from registry_tools.remedies.judging import Fault, Judge
from registry_tools.remedies.model import Declined, Remedy
from registry_tools.remedies.objections import Examined, Examiner
from registry_tools.remedies.timing import LONG_JOB, Gain, step_timing
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.support.terminal import one_line, plural
from registry_tools.triage.runs.runner import OutOfRunsError

_RUNS_FOR_DRILLS = 3
_MOST_UNREWARDED = 3


class Verdict(NamedTuple):
    is_better: bool
    words: str
    is_offer: bool = False
    """It has a gain that only the user can weigh, such as one for a job of another length."""


def gain_of(before: Trial, after: Trial) -> Gain:
    timing = step_timing(before.cost, after.cost, is_eager_alike=not after.plan.has_rewrite)
    return Gain(before.cost, after.cost, timing)


def weigh(plain: Trial, before: Trial, after: Trial) -> Verdict:
    """Judges a run that did the same by its time. Where that cannot tell, fewer compiles win."""
    gain, added = gain_of(before, after), after.plan.remedies[len(before.plan.remedies) :]
    if not after.report.frames_compiled or after.cost.share == 0:
        return Verdict(False, "nothing is left in a graph")
    if before.died_compiling:
        return Verdict(True, "the program now runs")
    moves = any(each.kind == "boundary" for each in added)
    if gain.share_kept is None:
        if moves:
            return Verdict(False, "it is not known how much would be left in graphs")
    elif (
        gain.share_kept < max(each.least_share for each in added)
        or (gain_of(plain, after).share_kept or 1) < Remedy.least_share
    ):
        return Verdict(False, f"it only compiles less: {gain}")
    if _limits_hit(after) > _limits_hit(before):
        return Verdict(False, "it runs into the recompile limit")
    # A short run may stand for a long job. Only one that ended can make a slower step worth it.
    steps = before.calls if gain.step_saved < 0 and not before.last_calls else LONG_JOB
    if gain.break_even:
        words = f"{gain}; the two meet at {plural(gain.break_even, 'step')}"
        return Verdict(gain.saved_in(steps) > 0, words, is_offer=True)
    if saved := gain.saved_in(steps):
        return Verdict(saved > 0, str(gain) if saved > 0 else f"it costs time: {gain}")
    is_fewer = _troubles(after) < _troubles(before)
    if moves:  # only where it ends the breaks, and gives up nothing
        is_fewer = bool(before.breaks) and not after.breaks and (gain.share_kept or 0) > 0.9
    if is_fewer:
        return Verdict(True, f"fewer breaks or compiles, in about the same time: {gain}")
    return Verdict(False, f"it saves nothing: {gain}")


def _limits_hit(outcome: Trial) -> int:
    return sum(each.hit_limit for each in outcome.recompiles)


def _troubles(outcome: Trial) -> tuple[int, int, int]:
    return len(outcome.breaks), outcome.recompile_count, outcome.report.frames_compiled or 0


@dataclass
class Search:
    reference: Judge
    trials: Trials
    examiner: Examiner
    propose: Callable[[Trial], Iterator[Remedy | Declined]]
    unsafe: bool
    kept: list[Trial]
    """The plain run, and then each run that was better than the one before it."""
    examined: Examined | None = None
    """What the drills of the last of them found, once they have run."""
    rejected: dict[Hashable, Declined] = field(default_factory=dict)
    was_cut_short: bool = False
    _refuted: set[Hashable] = field(default_factory=set)

    def run(self) -> None:
        self._climb()
        while self.kept[1:]:
            examined = self.examiner.examine(self.kept[-1])
            if not (fault := self._objection(examined, self.kept[-1])):
                self.examined = examined
                return
            self._take_back(fault)
            self._climb()

    def _objection(self, examined: Examined, trial: Trial) -> Fault | None:
        for number, code in self.examiner.marks.numbers(*trial.plan.remedies).items():
            if number not in examined.both_ways and not examined.objections:
                return Fault(f"no drill could make `{code}` both true and false")
        return next((x for x in examined.objections if not (self.unsafe and x.is_unsafe)), None)

    def _take_back(self, fault: Fault) -> None:
        """Goes back to the last run against which the drills find nothing."""
        while True:
            refuted = self.kept.pop()
            before = self.kept[-1]
            if not self.kept[1:]:
                break
            if not (earlier := self._objection(self.examiner.examine(before), before)):
                break
            fault = earlier
        remedy = refuted.plan.remedies[-1]
        self.trials.tell(f"{remedy.title}: taken back, since {fault.words}")
        self.rejected[remedy.key] = Declined(remedy, fault.words, True, fault.is_unsafe)
        self._refuted.add(remedy.key)

    def _climb(self) -> None:
        try:
            while remedy := next(self._open(self.kept[-1], self.rejected), None):
                self._try(remedy, self.kept[-1], _MOST_UNREWARDED)
            self._drop_needless()
        except OutOfRunsError:
            self.was_cut_short = True

    def _drop_needless(self) -> None:
        """A boundary that moved later may have left the break of an earlier remedy outside."""
        remedies = self.kept[-1].plan.remedies
        last = max((n for n, each in enumerate(remedies) if each.kind == "boundary"), default=0)
        for remedy in (each for each in remedies[:last] if not each.edits):
            best = self.kept[-1]
            trial = self.trials.trial(best.plan.without(remedy), _RUNS_FOR_DRILLS)
            number, fault = self.trials.count, self.reference.fault_of(trial)
            gain = gain_of(trial, best)
            is_needed = fault or gain.saved_in(LONG_JOB) > 0 or _troubles(best) < _troubles(trial)
            outcome = "it is still needed" if is_needed else "it is no longer needed"
            self.trials.progress(f"Run {number}: without {one_line(remedy.title)}: {outcome}.")
            if not is_needed:
                self.kept[1:] = [trial]

    def _open(self, after: Trial, closed: Collection[Hashable]) -> Iterator[Remedy]:
        used = {*closed, *(each.key for each in after.plan.remedies)}
        return (x for x in self.propose(after) if isinstance(x, Remedy) and x.key not in used)

    def _try(self, remedy: Remedy, start: Trial, patience: int) -> bool:
        """One break hides the next, so a remedy that uncovers one may need a second with it."""
        plan, best = start.plan.extended(remedy, self.trials.originals), self.kept[-1]
        runs, trial = self.trials.count, self.trials.trial(plan, _RUNS_FOR_DRILLS)
        number = self.trials.count
        fault = self.reference.fault_of(trial)
        fault = None if fault and fault.is_unsafe and self.unsafe else fault
        verdict = Verdict(False, fault.words) if fault else weigh(self.kept[0], best, trial)
        if remedy.overrides and verdict.is_better:
            words = f"{remedy.overrides} is your choice. Without it: {verdict.words}"
            verdict = Verdict(False, words, is_offer=True)
        may_go_on = not fault or (start.died_compiling and trial.died_compiling)
        follower = None
        if may_go_on and patience > 1 and not (verdict.is_better or remedy.overrides):
            follower = self._follower(remedy, start, trial)
        if number > runs:
            outcome = "kept" if verdict.is_better else "not enough" if follower else "not kept"
            title = one_line(
                " with ".join(x.title for x in plan.remedies[len(best.plan.remedies) :])
            )
            self.trials.progress(f"Run {number}: {title}: {outcome}: {verdict.words}.")
        if verdict.is_better:
            self.kept.append(trial)
        elif not (follower and self._try(follower, trial, patience - 1)):
            if start is best:
                offered, is_unsafe = (
                    plan if verdict.is_offer else None,
                    bool(fault and fault.is_unsafe),
                )
                self.rejected[remedy.key] = Declined(
                    remedy, verdict.words, True, is_unsafe, offered
                )
                self._refuted.update([remedy.key] if fault else [])
            return False
        return True

    def _follower(self, remedy: Remedy, start: Trial, trial: Trial) -> Remedy | None:
        """What did not pay by itself may pay now, but what was wrong stays wrong."""
        found = (each for each in self._open(trial, self._refuted) if not each.overrides)
        if trial.died_compiling:
            is_further = (trial.ending.traced, trial.break_aims) != (
                start.ending.traced,
                start.break_aims,
            )
            return next(found, None) if is_further else None
        if remedy.kind == "boundary":
            return next((x for x in found if x.kind == "setting" and x.aim.gb_id), None)
        uncovered = set() if remedy.aim in trial.break_aims else trial.break_aims - start.break_aims
        return next((each for each in found if each.aim in uncovered), None)
