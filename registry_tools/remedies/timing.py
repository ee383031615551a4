"""What a run costs in time, and whether one cost is worth having in place of another."""

import math
import statistics
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from registry_tools.triage.runs.outcome import MIN_CALLS, SMALLEST_CHANGE
from registry_tools.triage.text.words import milliseconds

LONG_JOB = 10_000
"""The steps that a job is taken to have where a run was cut short."""

# By factor and by seconds. A compile is timed once, so more is asked of it than of a step.
_COMPILE_GAIN, _COMPILE_LOSS = (1.15, 0.2), (1.5, 2.0)
# Below this, two processes that run the same step differ as much as any remedy does.
_STEP_CHANGE_MS = (SMALLEST_CHANGE, 0.15)


class Quartiles(BaseModel):
    """These are milliseconds. Half of the calls took between `low` and `high`."""

    low: float
    median: float
    high: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Quartiles":
        found = statistics.quantiles(seconds, n=4, method="inclusive")
        low, median, high = (round(each * 1000, 4) for each in found)
        return cls(low=low, median=median, high=high)


class Timing(BaseModel):
    """This is the time of a step: a compiled call with its backward pass."""

    calls: int = Field(description="How many were timed, before and after alike.")
    before: Quartiles
    after: Quartiles
    eager_ms: float | None = Field(description="With nothing compiled.")
    change: Literal["faster", "slower", "none"]


class Cost(NamedTuple):
    compile_seconds: float
    compile_cpu_seconds: float
    """The CPU time of the calls that compiled. Other load on the machine changes it far less."""
    work: tuple[int, int]
    """The frames that were traced, and the operators in their graphs."""
    steady: Sequence[float]
    """The seconds of the run's own calls that compiled nothing."""
    measured: Sequence[dict[str, Any]]
    """What `inprocess.trials.measuring` found for each kind of call that could be made again."""

    def is_comparable(self, other: "Cost") -> bool:
        mine, theirs = ([(x["unit"], x["calls"]) for x in each.measured] for each in (self, other))
        return bool(mine) and mine == theirs

    def _total(self, values: Sequence[float]) -> float:
        return sum(x * kind["calls"] for x, kind in zip(values, self.measured, strict=True))

    @property
    def share(self) -> float | None:
        """Return the part of eager's operator time that runs in graphs."""
        if not self.measured:
            return None
        columns = zip(*(each["operator_seconds"] for each in self.measured), strict=True)
        in_eager, outside = map(self._total, columns)
        return round(max(1 - outside / in_eager, 0), 2) if in_eager else None

    def mean(self, values: Sequence[float]) -> float:
        return self._total(values) / self._total([1] * len(values))

    @property
    def eager(self) -> list[float]:
        return [each["eager"] for each in self.measured]

    def steps(self, eager: Sequence[float]) -> list[float]:
        """Return each round's step, as it would be on a machine where eager takes that long."""
        rounds = zip(*(each["ratios"] for each in self.measured), strict=False)
        return [self.mean([x * y for x, y in zip(each, eager, strict=True)]) for each in rounds]


def step_timing(before: Cost, after: Cost, *, is_eager_alike: bool) -> Timing | None:
    """Return a step's time in two runs. Where eager is alike, it shows how busy each was."""
    eager_ms = None
    if before.is_comparable(after):
        was, eager_ms = before.steps(before.eager), round(before.mean(before.eager) * 1000, 4)
        now = after.steps(before.eager if is_eager_alike else after.eager)
    else:
        # The first call after a compile still warms caches, or records a CUDA graph.
        was, now = list(before.steady[1:]), list(after.steady[1:])
        if min(len(was), len(now)) < MIN_CALLS:
            return None
    old, new = Quartiles.of(was), Quartiles.of(now)
    change: Literal["faster", "slower", "none"] = "none"
    if new.high < old.low and _exceeds(old.median, new.median, *_STEP_CHANGE_MS):
        # The run's own calls must not speak against it.
        own = [statistics.median(x.steady) for x in (before, after) if x.steady[2:]]
        change = "none" if own[1:] and own[1] > own[0] else "faster"
    elif old.high < new.low and _exceeds(new.median, old.median, *_STEP_CHANGE_MS):
        change = "slower"
    calls = min(len(was), len(now))
    return Timing(calls=calls, before=old, after=new, eager_ms=eager_ms, change=change)


class Gain(NamedTuple):
    """A gain sets the costs of two runs side by side. It is negative where time was lost."""

    before: Cost
    after: Cost
    timing: Timing | None

    @property
    def compile_saved(self) -> float:
        """Return the seconds saved, or 0 for what may be noise. Less work has to explain a gain."""
        was, now = self.before.compile_seconds, self.after.compile_seconds
        is_less_work = any(x < y for x, y in zip(self.after.work, self.before.work, strict=True))
        # What is saved by leaving work in eager is no gain.
        if is_less_work and _exceeds(was * min(self.share_kept or 1, 1), now, *_COMPILE_GAIN):
            return was - now
        cpu = self.after.compile_cpu_seconds, self.before.compile_cpu_seconds
        is_loss = _exceeds(now, was, *_COMPILE_LOSS) and _exceeds(*cpu, *_COMPILE_LOSS)
        return was - now if is_loss else 0

    @property
    def step_saved(self) -> float:
        if self.timing is None or self.timing.change == "none":
            return 0
        return (self.timing.before.median - self.timing.after.median) / 1000

    @property
    def break_even(self) -> int | None:
        """Return the steps at which the two meet, where one time is traded for the other."""
        is_trade = self.compile_saved * self.step_saved < 0
        return math.ceil(-self.compile_saved / self.step_saved) if is_trade else None

    def saved_in(self, steps: int) -> float:
        return self.compile_saved + steps * self.step_saved

    @property
    def share_kept(self) -> float | None:
        """Return how much runs in graphs afterwards, as a multiple of what did before."""
        was, now = self.before.share, self.after.share
        if was is None or now is None or not self.before.is_comparable(self.after):
            return None
        return now / max(was, 0.01)

    def __str__(self) -> str:
        before, after, timing = self
        parts = [f"compiling {before.compile_seconds:.2f} to {after.compile_seconds:.2f} s"]
        if before.work[0] != after.work[0]:
            parts.append(f"frames {before.work[0]} to {after.work[0]}")
        if timing:
            was, now = (milliseconds(x.median) for x in (timing.before, timing.after))
            parts.append(f"a step {was} to {now} ms")
        if self.share_kept is not None:
            parts.append(f"in graphs {before.share:.0%} to {after.share:.0%}")
        return ", ".join(parts)


def _exceeds(larger: float, smaller: float, factor: float, seconds: float) -> bool:
    return larger > max(smaller * factor, smaller + seconds)
