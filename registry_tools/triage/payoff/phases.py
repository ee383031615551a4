"""The time of a whole step, in eager and compiled, with training apart from evaluation."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from registry_tools.triage.report import Phase
from registry_tools.triage.runs.outcome import MIN_CALLS, SMALLEST_CHANGE, Outcome

PhaseName = Literal["training", "evaluation"]
_TRIMMED = 0.1
_LEAST_TIMED = 0.8
"""The share of eager's time that has to be in work that was timed often enough."""
_BACKWARD = ("the backward pass",)


@dataclass
class _Work:
    """This holds the calls of one function in one mode, or the backward passes."""

    seconds: list[float | None] = field(default_factory=list)
    steps: set[tuple[int, int]] = field(default_factory=set)
    """Each is a process, and the number of backward passes that it had made."""
    has_gradients: bool = False


def _kind(event: dict[str, Any]) -> tuple[object, ...]:
    return tuple(event["kind"]) if event["event"] == "call" else _BACKWARD


def _work_of(outcome: Outcome) -> dict[tuple[object, ...], _Work]:
    found: dict[tuple[object, ...], _Work] = defaultdict(_Work)
    compiling = set()
    for process, event in outcome.timeline:
        kind, step, seconds = _kind(event), (process, event["step"]), event["seconds"]
        if seconds is None:
            compiling.add(step)
        work = found[kind]
        # A backward graph is compiled when it first runs.
        work.seconds.append(None if kind is _BACKWARD and step in compiling else seconds)
        work.steps.add(step)
        work.has_gradients = event.get("has_gradients", True)
    return found


def _names(work: dict[tuple[object, ...], _Work]) -> dict[tuple[object, ...], PhaseName]:
    """Return each kind's phase. One with no gradients is training if most steps make it."""
    steps = set().union(*(each.steps for each in work.values()))
    trains = _BACKWARD in work or any(number for _, number in steps)
    return {
        kind: "training"
        if trains and (each.has_gradients or len(each.steps) > max(len(steps) / 2, 1))
        else "evaluation"
        for kind, each in work.items()
    }


def phase_of_calls(outcome: Outcome) -> dict[tuple[int, str], PhaseName]:
    """Return each call's phase by a value's `process` and `when`, or none if nothing trains."""
    names = _names(_work_of(outcome))
    calls = ((process, x) for process, x in outcome.timeline if x["event"] == "call")
    found = {(process, f"call {x['number']}"): names[_kind(x)] for process, x in calls}
    return found if "training" in names.values() else {}


class _Paired:
    """This is the same work in both runs. Its seconds are those of all its calls together."""

    def __init__(self, eager: _Work, compiled: _Work) -> None:
        self.count, self.steps = len(eager.seconds), len(eager.steps)
        both = zip(eager.seconds, compiled.seconds, strict=False)
        pairs = [(x, y) for x, y in both if x and y]
        pairs = pairs[1:] or pairs  # the first call after a compile still warms caches
        self.is_timed = len(pairs) >= MIN_CALLS
        usual = statistics.median_low([*filter(None, eager.seconds)] or [0])
        pairs = sorted(pairs or [(usual, usual)], key=lambda each: each[0] / (each[1] or 1))
        # The calls with the oddest ratios met a pause, such as a garbage collection.
        cut = math.ceil(len(pairs) * _TRIMMED) if len(pairs) > 2 else 0
        kept = zip(*pairs[cut : len(pairs) - cut], strict=True)
        self.eager, self.compiled = (statistics.fmean(each) * self.count for each in kept)
        self.low_gain = sorted(x - y for x, y in pairs)[len(pairs) // 4] * self.count


def _phase(name: PhaseName, calls: Sequence[_Paired], backward: Iterable[_Paired]) -> Phase:
    dearest, work = max(calls, key=lambda each: each.eager), [*calls, *backward]
    steps = dearest.steps if name == "training" else dearest.count
    phase = Phase(name=name, steps=steps, calls=sum(x.count for x in calls), verdict="unknown")
    eager, compiled = sum(x.eager for x in work), sum(x.compiled for x in work)
    if sum(x.eager for x in work if x.is_timed) > _LEAST_TIMED * eager:
        pays = eager > SMALLEST_CHANGE * compiled and sum(x.low_gain for x in work) > 0
        phase.verdict = "pays" if pays else "never"
        phase.eager_ms, phase.compiled_ms = (round(x / steps * 1e3, 4) for x in (eager, compiled))
    return phase


def phases(eager: Outcome, compiled: Outcome) -> Iterator[Phase]:
    """Yield training, then evaluation. Each kind of call weighs by its time, not its number."""
    was, now = _work_of(eager), _work_of(compiled)
    names = _names(was)
    paired = {kind: _Paired(each, now[kind]) for kind, each in was.items()}
    backward = [paired.pop(_BACKWARD)] if _BACKWARD in paired else []
    for name in sorted({names[kind] for kind in paired}, reverse=True):
        calls = [each for kind, each in paired.items() if names[kind] == name]
        yield _phase(name, calls, backward if name == "training" else [])
