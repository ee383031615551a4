"""Trying remedies until nothing more helps. All that look promising go into one run, and where
that goes wrong, the traceback or else halving finds the one at fault."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from registry_tools.remedies.judging import Reference
from registry_tools.remedies.model import Declined, Plan, Remedy
from registry_tools.remedies.proposals import Proposer
from registry_tools.remedies.timing import measure_gain
from registry_tools.remedies.trials import Outcome
from registry_tools.terminal import plural

_MAX_SLOWDOWN = 5

# It is given a plan and the words for it, and answers None when no run is left.
RunTrial = Callable[[Plan, str], Outcome | None]


@dataclass
class Search:
    plain: Outcome
    reference: Reference
    proposer: Proposer
    run: RunTrial
    rejected: dict[tuple[object, ...], Declined] = field(default_factory=dict)
    was_cut_short: bool = False

    def best(self) -> Outcome:
        """The trial with the fewest breaks, or the plain run where none had fewer."""
        best = self._furthest()
        if (moved := _only_moved(best, self.plain)) and not self.was_cut_short:
            rejected = dict(self.rejected)
            for remedy in moved:
                self._reject(remedy, "the break only moved to the branch that the number decides")
            without = self._furthest()
            if self._cost(without) <= self._cost(best):
                best = without
            else:
                self.rejected = rejected
        return self._without_needless_settings(best)

    def _furthest(self) -> Outcome:
        best = self.plain
        while len(steps := self._climb(best)) > 1:
            whole = [each for each in steps[1:] if not each.died_of_a_break]
            best = min([best, *whole], key=self._cost)
            place = next(number for number, each in enumerate(steps) if each is best)
            if best is steps[-1] or self.was_cut_short:
                break
            # A dead end. Go back to where it began, and try the next remedies for those breaks.
            # Where some only move a break, the others get a chance without them.
            added = steps[place + 1].plan.remedies[len(best.plan.remedies) :]
            for remedy in [each for each in added if _acts_on_a_value(each)] or added:
                self._reject(remedy, "with it, and what could follow, there are no fewer breaks")
        return best

    def _cost(self, outcome: Outcome) -> tuple[bool, int]:
        return outcome.died_of_a_break, len(outcome.sites)

    def _reject(self, remedy: Remedy, reason: str) -> None:
        self.rejected[remedy.key] = Declined(remedy.name, remedy.site, reason)

    def _climb(self, start: Outcome) -> list[Outcome]:
        """A step may add breaks, since one break hides those that follow it."""
        steps = [start]
        suspects: set[tuple[object, ...]] = set()
        while group := self.proposer.propose(steps[-1].sites, steps[-1].plan, self.rejected):
            keys = list(dict.fromkeys(each.key for each in group if each.key in suspects))
            if keys:
                group = [each for each in group if each.key in keys[: max(len(keys) // 2, 1)]]
            tried = {each.key for each in group}
            plan = steps[-1].plan.extended(group, self.proposer.originals)
            trial = self.run(plan, f"trying {plural(len(tried), 'change')}")
            if trial is None:
                self.was_cut_short = True
                break
            fault = self._fault(trial, steps[-1])
            if fault:
                blamed = _doubted(group, trial) + _crashed(group, trial, fault, self.plain)
            else:
                blamed = _doubted(group, trial) or _futile(group, trial) or self._slow(group, trial)
            if blamed:
                for remedy, reason in blamed:
                    self._reject(remedy, reason)
            elif fault and len(tried) == 1:
                self._reject(group[0], fault)
                suspects = set()
            elif fault:
                suspects = tried
            else:
                steps.append(trial)
                suspects -= tried
        return steps

    def _fault(self, trial: Outcome, before: Outcome) -> str | None:
        # Under fullgraph=True each break ends the program, so the next can only show that way.
        if self.plain.died_of_a_break and before.died_of_a_break and trial.died_of_a_break:
            return None
        if fault := self.reference.fault_of(trial):
            return fault
        if trial.frames_in_eager > max(before.frames_in_eager, self.plain.frames_in_eager):
            return "more functions fall back to eager"
        return None

    def _slow(self, group: list[Remedy], trial: Outcome) -> list[tuple[Remedy, str]]:
        """Some backends trace the arms of torch.cond again at every call that needs gradients."""
        gain = measure_gain(
            self.reference.first.seconds, self.reference.second.seconds, trial.seconds
        )
        factor = gain.after.median / gain.before.median if gain and gain.change == "slower" else 1
        reason = f"the compiled calls take {factor:.0f} times as long"
        return [(x, reason) for x in group if x.name == "conditional" and factor > _MAX_SLOWDOWN]

    def _without_needless_settings(self, best: Outcome) -> Outcome:
        for name in dict.fromkeys(each.name for each in best.plan.remedies if each.statements):
            if _may_be_needless(name, best.plan):
                trial = self.run(best.plan.without_setting(name), "leaving out a setting")
                self.was_cut_short |= trial is None
                if trial and not self._fault(trial, best) and self._cost(trial) <= self._cost(best):
                    best = trial
        return best


def _acts_on_a_value(remedy: Remedy) -> bool:
    """Then what uses the value may break in its place, on the same line or a later one."""
    return "capture_" in remedy.name or remedy.name == "needless-item"


def _may_be_needless(name: str, plan: Plan) -> bool:
    """The capture flags act on every line, and often just move a break to a later one."""
    ids = {each.site.gb_id for each in plan.remedies if each.name == name}
    others = [each for each in plan.remedies if each.name != name]
    return any("capture_" in name or each.site.gb_id in ids for each in others)


def _new_lines(remedy: Remedy, group: list[Remedy]) -> range:
    """The lines that its first edit has become, counted from 1."""
    own = remedy.edits[0]
    edits = {edit for each in group for edit in each.edits if edit.path == own.path and edit < own}
    start = own.start + sum(len(edit.new) - (edit.end - edit.start) for edit in edits)
    return range(start + 1, start + len(own.new) + 1)


def _doubted(group: list[Remedy], trial: Outcome) -> list[tuple[Remedy, str]]:
    return [
        (remedy, doubt.why)
        for doubt in trial.doubts
        for remedy in group
        if remedy.name in ("select", "conditional") and remedy.edits[0].path == doubt.path
        if doubt.line in _new_lines(remedy, group)
    ]


def _crashed(
    group: list[Remedy], trial: Outcome, fault: str, plain: Outcome
) -> list[tuple[Remedy, str]]:
    """The rewrite in whose lines the program died. A capture flag can make any line fail."""
    if trial.status == plain.status or any("capture_" in each.name for each in group):
        return []
    return [
        (remedy, fault)
        for frame in trial.last_traceback
        for remedy in group
        if remedy.edits and remedy.edits[0].path == Path(frame.path).resolve()
        if frame.line in _new_lines(remedy, group)
    ][-1:]


def _only_moved(best: Outcome, plain: Outcome) -> list[Remedy]:
    """Each `item` that was dropped from a function which now breaks at a line that did not."""
    old = {(each.place.path, each.place.code) for each in plain.sites}
    new = [x.place for x in best.sites if (x.place.path, x.place.code) not in old]
    functions = {(each.path, each.function) for each in new}
    dropped = (each for each in best.plan.remedies if each.name == "needless-item")
    return [x for x in dropped if (x.site.place.path, x.site.place.function) in functions]


def _futile(group: list[Remedy], trial: Outcome) -> list[tuple[Remedy, str]]:
    """Those that removed none of the breaks that they were chosen for."""

    def stayed(remedy: Remedy) -> bool:
        was = remedy.site.place
        is_partial = _acts_on_a_value(remedy)
        alike = [x.place for x in trial.sites if x.gb_id == remedy.site.gb_id or not is_partial]
        if remedy.edits and remedy.edits[0].start < was.line <= remedy.edits[0].end:
            return any(x.path == was.path and x.line in _new_lines(remedy, group) for x in alike)
        return any(each._replace(line=was.line) == was for each in alike)

    helped = {remedy.key for remedy in group if not stayed(remedy)}
    return [(remedy, "the break stayed") for remedy in group if remedy.key not in helped]
