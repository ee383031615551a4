"""Trying remedies until nothing more helps. All that look promising go into one run, and where
that goes wrong, the traceback or else halving finds the one at fault."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from registry_tools.remedies.judging import Fault, Reference
from registry_tools.remedies.model import Declined, Plan, Remedy, SeenBreak
from registry_tools.remedies.outcome import Outcome
from registry_tools.remedies.proposals import Proposer
from registry_tools.remedies.timing import measure_gain
from registry_tools.remedies.trials import OutOfRunsError, Trials
from registry_tools.terminal import plural

_MAX_SLOWDOWN = 5
_RUNS_FOR_DRILLS = 2

_Blamed = list[tuple[Remedy, Fault]]


@dataclass
class Search:
    plain: Outcome
    reference: Reference
    proposer: Proposer
    trials: Trials
    unsafe: bool
    rejected: dict[Hashable, Declined] = field(default_factory=dict)
    was_cut_short: bool = False

    def best(self) -> Outcome:
        """The trial with the fewest breaks, and then recompiles. It may be the plain run."""
        best = self._furthest()
        if (moved := _only_moved(best, self.plain)) and not self.was_cut_short:
            rejected = dict(self.rejected)
            for remedy in moved:
                self.reject(remedy, Fault("the break only moved to another line of the function"))
            without = self._furthest()
            if _cost(without) <= _cost(best):
                best = without
            else:
                self.rejected = rejected
        return self._without_needless_settings(best)

    def reject(self, remedy: Remedy, fault: Fault) -> None:
        self.rejected[remedy.key] = remedy.declined(fault.words, is_unsafe=fault.is_unsafe)

    def _furthest(self) -> Outcome:
        best = self.plain
        while len(steps := self._climb(best)) > 1:
            whole = [each for each in steps[1:] if not each.died_of_a_break]
            best = min([best, *whole], key=_cost)
            place = next(number for number, each in enumerate(steps) if each is best)
            if best is steps[-1] or self.was_cut_short:
                break
            # A dead end. Go back to where it began, and try the next remedies for those breaks.
            # Where some only move a break, the others get a chance without them.
            added = steps[place + 1].plan.remedies[len(best.plan.remedies) :]
            for remedy in [each for each in added if each.may_move_break] or added:
                words = "with it, and what could follow, there are no fewer breaks or recompiles"
                self.reject(remedy, Fault(words))
        return best

    def _try(self, plan: Plan, words: str, before: Outcome) -> tuple[Outcome, Fault | None] | None:
        try:
            trial = self.trials.trial(plan, words, _RUNS_FOR_DRILLS)
            return trial, self._fault(trial, before)
        except OutOfRunsError:
            self.was_cut_short = True
            return None

    def _climb(self, start: Outcome) -> list[Outcome]:
        """A step may add breaks, since one break hides those that follow it."""
        steps = [start]
        suspects: set[Hashable] = set()
        while group := self.proposer.propose(steps[-1].troubles, steps[-1].plan, self.rejected):
            keys = list(dict.fromkeys(each.key for each in group if each.key in suspects))
            if keys:
                group = [each for each in group if each.key in keys[: max(len(keys) // 2, 1)]]
            tried = {each.key for each in group}
            plan = steps[-1].plan.extended(group, self.trials.originals)
            if not (result := self._try(plan, f"trying {plural(len(tried), 'change')}", steps[-1])):
                break
            trial, fault = result
            if fault:
                blamed = _doubted(group, trial) + _crashed(group, trial, fault)
            else:
                blamed = (
                    _doubted(group, trial)
                    or _futile(group, trial, steps[-1])
                    or self._slow(group, trial)
                )
            if blamed:
                for remedy, reason in blamed:
                    self.reject(remedy, reason)
            elif fault and len(tried) == 1:
                self.reject(group[0], fault)
                suspects = set()
            elif fault:
                suspects = tried
            else:
                steps.append(trial)
                suspects -= tried
        return steps

    def _fault(self, trial: Outcome, before: Outcome) -> Fault | None:
        plain = self.plain
        # Under fullgraph=True each break ends the program, so the next can only show that way.
        if plain.died_of_a_break and before.died_of_a_break and trial.died_of_a_break:
            return None
        if (fault := self.reference.fault_of(trial)) and not (fault.is_unsafe and self.unsafe):
            return fault
        if trial.frames_in_eager > max(before.frames_in_eager, plain.frames_in_eager):
            return Fault("more functions fall back to eager")
        # One more is the price of finding out that a number changes.
        more = len(trial.compiling_calls) - len(plain.compiling_calls)
        if more > 1 and not plain.died_of_a_break:
            return Fault(f"{more} more calls compile anew")
        return None

    def _slow(self, group: list[Remedy], trial: Outcome) -> _Blamed:
        before = self.reference.first.seconds
        gain = measure_gain(before, before, trial.seconds)
        factor = gain.after.median / gain.before.median if gain and gain.change == "slower" else 1
        fault = Fault(f"the compiled calls take {factor:.0f} times as long")
        return [(each, fault) for each in group if each.may_slow and factor > _MAX_SLOWDOWN]

    def _without_needless_settings(self, best: Outcome) -> Outcome:
        for name in dict.fromkeys(each.name for each in best.plan.remedies if each.statements):
            if _may_be_needless(name, best.plan):
                result = self._try(best.plan.without_setting(name), "leaving out a setting", best)
                if result and not result[1] and _cost(result[0]) <= _cost(best):
                    best = result[0]
        return best


def _cost(outcome: Outcome) -> tuple[bool, int, int]:
    return outcome.died_of_a_break, len(outcome.breaks), outcome.recompiles_for()


def _may_be_needless(name: str, plan: Plan) -> bool:
    """One that acts on every line often just moves a break to a later one."""
    own = [each for each in plan.remedies if each.name == name]
    ids = {each.seen_break.gb_id for each in own if not each.seen_break.change}
    others = [each for each in plan.remedies if each.name != name]
    return any(own[0].may_move_break or each.seen_break.gb_id in ids for each in others)


def _doubted(group: list[Remedy], trial: Outcome) -> _Blamed:
    return [
        (remedy, Fault(why))
        for frame, why in trial.doubts
        for remedy in trial.plan.authors_at(frame.path, frame.line)
        if remedy in group and remedy.tests.operands
    ]


def _crashed(group: list[Remedy], trial: Outcome, fault: Fault) -> _Blamed:
    """The rewrite in whose lines the program died. Some settings can make any line fail."""
    if not trial.ending.status or any(x.statements and x.may_move_break for x in group):
        return []
    authors = trial.plan.sole_authors(trial.ending.last_traceback)
    return [(each, fault) for each in authors if each in group][-1:]


def _only_moved(best: Outcome, plain: Outcome) -> list[Remedy]:
    """The rewrites that may be why a function now breaks at a line that did not."""
    old = {(each.place.path, each.place.code) for each in plain.breaks}
    new = [x.place for x in best.breaks if (x.place.path, x.place.code) not in old]
    functions = {(each.path, each.function) for each in new}
    movers = (each for each in best.plan.remedies if each.edits and each.may_move_break)
    return [
        x for x in movers if (x.seen_break.place.path, x.seen_break.place.function) in functions
    ]


def _futile(group: list[Remedy], trial: Outcome, before: Outcome) -> _Blamed:
    """Those that removed none of the breaks or recompiles that they were chosen for."""

    def is_same(remedy: Remedy, seen_break: SeenBreak) -> bool:
        line = trial.plan.line_at(seen_break.place.path, seen_break.place.line)
        is_here = (
            seen_break.place.path == remedy.seen_break.place.path and line.origin == remedy.line
        )
        is_alike = seen_break.gb_id == remedy.seen_break.gb_id or not remedy.may_move_break
        return is_alike and (is_here or remedy.key in line.authors)

    def has_helped(remedy: Remedy) -> bool:
        if (seen := remedy.seen_break).change:
            return trial.recompiles_for(seen) < before.recompiles_for(seen)
        return not any(is_same(remedy, each) for each in trial.breaks)

    helped = {each.key for each in group if has_helped(each)}
    return [
        (each, Fault("the recompiles stayed" if each.seen_break.change else "the break stayed"))
        for each in group
        if each.key not in helped
    ]
