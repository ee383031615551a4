"""Tries one remedy after another, and keeps each that saves time and survives its drills."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field

from registry_tools.remedies.faults import Fault, TrialReference
from registry_tools.remedies.model import Declined, Plan, Remedy
from registry_tools.remedies.objections import Examined, Examiner
from registry_tools.remedies.timing import LONG_JOB
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.remedies.weighing import Verdict, gain_of, removes_trouble, weigh
from registry_tools.support.terminal import one_line
from registry_tools.triage.runs.runner import OutOfRunsError

_RUNS_FOR_DRILLS = 3
_MOST_UNREWARDED = 3


@dataclass
class Search:
    """A search adds one remedy at a time, and knows remedies only by what `propose` yields."""

    reference: TrialReference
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
        """Go back to the last run against which the drills find nothing."""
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
        """Drop each setting whose break a later boundary has left outside."""
        remedies = self.kept[-1].plan.remedies
        last = max((n for n, each in enumerate(remedies) if each.kind == "boundary"), default=0)
        for remedy in (each for each in remedies[:last] if not each.edits):
            best = self.kept[-1]
            trial = self.trials.trial(best.plan.without(remedy), _RUNS_FOR_DRILLS)
            number, fault = self.trials.count, self.reference.fault_of(trial)
            gain = gain_of(trial, best)
            is_needed = fault or gain.saved_in(LONG_JOB) > 0 or removes_trouble(trial, best)
            outcome = "it is still needed" if is_needed else "it is no longer needed"
            self.trials.progress(f"Run {number}: without {one_line(remedy.title)}: {outcome}.")
            if not is_needed:
                self.kept[1:] = [trial]

    def _open(self, after: Trial, closed: Collection[Hashable]) -> Iterator[Remedy]:
        used = {*closed, *(each.key for each in after.plan.remedies)}
        return (x for x in self.propose(after) if isinstance(x, Remedy) and x.key not in used)

    def _try(self, remedy: Remedy, start: Trial, patience: int) -> bool:
        """Try a remedy, or else it with a second, as one break hides the next. Tell if kept."""
        plan, best = start.plan.extended(remedy, self.trials.originals), self.kept[-1]
        runs, trial = self.trials.count, self.trials.trial(plan, _RUNS_FOR_DRILLS)
        number, fault = self.trials.count, self._fault_of(trial)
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
            title = one_line(" with ".join(each.title for each in plan.beyond(best.plan)))
            self.trials.progress(f"Run {number}: {title}: {outcome}: {verdict.words}.")
        if verdict.is_better:
            self.kept.append(trial)
            self._drop_idle_boundary(best, trial)
            return True
        if follower and self._try(follower, trial, patience - 1):
            return True
        if start is best:
            offered, is_unsafe = plan if verdict.is_offer else None, bool(fault and fault.is_unsafe)
            self.rejected[remedy.key] = Declined(remedy, verdict.words, True, is_unsafe, offered)
            if fault:
                self._refuted.add(remedy.key)
        return False

    def _fault_of(self, trial: Trial) -> Fault | None:
        fault = self.reference.fault_of(trial)
        return None if fault and fault.is_unsafe and self.unsafe else fault

    def _drop_idle_boundary(self, before: Trial, both: Trial) -> None:
        """Drop a boundary that was kept along with settings, if they do as well without it."""
        first, *rest = both.plan.beyond(before.plan)
        if first.kind != "boundary" or not rest or any(each.edits for each in rest):
            return
        plan = Plan((*before.plan.remedies, *rest), before.plan.lines)
        alone = self.trials.trial(plan, _RUNS_FOR_DRILLS)
        if self._fault_of(alone) or not weigh(self.kept[0], before, alone).is_better:
            return
        if not (verdict := weigh(self.kept[0], alone, both)).is_better:
            self.trials.tell(f"{one_line(first.title)}: not kept after all: {verdict.words}")
            self.rejected[first.key] = Declined(first, verdict.words, was_run=True)
            self.kept[-1] = alone

    def _follower(self, remedy: Remedy, start: Trial, trial: Trial) -> Remedy | None:
        """Return a remedy that may pay with this one, though it may not have paid alone."""
        found = (each for each in self._open(trial, self._refuted) if not each.overrides)
        if trial.died_compiling:
            was, now = ((each.ending.traced, each.break_aims) for each in (start, trial))
            return next(found, None) if now != was else None
        if remedy.kind == "boundary":
            return next((x for x in found if x.kind == "setting" and x.aim.gb_id), None)
        uncovered = set() if remedy.aim in trial.break_aims else trial.break_aims - start.break_aims
        return next((each for each in found if each.aim in uncovered), None)
