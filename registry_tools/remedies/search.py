"""Tries one remedy after another, and keeps each that saves time and survives its drills."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from registry_tools.remedies.judging import Fault, Reference
from registry_tools.remedies.model import Declined, Remedy
from registry_tools.remedies.objections import Examined, Examiner
from registry_tools.remedies.outcome import Outcome
from registry_tools.remedies.timing import LONG_JOB, Gain, step_timing
from registry_tools.remedies.trials import OutOfRunsError, Trials
from registry_tools.terminal import plural

_RUNS_FOR_DRILLS = 3
_MOST_UNREWARDED = 3
_SHARE_NOISE = 0.05


class Verdict(NamedTuple):
    is_better: bool
    words: str
    is_trade: bool = False
    """It is no better for this job, but would be for a longer or a shorter one."""


def gain_of(before: Outcome, after: Outcome) -> Gain:
    timing = step_timing(before.cost, after.cost, is_eager_alike=not after.plan.has_rewrite)
    return Gain(before.cost, after.cost, timing)


def weigh(before: Outcome, after: Outcome) -> Verdict:
    """Judges a run that did the same by its time. Where that cannot tell, fewer compiles win."""
    gain = gain_of(before, after)
    if not after.report.frames_compiled or after.cost.share == 0:
        return Verdict(False, "nothing is left in a graph")
    if before.died_compiling:
        return Verdict(True, "the program now runs")
    moves = any(x.kind == "boundary" for x in after.plan.remedies[len(before.plan.remedies) :])
    if gain.keeps_enough is False:
        return Verdict(False, f"it only compiles less: {gain}")
    if moves and gain.keeps_enough is None:
        return Verdict(False, "it is not known how much would be left in graphs")
    if _limits_hit(after) > _limits_hit(before):
        return Verdict(False, "it runs into the recompile limit")
    # A short run may stand for a long job. Only one that ended can make a slower step worth it.
    steps = before.calls if gain.step_saved < 0 and not before.last_calls else LONG_JOB
    if gain.break_even:
        words = f"{gain}; the two meet at {plural(gain.break_even, 'step')}"
        return Verdict(gain.saved_in(steps) > 0, words, is_trade=True)
    if saved := gain.saved_in(steps):
        return Verdict(saved > 0, str(gain) if saved > 0 else f"it costs time: {gain}")
    has_lost = (after.cost.share or 0) < (before.cost.share or 0) - _SHARE_NOISE
    if _troubles(after) < _troubles(before) and not (moves and has_lost):
        return Verdict(True, f"fewer breaks or compiles, in about the same time: {gain}")
    return Verdict(False, f"it saves nothing: {gain}")


def _limits_hit(outcome: Outcome) -> int:
    return sum(each.hit_limit for each in outcome.recompiles)


def _troubles(outcome: Outcome) -> tuple[int, int, int]:
    return len(outcome.breaks), outcome.recompile_count, outcome.report.frames_compiled or 0


@dataclass
class Search:
    reference: Reference
    trials: Trials
    examiner: Examiner
    propose: Callable[[Outcome], Iterator[Remedy | Declined]]
    unsafe: bool
    kept: list[Outcome]
    """The plain run, and then each run that was better than the one before it."""
    examined: Examined | None = None
    """What the drills of the last of them found, once they have run."""
    rejected: dict[Hashable, Declined] = field(default_factory=dict)
    was_cut_short: bool = False

    def run(self) -> None:
        self._climb()
        while self.kept[1:]:
            examined = self.examiner.examine(self.kept[-1])
            if not (fault := self._objection(examined, self.kept[-1])):
                self.examined = examined
                return
            self._take_back(fault)
            self._climb()

    def _objection(self, examined: Examined, trial: Outcome) -> Fault | None:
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

    def _climb(self) -> None:
        try:
            while remedy := self._next(self.kept[-1]):
                self._try(remedy, self.kept[-1], _MOST_UNREWARDED)
        except OutOfRunsError:
            self.was_cut_short = True

    def _next(self, after: Outcome, fits: Callable[[Remedy], bool] = bool) -> Remedy | None:
        used = {each.key for each in after.plan.remedies} | self.rejected.keys()
        found = (each for each in self.propose(after) if isinstance(each, Remedy))
        return next((each for each in found if each.key not in used and fits(each)), None)

    def _try(self, remedy: Remedy, start: Outcome, patience: int) -> bool:
        """One break hides the next, so a remedy that uncovers one may need a second with it."""
        plan, best = start.plan.extended(remedy, self.trials.originals), self.kept[-1]
        runs, trial = self.trials.count, self.trials.trial(plan, _RUNS_FOR_DRILLS)
        is_new, number = self.trials.count > runs, self.trials.count
        is_still_dying = start.died_compiling and trial.died_compiling
        fault = self.reference.fault_of(trial)
        fault = None if fault and fault.is_unsafe and self.unsafe else fault
        verdict = Verdict(False, fault.words) if fault else weigh(best, trial)
        declined = Declined(remedy, verdict.words, True, bool(fault and fault.is_unsafe))
        if remedy.overrides and verdict.is_better:
            words = f"{remedy.overrides} is your choice. Without it: {verdict.words}"
            verdict, declined = Verdict(False, words, True), declined._replace(reason=words)
        follower = None
        if not verdict.is_better and patience > 1 and (is_still_dying or not fault):
            follower = self._follower(remedy, start, trial)
        if is_new:
            outcome = "kept" if verdict.is_better else "not enough" if follower else "not kept"
            self.trials.progress(f"Run {number}: {remedy.title}: {outcome}: {verdict.words}.")
        if verdict.is_better:
            self.kept.append(trial)
        elif not (follower and self._try(follower, trial, patience - 1)):
            if start is best:
                offered = plan if verdict.is_trade else None
                self.rejected[remedy.key] = declined._replace(offered=offered)
            return False
        return True

    def _follower(self, remedy: Remedy, start: Outcome, trial: Outcome) -> Remedy | None:
        if remedy.overrides or remedy.aim in trial.break_aims:
            return None
        uncovered = trial.break_aims - start.break_aims
        has_crashed_anew = trial.died_compiling and trial.ending.traced != start.ending.traced
        return self._next(
            trial, lambda x: not x.overrides and (has_crashed_anew or x.aim in uncovered)
        )
