"""What a plan gained, in the time of the compiled calls."""

import statistics
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

MIN_CALLS = 5

SMALLEST_CHANGE = 1.1

Seconds = Sequence[float | None]


class Quartiles(BaseModel):
    """In milliseconds. Half of the calls took between `low` and `high`."""

    low: float
    median: float
    high: float


class Timing(BaseModel):
    calls: int = Field(description="Those that compiled nothing, in any of the runs.")
    before: Quartiles
    after: Quartiles
    change: Literal["faster", "slower", "none"]


def _quartiles(seconds: Sequence[float]) -> Quartiles:
    low, median, high = (round(each * 1000, 4) for each in statistics.quantiles(seconds, n=4))
    return Quartiles(low=low, median=median, high=high)


def measure_gain(first: Seconds, second: Seconds, after: Seconds) -> Timing | None:
    """Each call is set beside the same call of two plain runs, whose difference is the noise."""
    calls = [
        (one, two, now)
        for one, two, now in zip(first, second, after, strict=False)
        if one and two and now
    ]
    calls = calls[1:]  # the first one after a compile still warms caches, or records a CUDA graph
    if len(calls) < MIN_CALLS:
        return None
    noise = statistics.median(one / two for one, two, _ in calls)
    needed = max(SMALLEST_CHANGE, noise, 1 / noise)

    def is_clear(ratios: list[float]) -> bool:
        low, median, _ = statistics.quantiles(ratios, n=4)
        return low > 1 and median > needed

    faster = is_clear([min(one, two) / now for one, two, now in calls])
    slower = is_clear([now / max(one, two) for one, two, now in calls])
    return Timing(
        calls=len(calls),
        before=_quartiles([each for call in calls for each in call[:2]]),
        after=_quartiles([call[2] for call in calls]),
        change="faster" if faster else "slower" if slower else "none",
    )
