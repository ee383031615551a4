"""Whether a trial that did the same as another is worth having in its place."""

from typing import NamedTuple

from registry_tools.remedies.model import Remedy
from registry_tools.remedies.timing import LONG_JOB, Gain, step_timing
from registry_tools.remedies.trials import Trial
from registry_tools.support.terminal import plural


class Verdict(NamedTuple):
    is_better: bool
    words: str
    is_offer: bool = False
    """It has a gain that only the user can weigh, such as one for a job of another length."""


def gain_of(before: Trial, after: Trial) -> Gain:
    timing = step_timing(before.cost, after.cost, is_eager_alike=not after.plan.has_rewrite)
    return Gain(before.cost, after.cost, timing)


def removes_trouble(before: Trial, after: Trial) -> bool:
    """Tell whether there are fewer breaks, or else as many and fewer compiles."""
    was, now = ((len(x.breaks), x.report.frames_compiled or 0) for x in (before, after))
    return now < was


def weigh(plain: Trial, before: Trial, after: Trial) -> Verdict:
    """Judge a trial by its times. Where those have not changed, it has to remove a trouble."""
    gain, added = gain_of(before, after), after.plan.beyond(before.plan)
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
    if sum(x.hit_limit for x in after.recompiles) > sum(x.hit_limit for x in before.recompiles):
        return Verdict(False, "it runs into the recompile limit")
    # A short run may stand for a long job. Only one that ended can make a slower step worth it.
    steps = before.calls if gain.step_saved < 0 and not before.last_calls else LONG_JOB
    if gain.break_even:
        words = f"{gain}; the two meet at {plural(gain.break_even, 'step')}"
        return Verdict(gain.saved_in(steps) > 0, words, is_offer=True)
    if saved := gain.saved_in(steps):
        return Verdict(saved > 0, str(gain) if saved > 0 else f"it costs time: {gain}")
    is_fewer = removes_trouble(before, after)
    if moves:  # only where it ends the breaks, and gives up nothing
        is_fewer = bool(before.breaks) and not after.breaks and (gain.share_kept or 0) > 0.9
    if is_fewer:
        return Verdict(True, f"fewer breaks or compiles, in about the same time: {gain}")
    return Verdict(False, f"it saves nothing: {gain}")
